pkg_check_modules(toml REQUIRED IMPORTED_TARGET tomlplusplus)

mote_layer(player mote_formats)
target_link_libraries(mote_player PRIVATE fmt::fmt PkgConfig::toml)
