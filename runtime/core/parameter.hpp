// Parameters: named numbers that `--set` hands to a cart before it starts. A cart asks for each by calling `setting`.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace mote {

using ParameterValues = std::map<std::string, int32_t, std::less<>>;

// A parameter that a cart has asked for.
struct ParameterOffer {
  std::string name;
  std::string help;
  int32_t least = 0;
  int32_t most = 0;
};

// What a running `configure` reads and leaves.
struct ParameterExchange {
  const ParameterValues& given;
  std::vector<ParameterOffer> offers;
};

}  // namespace mote
