#include "player/screen/shelf.hpp"

#include "formats/carts/cartridge_art.hpp"
#include "formats/pictures/painting.hpp"
#include "player/screen/menu_layout.hpp"

namespace mote {
namespace {

constexpr int small_label_side = label_size.width / 2;
constexpr int cartridge_pitch = chosen_cartridge.width() + 6;
constexpr int label_margin = (chosen_cartridge.width() - small_label_side) / 2;
constexpr int label_top = chosen_cartridge.top + 7;

Image halve_label(const Image& label) {
  constexpr int half = 128;
  Image small = blank_image({small_label_side, small_label_side}, {});
  for (int y = 0; y < small_label_side; ++y) {
    for (int x = 0; x < small_label_side; ++x) {
      const auto pair = [&](int row) {
        return mix_colors(label.at(2 * x, row).color, label.at(2 * x + 1, row).color, half);
      };
      small.at(x, y) = {mix_colors(pair(2 * y), pair(2 * y + 1), half)};
    }
  }
  return small;
}

int cartridge_left(int index, int choice) { return chosen_cartridge.left + (index - choice) * cartridge_pitch; }

void draw_small_cartridge(InkPainter& painter, const ShelvedCart& cart, int left, bool chosen, bool selected) {
  const Box shell{left, chosen_cartridge.top, left + chosen_cartridge.width(), chosen_cartridge.bottom};
  const bool lit = chosen && selected;
  painter.draw_panel(shell, lit ? ink::bright : ink::rule, lit ? ink::selection : ink::raised);
  for (int x = shell.left + label_margin; x < shell.right - label_margin; x += 3) {
    painter.canvas.rect({x, shell.top + 3}, 1, 2, ink::panel);
  }
  painter.canvas.rect({left + label_margin, label_top}, small_label_side, small_label_side, ink::label_window);
  if (chosen) {
    painter.write_centered(cart.title, {shell.left + 2, label_top + small_label_side, shell.right - 2, shell.bottom},
                           ink::bright);
  }
}

}  // namespace

ShelvedCart shelve_cart(std::string title, const Image& label) { return {std::move(title), halve_label(label)}; }

void draw_shelf(InkPainter& painter, const Shelf& shelf, int choice, bool selected) {
  const int count = static_cast<int>(shelf.size());
  for (int index = 0; index < count; ++index) {
    draw_small_cartridge(painter, shelf[index], cartridge_left(index, choice), index == choice, selected);
  }
  const int plank = chosen_cartridge.bottom;
  painter.canvas.rect({0, plank}, screen_size, 1, ink::faint);
  painter.canvas.rect({0, plank + 1}, screen_size, 3, ink::rule);
  const Box heading{4, 2, screen_size - 4, chosen_cartridge.top};
  painter.write_centered("Carts", heading, ink::accent);
  const std::string place = std::to_string(choice + 1) + "/" + std::to_string(count);
  painter.write(place, {heading.right - text_width(painter.font, place), heading.top + 4}, ink::faint);
}

void paint_shelf_labels(ScreenColors& screen, const Framebuffer& inks, const Shelf& shelf, int choice) {
  constexpr int shade = 140;
  for (int index = 0; index < static_cast<int>(shelf.size()); ++index) {
    const int left = cartridge_left(index, choice) + label_margin;
    const Box window = Box{}.part(left, label_top, small_label_side, small_label_side);
    for (int y = window.top; y < window.bottom; ++y) {
      for (int x = window.left; x < window.right; ++x) {
        const Rgb color = shelf[index].label.at(x - left, y - label_top).color;
        if (inks[y * screen_size + x] == ink::label_window) {
          screen[y * screen_size + x] = index == choice ? color : mix_colors(color, ink_colors[ink::panel], shade);
        }
      }
    }
  }
}

}  // namespace mote
