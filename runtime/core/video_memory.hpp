// The part of RAM that makes the picture. A cart may write any bytes here, so readers mask or clamp what they find.
#pragma once

#include <array>
#include <cstdint>

#include "core/graphics.hpp"

namespace mote {

inline constexpr int screen_size = 128;
inline constexpr int sprite_count = 128;
inline constexpr int bank_count = 16;
inline constexpr int remap_count = 16;

using Framebuffer = std::array<uint8_t, size_t{screen_size} * screen_size>;
using Remap = std::array<uint8_t, color_count>;

enum class Priority : uint8_t { front, behind, hud };

struct SpriteEntry {
  int32_t x;
  int32_t y;
  int16_t tile;
  uint8_t active;
  uint8_t width;  // in tiles; 0 counts as 1
  uint8_t height;
  uint8_t flip_x;
  uint8_t flip_y;
  uint8_t turns;  // quarter turns clockwise, after the flips
  uint8_t remap;
  Priority priority;
  std::array<uint8_t, 2> padding;
};

struct Scanline {
  int16_t dx;  // moves the picture right
  int16_t dy;  // moves the picture down
  uint8_t bank;
  uint8_t padding;
};

struct VideoMemory {
  Framebuffer screen;
  Framebuffer hud;  // laid over the finished picture, untouched by the raster table; colour 0 shows what is below
  std::array<SpriteEntry, sprite_count> sprites;
  std::array<Scanline, screen_size> raster;
  std::array<Remap, remap_count> remaps;
  std::array<Palette, bank_count> banks;
};

// RAM opens with zeros, so that a string or slice that was never set is an empty one.
inline constexpr uint32_t video_address = 16;
inline constexpr uint32_t data_address = video_address + sizeof(VideoMemory);

}  // namespace mote
