find_package(doctest REQUIRED)

add_library(test_main OBJECT main.cpp)
target_link_libraries(test_main PUBLIC doctest::doctest fmt::fmt)
target_include_directories(test_main PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(test_main PUBLIC MOTE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

add_library(test_support STATIC support/process.cpp support/temporary_folder.cpp)
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})

# These only repeat, at great size, what other tests do, and take a minute together under the sanitizers.
if(CMAKE_BUILD_TYPE STREQUAL Sanitized)
  set(test_arguments "--test-case-exclude=*4 million tokens*,*more than 320 MiB,*out of proportion,*offered again when*")
endif()

# Makes the program test_NAME from the folder NAME. The other arguments are the libraries that it needs.
function(mote_suite name)
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp)
  add_executable(test_${name} ${sources})
  target_link_libraries(test_${name} PRIVATE test_main test_support ${ARGN})
  target_compile_options(test_${name} PRIVATE $<$<CONFIG:Release>:-O1>)
  add_test(NAME ${name} COMMAND test_${name} ${test_arguments})
endfunction()

mote_suite(core mote_lang) # its programs are written as source and as assembly
find_package(PNG REQUIRED)
mote_suite(formats mote_tools PNG::PNG PkgConfig::lcms2)
mote_suite(player mote_tools)
mote_suite(tools mote_web)
mote_suite(worlds mote_tools)
mote_suite(carts mote_tools)
mote_suite(cli mote_platform)
target_compile_definitions(test_cli PRIVATE MOTE_PROGRAM="$<TARGET_FILE:mote>" MOTE_VERSION="${PROJECT_VERSION}")
add_dependencies(test_cli mote)
mote_suite(release mote_player)
target_compile_definitions(test_release PRIVATE MOTE_PROGRAM="$<TARGET_FILE:mote>")
add_dependencies(test_release mote)

pkg_check_modules(portaudio REQUIRED portaudio-2.0)
add_library(virtual_desktop STATIC desktop/rig/virtual_desktop.cpp)
target_link_libraries(virtual_desktop PUBLIC test_support mote_core)
target_compile_definitions(virtual_desktop PUBLIC MOTE_PROGRAM="$<TARGET_FILE:mote>")
add_dependencies(virtual_desktop mote)
pkg_check_modules(sdl REQUIRED sdl2)
foreach(mock IN ITEMS picky_device scripted_device blind_renderer hasty_clock)
  add_library(${mock} MODULE desktop/mocks/${mock}.cpp)
  target_include_directories(${mock} SYSTEM PRIVATE ${portaudio_INCLUDE_DIRS} ${sdl_INCLUDE_DIRS})
  target_link_libraries(${mock} PRIVATE ${CMAKE_DL_LIBS})
  string(TOUPPER ${mock} name)
  target_compile_definitions(virtual_desktop PUBLIC MOTE_${name}="$<TARGET_FILE:${mock}>")
  add_dependencies(virtual_desktop ${mock})
endforeach()
mote_suite(desktop mote_desktop virtual_desktop)
set_tests_properties(desktop PROPERTIES RUN_SERIAL ON) # it plays and records sound in real time

# Each bundled cart's own `test` blocks.
file(GLOB carts CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/cart/*/main.mote)
list(TRANSFORM carts REPLACE ".*/([^/]+)/main.mote" "\\1")
foreach(cart IN LISTS carts)
  add_test(NAME cart/${cart} COMMAND mote test ${cart})
endforeach()
add_test(NAME library COMMAND mote test ${CMAKE_CURRENT_SOURCE_DIR}/library)
mote_suite(jit mote_jit)
# A build without the JIT skips the engines' comparisons, and ctest would otherwise show these suites as passed.
set_tests_properties(jit carts PROPERTIES SKIP_REGULAR_EXPRESSION "test cases:.* 0 failed . +[1-9][0-9]* skipped")
if(asmjit_DIR)
  add_test(NAME jit/missing COMMAND ${CMAKE_COMMAND} -S ${PROJECT_SOURCE_DIR} -B without_asmjit -G ${CMAKE_GENERATOR}
                                    -DCMAKE_DISABLE_FIND_PACKAGE_asmjit=ON)
  set_tests_properties(jit/missing PROPERTIES PASS_REGULAR_EXPRESSION "CMake Error.*-DMOTE_JIT=OFF")
endif()
mote_suite(lang mote_lang mote_jit)
add_subdirectory(fuzz)
mote_suite(fuzz fuzz_targets)
# What `scripts/test --sanitize` builds. The core is the one layer that repays optimising there.
add_custom_target(sanitized_tests DEPENDS test_core test_jit test_lang test_formats test_player test_tools test_fuzz
                                          mote)
target_compile_options(mote_core PRIVATE $<$<CONFIG:Sanitized>:-O1>)
set_tests_properties(lang tools PROPERTIES COST 100) # the longest start first
add_test(NAME vscode COMMAND node --test ${CMAKE_CURRENT_SOURCE_DIR}/editors/vscode.js)
add_test(NAME debugger COMMAND node --test ${CMAKE_CURRENT_SOURCE_DIR}/editors/debugger.js
                                            ${CMAKE_CURRENT_SOURCE_DIR}/editors/debug_protocol.js)
set_tests_properties(debugger PROPERTIES ENVIRONMENT MOTE_PROGRAM=$<TARGET_FILE:mote>)
if(NOT MOTE_WEB)
  add_test(NAME web/left_out COMMAND mote export web -o left_out.html)
  set_tests_properties(web/left_out PROPERTIES PASS_REGULAR_EXPRESSION "without the web player.*scripts/play")
elseif(MOTE_ALL_TESTS)
  foreach(part IN ITEMS page controls storage firefox)
    add_test(NAME web/${part} COMMAND node --test ${CMAKE_CURRENT_SOURCE_DIR}/web/${part}.js)
    set_tests_properties(web/${part} PROPERTIES RUN_SERIAL ON ENVIRONMENT MOTE_PROGRAM=$<TARGET_FILE:mote>)
  endforeach()
endif()

# scripts/bench builds these. No test runs them.
foreach(part IN ITEMS cpu drawing commands rewind debugger)
  add_executable(bench_${part} EXCLUDE_FROM_ALL bench/${part}.cpp)
  target_link_libraries(bench_${part} PRIVATE test_support mote_tools fmt::fmt)
  target_compile_definitions(bench_${part} PRIVATE MOTE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
endforeach()
pkg_check_modules(probes IMPORTED_TARGET x11 xtst libpulse-simple)
if(probes_FOUND)
  add_executable(bench_window EXCLUDE_FROM_ALL bench/window.cpp)
  target_link_libraries(bench_window PRIVATE virtual_desktop fmt::fmt PkgConfig::probes)
endif()

if(MOTE_ALL_TESTS)
  mote_suite(ports mote_tools ${CMAKE_DL_LIBS})
  add_subdirectory(ports)
endif()
