// Named numbers that the command line hands to a cart before it starts.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace mote {

using SettingValues = std::map<std::string, int32_t, std::less<>>;

// A setting that a cart has asked for.
struct SettingOffer {
  std::string name;
  std::string help;
  int32_t least = 0;
  int32_t most = 0;
};

// What a running `configure` reads and leaves.
struct SettingExchange {
  const SettingValues& given;
  std::vector<SettingOffer> offers;
};

}  // namespace mote
