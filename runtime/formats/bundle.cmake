# Writes OUTPUT, a C++ file whose FUNCTION gives each file named in LIST as a string literal. Paths are relative to ROOT.
file(READ "${LIST}" paths)
set(entries "")
foreach(path IN LISTS paths)
  file(READ "${ROOT}/${path}" digits HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${digits}")
  string(APPEND entries "      BundledFile{\"${path}\", \"${escaped}\"sv},\n")
endforeach()
list(LENGTH paths count)

file(WRITE "${OUTPUT}" "// Made by runtime/formats/bundle.cmake.
#include <array>

#include \"formats/bundle.hpp\"

namespace mote {
std::span<const BundledFile> ${FUNCTION}() {
  using namespace std::string_view_literals;
  static constexpr std::array<BundledFile, ${count}> files{
${entries}  };
  return files;
}
}
")
