// Where the samples of the releases are: a folder for each, which scripts/pin-release has filled.
#pragma once

#include <doctest/doctest.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

#include "support/lines.hpp"

namespace mote {

// In order. A folder that is empty fails the test, which would otherwise check nothing.
inline std::vector<std::filesystem::path> samples_in_folder(const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> paths(std::filesystem::directory_iterator(folder), {});
  std::sort(paths.begin(), paths.end());
  REQUIRE_FALSE(paths.empty());
  return paths;
}

inline std::vector<std::filesystem::path> pinned_releases() {
  return samples_in_folder(MOTE_SOURCE_DIR "/tests/release/samples");
}

inline std::string read_sample(const std::filesystem::path& path) {
  const std::ifstream file(path, std::ios::binary);
  REQUIRE_MESSAGE(file.is_open(), path.string());
  std::ostringstream contents;
  contents << file.rdbuf();
  return contents.str();
}

inline Lines split_lines(const std::string& text) {
  std::istringstream stream(text);
  Lines lines;
  for (std::string line; std::getline(stream, line);) {
    lines.push_back(line);
  }
  return lines;
}

}  // namespace mote
