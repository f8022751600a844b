// Reads a picture in which colours stand for values: a map through its legend, a sheet through its palette. Editors
// reorder and drop palettes, so a pixel is known by its colour alone, and a colour is never guessed.
#pragma once

#include <string>
#include <vector>

#include "core/archive.hpp"
#include "formats/pictures/image.hpp"

namespace mote {

inline constexpr int color_tolerance = 8;  // in each channel

struct ColorKey {
  struct Entry {
    Rgb color = 0;
    uint8_t value = 0;
    std::string name;  // for messages: "`wall`"
  };

  std::string name;            // for messages: "the legend"
  std::vector<Entry> entries;  // at least one; of two with one colour, the first counts
};

// A value for each pixel, row by row; 0 for a transparent one. Any other must be opaque, and either have an entry's
// colour or be near the colours of just one value, as stored or else through the file's colour profile.
Bytes read_by_color(const std::string& file, ByteView png, const ColorKey& key);

}  // namespace mote
