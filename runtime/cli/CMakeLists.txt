find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(mote ${sources})
target_link_libraries(mote PRIVATE mote_host mote_studio fmt::fmt CLI11::CLI11)

# CLI11 is slow to optimise, and runs for well under a millisecond either way.
set_source_files_properties(command_line.cpp PROPERTIES
  COMPILE_OPTIONS -O0
  COMPILE_DEFINITIONS MOTE_VERSION="${PROJECT_VERSION}")
