find_package(doctest REQUIRED)

add_library(test_main OBJECT main.cpp)
target_link_libraries(test_main PUBLIC doctest::doctest fmt::fmt)
target_include_directories(test_main PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(test_main PUBLIC MOTE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

add_library(test_support STATIC support/process.cpp support/temporary_folder.cpp)
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})

# Makes the program test_NAME from the folder NAME. The other arguments are the libraries that it needs.
function(mote_suite name)
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp)
  add_executable(test_${name} ${sources})
  target_link_libraries(test_${name} PRIVATE test_main test_support ${ARGN})
  target_compile_options(test_${name} PRIVATE -O1)
  add_test(NAME ${name} COMMAND test_${name})
endfunction()

mote_suite(core mote_lang) # its programs are written as source and as assembly
find_package(PNG REQUIRED)
mote_suite(media mote_media PNG::PNG PkgConfig::lcms2)
mote_suite(studio mote_studio)
mote_suite(worlds mote_studio)
mote_suite(carts mote_studio)
mote_suite(cli mote_media)
target_compile_definitions(test_cli PRIVATE MOTE_PROGRAM="$<TARGET_FILE:mote>" MOTE_VERSION="${PROJECT_VERSION}")
add_dependencies(test_cli mote)

pkg_check_modules(portaudio REQUIRED portaudio-2.0)
add_library(picky_device MODULE host/picky_device/picky_device.cpp)
target_include_directories(picky_device SYSTEM PRIVATE ${portaudio_INCLUDE_DIRS})
target_link_libraries(picky_device PRIVATE ${CMAKE_DL_LIBS})
mote_suite(host mote_host)
target_compile_definitions(test_host PRIVATE MOTE_PROGRAM="$<TARGET_FILE:mote>"
                                             MOTE_PICKY_DEVICE="$<TARGET_FILE:picky_device>")
add_dependencies(test_host mote picky_device)

# Each bundled cart's own `test` blocks.
file(GLOB carts CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/cart/*/main.mote)
list(TRANSFORM carts REPLACE ".*/([^/]+)/main.mote" "\\1")
foreach(cart IN LISTS carts)
  add_test(NAME cart/${cart} COMMAND mote test ${cart})
endforeach()
add_test(NAME library COMMAND mote test ${CMAKE_CURRENT_SOURCE_DIR}/library)
mote_suite(jit mote_jit)
mote_suite(lang mote_lang mote_jit)
add_subdirectory(fuzz)
mote_suite(fuzz fuzz_targets)
add_test(NAME vscode COMMAND node --test ${CMAKE_CURRENT_SOURCE_DIR}/editors/vscode.js)
add_test(NAME debugger COMMAND node --test ${CMAKE_CURRENT_SOURCE_DIR}/editors/debugger.js
                                            ${CMAKE_CURRENT_SOURCE_DIR}/editors/debug_protocol.js)
set_tests_properties(debugger PROPERTIES ENVIRONMENT MOTE_PROGRAM=$<TARGET_FILE:mote>)
if(NOT MOTE_WEB)
  add_test(NAME web/left_out COMMAND mote export web -o left_out.html)
  set_tests_properties(web/left_out PROPERTIES PASS_REGULAR_EXPRESSION "without the web player.*scripts/build")
elseif(MOTE_ALL_TESTS)
  add_test(NAME web COMMAND node --test ${CMAKE_CURRENT_SOURCE_DIR}/web/page.js)
  set_tests_properties(web PROPERTIES ENVIRONMENT MOTE_PROGRAM=$<TARGET_FILE:mote>)
endif()

# scripts/bench builds these. No test runs them.
foreach(part IN ITEMS cpu drawing commands rewind debugger)
  add_executable(bench_${part} EXCLUDE_FROM_ALL bench/${part}.cpp)
  target_link_libraries(bench_${part} PRIVATE test_support mote_studio fmt::fmt)
  target_compile_definitions(bench_${part} PRIVATE MOTE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
endforeach()

if(MOTE_ALL_TESTS)
  mote_suite(ports mote_studio ${CMAKE_DL_LIBS})
  add_subdirectory(ports)
endif()
