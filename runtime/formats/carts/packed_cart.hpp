// The packed cart: a PNG that looks like a cartridge and carries the whole cart in its pixels.
#pragma once

#include <optional>
#include <string>

#include "core/cart.hpp"
#include "formats/pictures/png_reader.hpp"

namespace mote {

inline constexpr size_t max_cart_size = 16U << 20;  // bytes before compression

// Without a label it draws the default one. The same cart and label give the same bytes. Refuses a cart that is too
// large.
Bytes pack_cart(const Cart& cart, const std::optional<Image>& label);

// Refuses a plain picture, a damaged cart and one of a newer format. The id is valid or empty, and what cart.toml
// would give is within its limits; the rest is for the verifier to check. Read the file with the limit `max_png_size`.
Cart unpack_cart(const std::string& file, ByteView png);

}  // namespace mote
