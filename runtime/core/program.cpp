#include "core/program.hpp"

#include <algorithm>

namespace mote {

std::optional<uint32_t> Program::find_function(std::string_view name) const {
  const auto found =
      std::find_if(functions.begin(), functions.end(), [&](const Function& function) { return function.name == name; });
  if (found == functions.end()) {
    return std::nullopt;
  }
  return static_cast<uint32_t>(found - functions.begin());
}

const Function& Program::function_at(uint32_t instruction) const {
  return *std::partition_point(functions.begin(), functions.end(), [&](const Function& function) {
    return function.start + function.length <= instruction;
  });
}

}  // namespace mote
