# A project of its own, since it takes another compiler: the core, and a program that needs nothing else.
cmake_minimum_required(VERSION 3.22)
project(mote_arm LANGUAGES CXX)

set(CMAKE_BUILD_TYPE Release)
set(CMAKE_CXX_FLAGS_RELEASE "-O2")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(runtime ${PROJECT_SOURCE_DIR}/../../../runtime)

function(mote_layer name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_library(mote_${name} STATIC ${sources})
  target_include_directories(mote_${name} PUBLIC ${runtime})
endfunction()
add_subdirectory(${runtime}/core core)

add_executable(play_tape play_tape.cpp)
target_link_libraries(play_tape PRIVATE mote_core -static)
