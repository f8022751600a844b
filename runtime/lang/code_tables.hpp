// The tables that instructions refer to by index.
#pragma once

#include <map>
#include <string_view>

#include "core/program.hpp"

namespace mote::lang {

class CodeTables {
 public:
  int32_t array(ArrayLayout layout) { return index_in(arrays_, array_indexes_, layout); }
  int32_t system_call(std::string_view name) { return index_in(calls_, call_indexes_, std::string(name)); }

  // Numbers the entries by their first use in the program's code, whatever order its functions were written in.
  void copy_to(Program& program) const {
    CodeTables ordered;
    for (Instruction& instruction : program.code) {
      if (is_indexed(instruction.op)) {
        instruction.immediate = ordered.array(arrays_[instruction.immediate]);
      } else if (has_operand(instruction.op, 'S')) {
        instruction.immediate = ordered.system_call(calls_[instruction.immediate]);
      }
    }
    program.arrays = std::move(ordered.arrays_);
    program.system_calls = std::move(ordered.calls_);
  }

 private:
  template <class T>
  static int32_t index_in(std::vector<T>& table, std::map<T, int32_t>& indexes, const T& entry) {
    const auto [found, added] = indexes.emplace(entry, table.size());
    if (added) {
      table.push_back(entry);
    }
    return found->second;
  }

  std::vector<ArrayLayout> arrays_;
  std::map<ArrayLayout, int32_t> array_indexes_;
  std::vector<std::string> calls_;
  std::map<std::string, int32_t> call_indexes_;
};

}  // namespace mote::lang
