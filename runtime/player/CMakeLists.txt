pkg_check_modules(sdl REQUIRED IMPORTED_TARGET sdl2>=2.0.18)
pkg_check_modules(toml REQUIRED IMPORTED_TARGET tomlplusplus)

mote_layer(player mote_formats mote_tools PkgConfig::sdl)
target_link_libraries(mote_player PRIVATE fmt::fmt PkgConfig::toml)
