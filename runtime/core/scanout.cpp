#include "core/scanout.hpp"

#include <algorithm>

#include "core/canvas.hpp"
#include "core/pixel_vector.hpp"

namespace mote {
namespace {

void draw_sprite_table(Framebuffer& target, const Sheet& sheet, const VideoMemory& video, Priority priority) {
  for (const SpriteEntry& entry : video.sprites) {
    if (entry.active != 0 && (entry.priority <= Priority::hud ? entry.priority : Priority::front) == priority) {
      const Region block = Region::of_tiles(entry.tile, std::max<int>(entry.width, 1), std::max<int>(entry.height, 1));
      Canvas(target, {}, video.remaps[nibble(entry.remap)])
          .sprite(sheet, block, {entry.x, entry.y}, {entry.flip_x != 0, entry.flip_y != 0, entry.turns});
    }
  }
}

// Colour 0 of `layer` shows what is below.
void lay_over(Framebuffer& target, const Framebuffer& layer) {
  for (size_t at = 0; at < layer.size(); at += vector_pixels) {
    const PixelVector colors = peek<PixelVector>(&layer[at]) & 15;
    poke(&target[at], over(colors, colors, peek<PixelVector>(&target[at])));
  }
}

void scan_line(uint8_t* target, const Framebuffer& scene, int y, Scanline scanline) {
  const uint8_t* source = scene.data() + std::clamp(y - scanline.dy, 0, screen_size - 1) * screen_size;
  const int dx = std::clamp<int>(scanline.dx, -screen_size, screen_size);
  const int left_margin = std::max(dx, 0);
  const int right_margin = std::max(-dx, 0);
  std::fill_n(target, left_margin, source[0]);
  std::copy(source + right_margin, source + screen_size - left_margin, target + left_margin);
  std::fill_n(target + screen_size - right_margin, right_margin, source[screen_size - 1]);
  const uint8_t bank = nibble(scanline.bank) * color_count;
  for (int x = 0; x < screen_size; x += vector_pixels) {
    poke(target + x, peek<PixelVector>(target + x) | bank);
  }
}

}  // namespace

Picture scan_out(const Cart& cart, const Machine& machine, const PromptLabels& /*labels*/) {
  const VideoMemory& video = machine.video();
  Framebuffer scene{};
  draw_sprite_table(scene, cart.sheet, video, Priority::behind);
  lay_over(scene, video.screen);
  draw_sprite_table(scene, cart.sheet, video, Priority::front);

  Picture picture;
  for (int y = 0; y < screen_size; ++y) {
    scan_line(picture.pixels.data() + y * screen_size, scene, y, video.raster[y]);
  }
  lay_over(picture.pixels, video.hud);
  draw_sprite_table(picture.pixels, cart.sheet, video, Priority::hud);

  for (size_t index = 0; index < picture.colors.size(); ++index) {
    picture.colors[index] = video.banks[index / color_count][index % color_count] & 0xFFFFFF;
  }
  return picture;
}

}  // namespace mote
