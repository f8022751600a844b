# mote_web writes a cart as a web page. With MOTE_WEB it carries the player, which clang builds for WebAssembly.
set(runtime ${PROJECT_SOURCE_DIR}/runtime)
set(parts ${CMAKE_CURRENT_BINARY_DIR}/parts)
file(GLOB player_sources CONFIGURE_DEPENDS module/*.cpp)
file(GLOB part_names CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/page page/*.html page/*.css page/*.js)
foreach(name IN LISTS part_names)
  configure_file(page/${name} ${parts}/${name} COPYONLY)
endforeach()

if(MOTE_WEB)
  find_program(MOTE_WASM_COMPILER clang++ REQUIRED DOC "A clang++ that has the C and C++ libraries for wasm32-wasi")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${runtime}/core/*.cpp)
  list(REMOVE_ITEM sources ${runtime}/core/interpreter/handlers.cpp) # the player has its own
  # What the desktop and the page have in common. These files use no exception, file, thread or library.
  foreach(name player/input/bindings player/input/input_state player/pacer player/input/pad_state player/sound/playback
               formats/stored/file_header formats/stored/save_file web/page_cart player/time/byte_delta player/time/history player/time/tape_sound)
    list(APPEND sources ${runtime}/${name}.cpp)
  endforeach()

  set(clang ${MOTE_WASM_COMPILER} --target=wasm32-wasi -std=c++20 -O2 -fno-exceptions -fvisibility=hidden
            -mbulk-memory -msign-ext -msimd128)
  # Of SDL only the list of scancodes is read, and that needs nothing from the header that it includes.
  list(TRANSFORM sdl_INCLUDE_DIRS PREPEND -idirafter OUTPUT_VARIABLE scancodes)
  foreach(source IN LISTS sources player_sources)
    file(RELATIVE_PATH name ${runtime} ${source})
    string(MAKE_C_IDENTIFIER ${name} object)
    set(object ${CMAKE_CURRENT_BINARY_DIR}/${object}.o)
    add_custom_command(
      OUTPUT ${object}
      COMMAND ${CMAKE_CXX_COMPILER_LAUNCHER} ${clang} -I${runtime} ${scancodes} -DSDL_stdinc_h_ -MD -MF ${object}.d
              -c ${source} -o ${object}
      DEPENDS ${source}
      DEPFILE ${object}.d
      COMMENT "Building ${name} for WebAssembly"
      VERBATIM)
    list(APPEND objects ${object})
  endforeach()
  # Each function of that file is exported by name. Exporting all that is visible would keep much of the C++ library.
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS module/exports.cpp)
  file(READ module/exports.cpp text)
  string(REGEX MATCHALL "\n[a-z0-9_*]+ [a-z_]+\\(" heads "${text}")
  list(TRANSFORM heads REPLACE "^[^ ]+ ([a-z_]+).*" "-Wl,--export=\\1" OUTPUT_VARIABLE exports)
  # The stack comes first in memory, so that running out of it traps.
  add_custom_command(
    OUTPUT ${parts}/player.wasm
    COMMAND ${clang} -mexec-model=reactor -Wl,--strip-all,--stack-first,-z,stack-size=2097152 ${exports}
            ${objects} -o ${parts}/player.wasm
    DEPENDS ${objects}
    VERBATIM)
  list(APPEND part_names player.wasm)
endif()

add_library(mote_web STATIC page_cart.cpp web_page.cpp)
target_link_libraries(mote_web PUBLIC mote_tools PRIVATE fmt::fmt)
list(SORT part_names)
mote_bundle(mote_web web_parts ${parts} ${part_names})

# Never built: it shows the player's sources to the linter and to editors.
add_library(mote_web_player OBJECT EXCLUDE_FROM_ALL ${player_sources})
target_link_libraries(mote_web_player PRIVATE mote_desktop)
