// PNG files to pixels. A damaged file is always refused, and a large one before it is decoded.
#pragma once

#include <optional>
#include <string>

#include "core/archive.hpp"
#include "formats/pictures/image.hpp"

namespace mote {

inline constexpr size_t max_png_size = 32U << 20;  // bytes of any PNG file
inline constexpr size_t max_png_pixels = 8'000'000;

// Checks that the file is a whole, undamaged PNG, without decoding it. `file` names it in messages.
ImageSize measure_png(const std::string& file, ByteView png);

// The values that the file stores. Refuses what `measure_png` does, and more than `max_png_pixels`.
Image decode_png(const std::string& file, ByteView png);

// The same, converted to sRGB, if the file has a colour profile or an unusual gamma to convert them from.
std::optional<Image> decode_png_to_srgb(const std::string& file, ByteView png);

}  // namespace mote
