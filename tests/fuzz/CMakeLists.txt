file(GLOB sources CONFIGURE_DEPENDS targets/*.cpp)
add_library(fuzz_targets STATIC ${sources})
target_include_directories(fuzz_targets PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(fuzz_targets PUBLIC mote_tools)
target_compile_definitions(fuzz_targets PRIVATE MOTE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_compile_options(fuzz_targets PRIVATE $<$<CONFIG:Release>:-O1>)

# scripts/fuzz builds this, with clang.
add_executable(fuzzer EXCLUDE_FROM_ALL driver/main.cpp)
target_link_libraries(fuzzer PRIVATE fuzz_targets)
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
