find_path(LIBRETRO_INCLUDE_DIR libretro.h PATH_SUFFIXES libretro-common)
if(NOT LIBRETRO_INCLUDE_DIR)
  return()
endif()

# It runs on the interpreter, since Debian's asmjit cannot go in a shared library.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(mote_libretro MODULE ${sources})
target_include_directories(mote_libretro SYSTEM PRIVATE ${LIBRETRO_INCLUDE_DIR})
target_link_libraries(mote_libretro PRIVATE mote_platform)
target_compile_definitions(mote_libretro PRIVATE MOTE_VERSION="${PROJECT_VERSION}")
target_link_options(mote_libretro PRIVATE LINKER:--no-undefined
                                          LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
set_target_properties(mote_libretro PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
                                               LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
configure_file(mote_libretro.info.in ${PROJECT_BINARY_DIR}/mote_libretro.info @ONLY)

add_custom_command(OUTPUT corefall.png COMMAND mote build corefall -o corefall.png DEPENDS mote VERBATIM)
mote_bundle(mote_libretro built_in_carts ${CMAKE_CURRENT_BINARY_DIR} corefall.png)
