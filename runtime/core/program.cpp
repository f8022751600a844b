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

bool Program::calls(std::string_view system_call) const {
  return std::find(system_calls.begin(), system_calls.end(), system_call) != system_calls.end();
}

const Function& Program::function_at(uint32_t instruction) const {
  return *std::partition_point(functions.begin(), functions.end(), [&](const Function& function) {
    return function.start + function.length <= instruction;
  });
}

std::vector<SourceFrame> Program::source_frames(uint32_t instruction) const {
  std::vector<SourceFrame> frames;
  Origin origin = origins[instruction];
  for (; origin.inlined != 0; origin = inlined_calls[origin.inlined - 1].site) {
    frames.push_back({inlined_calls[origin.inlined - 1].function, origin});
  }
  frames.push_back({function_at(instruction).name, origin});
  return frames;
}

}  // namespace mote
