// Reads the small parts of a line of assembly: names, numbers, registers and shapes. None goes past the line's end.
#pragma once

#include <unordered_map>

#include "core/shape.hpp"
#include "lang/syntax/token_reader.hpp"

namespace mote::lang {

class AssemblyReader : protected TokenReader {
 protected:
  using Names = std::unordered_map<std::string, int32_t>;

  using TokenReader::TokenReader;

  // A string, or words joined by dots. Only `first_name` may start a line.
  std::string first_name();
  std::string name();
  std::string string(std::string_view what);
  void punctuation(std::string_view symbol);
  uint8_t register_number();
  // A sum of whole numbers, fixes and names, as its 32 bits.
  uint32_t number();
  uint32_t then_number();
  Shape shape();
  // `word`, if it comes next on this line.
  bool accept_on_line(std::string_view word) { return !peek().starts_line && accept(word); }

  Names constants_;

 private:
  void stay_on_line(std::string_view what);
  uint32_t term();

  int depth_ = 0;
};

}  // namespace mote::lang
