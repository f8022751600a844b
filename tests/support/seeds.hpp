// How many seeds a property test tries.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <string>

namespace mote {

// `usual`, or that many times the number in MOTE_SEED_FACTOR, for a longer hunt.
inline uint32_t seed_count(uint32_t usual) {
  const char* factor = std::getenv("MOTE_SEED_FACTOR");
  return factor != nullptr ? usual * static_cast<uint32_t>(std::stoul(factor)) : usual;
}

}  // namespace mote
