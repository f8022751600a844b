// The tables that instructions refer to by index. The compiler and the assembler both fill them in order of first use.
#pragma once

#include <map>
#include <string_view>

#include "core/program.hpp"

namespace mote::lang {

class CodeTables {
 public:
  int32_t array(ArrayLayout layout) { return index_in(arrays_, array_indexes_, layout); }
  int32_t system_call(std::string_view name) { return index_in(calls_, call_indexes_, std::string(name)); }

  void copy_to(Program& program) const {
    program.arrays = arrays_;
    program.system_calls = calls_;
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
