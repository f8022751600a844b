// Keeps bytes in a picture where they cannot be seen: in the two lowest bits of the red, green and blue of each opaque
// pixel, row by row, lowest bits first. Transparent pixels hold nothing, since optimisers change their colours.
#pragma once

#include "core/archive.hpp"
#include "formats/pictures/image.hpp"

namespace mote {

// In bytes.
size_t room_in_low_bits(const Image& image);

// The image must have room.
void write_low_bits(Image& image, ByteView bytes);

// As many bytes as the image has room for.
Bytes read_low_bits(const Image& image);

}  // namespace mote
