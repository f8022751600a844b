find_package(PNG REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(lcms2 REQUIRED IMPORTED_TARGET GLOBAL lcms2)
pkg_check_modules(toml REQUIRED IMPORTED_TARGET tomlplusplus)
find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)

mote_layer(media mote_core)
target_link_libraries(mote_media PRIVATE fmt::fmt PNG::PNG ZLIB::ZLIB PkgConfig::lcms2 PkgConfig::toml)
target_include_directories(mote_media SYSTEM PRIVATE ${STB_INCLUDE_DIR})

# The bundle. The list is a file of its own, so that adding or removing a file rebuilds the bundle too.
file(GLOB_RECURSE bundled CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
     ${PROJECT_SOURCE_DIR}/cart/* ${PROJECT_SOURCE_DIR}/assets/*)
list(FILTER bundled EXCLUDE REGEX "/[.#]|~$") # editors' working files
set(bundle_list ${CMAKE_CURRENT_BINARY_DIR}/bundled_files.txt)
set(bundle_source ${CMAKE_CURRENT_BINARY_DIR}/bundled_files.cpp)
file(GENERATE OUTPUT ${bundle_list} CONTENT "${bundled}")
list(TRANSFORM bundled PREPEND ${PROJECT_SOURCE_DIR}/)
add_custom_command(
  OUTPUT ${bundle_source}
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DLIST=${bundle_list} -DOUTPUT=${bundle_source}
          -P ${CMAKE_CURRENT_SOURCE_DIR}/bundle.cmake
  DEPENDS ${bundled} ${bundle_list} bundle.cmake
  COMMENT "Bundling cart/ and assets/"
  VERBATIM)
target_sources(mote_media PRIVATE ${bundle_source})
set_source_files_properties(${bundle_source} PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
