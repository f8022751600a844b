// Lines of text, which a failed check shows in full.
#pragma once

#include <doctest/doctest.h>

#include <string>
#include <vector>

namespace mote {

using Lines = std::vector<std::string>;

}  // namespace mote

template <>
struct doctest::StringMaker<mote::Lines> {
  static String convert(const mote::Lines& lines) {
    std::string text;
    for (const std::string& line : lines) {
      text += "\n    " + line;
    }
    return (text + "\n").c_str();
  }
};
