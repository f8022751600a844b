find_package(Threads REQUIRED)
pkg_check_modules(sdl REQUIRED IMPORTED_TARGET sdl2>=2.0.18)
pkg_check_modules(portaudio REQUIRED IMPORTED_TARGET portaudio-2.0)

mote_layer(desktop mote_tools PkgConfig::sdl Threads::Threads)
target_link_libraries(mote_desktop PRIVATE fmt::fmt PkgConfig::portaudio)

# Where PortAudio plays through these, Mote tells them not to print.
foreach(library IN ITEMS alsa jack)
  pkg_check_modules(${library} IMPORTED_TARGET ${library})
  if(${library}_FOUND)
    string(TOUPPER ${library} name)
    target_link_libraries(mote_desktop PRIVATE PkgConfig::${library})
    target_compile_definitions(mote_desktop PRIVATE MOTE_HAS_${name})
  endif()
endforeach()
