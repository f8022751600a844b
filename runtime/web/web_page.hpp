// A cart as one HTML file that holds the player too, and fetches nothing.
#pragma once

#include <string>
#include <string_view>

#include "tools/loading/loaded_cart.hpp"

namespace mote {

inline constexpr size_t max_web_page_size = 64U << 20;

// Throws a Refusal if this program was built without the player.
std::string make_web_page(const LoadedCart& loaded);

// Whether it is such a page, and nobody has edited it since.
bool is_unedited_web_page(std::string_view text);

}  // namespace mote
