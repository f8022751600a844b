find_package(Threads REQUIRED)
pkg_check_modules(sdl REQUIRED IMPORTED_TARGET sdl2>=2.0.18)
pkg_check_modules(portaudio REQUIRED IMPORTED_TARGET portaudio-2.0)
pkg_check_modules(toml REQUIRED IMPORTED_TARGET tomlplusplus)

mote_layer(host mote_studio PkgConfig::sdl Threads::Threads)
target_link_libraries(mote_host PRIVATE fmt::fmt PkgConfig::portaudio PkgConfig::toml)

pkg_check_modules(alsa IMPORTED_TARGET alsa)
if(alsa_FOUND)
  target_link_libraries(mote_host PRIVATE PkgConfig::alsa)
  target_compile_definitions(mote_host PRIVATE MOTE_ALSA)
endif()
