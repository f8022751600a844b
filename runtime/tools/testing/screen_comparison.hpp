// Tells how the screen differs from the picture that a test expects, in words and as a picture.
#pragma once

#include <string>

#include "core/scanout.hpp"
#include "formats/pictures/image.hpp"

namespace mote {

// In both, `expected` is the size of the screen.

// How many pixels differ, and how the first does; "" when none does.
std::string describe_difference(const Image& expected, const Picture& shown);

// Side by side and enlarged: what was expected, what is shown, and that again, dimmed but for the pixels that differ.
Image draw_difference(const Image& expected, const Picture& shown);

}  // namespace mote
