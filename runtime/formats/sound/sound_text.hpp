// Reads the text in which a cart's effects and music are written. docs/sound.md describes it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/sound.hpp"

namespace mote {

inline constexpr size_t max_sound_text_size = size_t{256} * 1024;
inline constexpr size_t max_cart_sounds = 255;  // with `none`, they fill an enum
inline constexpr size_t max_cart_notes = 500'000;

struct NamedSound {
  std::string name;
  Sound sound;
};

// The file's sounds, in order and well formed. Throws a Refusal that holds each error.
std::vector<NamedSound> parse_sounds(const std::string& file, std::string_view text);

}  // namespace mote
