find_package(Threads REQUIRED)
pkg_check_modules(sdl REQUIRED IMPORTED_TARGET sdl2>=2.0.18)
pkg_check_modules(portaudio REQUIRED IMPORTED_TARGET portaudio-2.0)

mote_layer(desktop mote_tools PkgConfig::sdl Threads::Threads)
target_link_libraries(mote_desktop PRIVATE fmt::fmt PkgConfig::portaudio)

pkg_check_modules(alsa IMPORTED_TARGET alsa)
if(alsa_FOUND)
  target_link_libraries(mote_desktop PRIVATE PkgConfig::alsa)
  target_compile_definitions(mote_desktop PRIVATE MOTE_ALSA)
endif()
