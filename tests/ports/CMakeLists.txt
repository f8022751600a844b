# The tests that need RetroArch, the packaging tools, a compiler for Arm and qemu.
include(ExternalProject)
set(arm ${CMAKE_CURRENT_BINARY_DIR}/arm)
ExternalProject_Add(arm_player
  SOURCE_DIR ${CMAKE_CURRENT_SOURCE_DIR}/arm
  BINARY_DIR ${arm}
  CMAKE_ARGS -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 -DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++
  BUILD_ALWAYS ON
  INSTALL_COMMAND "")

target_compile_definitions(test_ports PRIVATE
  MOTE_PROGRAM="$<TARGET_FILE:mote>"
  MOTE_BINARY_DIR="${PROJECT_BINARY_DIR}"
  MOTE_LIBRETRO="$<TARGET_FILE:mote_libretro>"
  MOTE_LIBRETRO_HEADER="${LIBRETRO_INCLUDE_DIR}/libretro.h"
  MOTE_ARM_PLAYER="${arm}/play_tape")
target_include_directories(test_ports SYSTEM PRIVATE ${LIBRETRO_INCLUDE_DIR})
add_dependencies(test_ports mote_libretro mote_shell_help arm_player)
