// An expression that a debugger asks about, before and after it is compiled.
#pragma once

#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "lang/compiler.hpp"
#include "lang/tree/types.hpp"

namespace mote::lang {

// What a query calls a file, from the prefix of its functions' names.
inline std::string_view query_name_of(std::string_view prefix) {
  prefix.remove_prefix(prefix.starts_with(library_prefix) ? library_prefix.size() : 0);
  return prefix.empty() ? "main" : prefix.substr(0, prefix.size() - 1);
}

struct Question {
  std::string text;
  uint32_t file = 0;                                             // whose names it sees, as an index into Program::files
  std::vector<std::pair<std::string_view, const Type*>> inputs;  // the locals that it may name, the innermost last
  bool is_condition = false;

  bool operator<(const Question& other) const {
    return std::tie(text, file, inputs, is_condition) <
           std::tie(other.text, other.file, other.inputs, other.is_condition);
  }
};

// A function without parameters. It finds its inputs through a row of words that holds the address of each.
struct Query {
  uint32_t function = 0;
  const Type* type = nullptr;
  bool gives_address = false;  // of the value, which is a place or too large for a register
  bool is_variable = false;    // a place that the cart can change
};

}  // namespace mote::lang
