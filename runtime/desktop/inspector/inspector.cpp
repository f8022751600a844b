#include "desktop/inspector/inspector.hpp"

#include <fmt/format.h>

namespace mote {
namespace {

constexpr int inspector_heading_height = 14;

Image number_tag(const Font& font, size_t number, Rgb color) {
  const std::string text = std::to_string(number);
  Image tag = blank_image({text_width(font, text) + 2, InkPainter::letter_height + 2}, {color});
  paint_text(tag, font, text, {1, 1}, 1, ink_colors[ink::panel]);
  return tag;
}

// `unit` is how many of the display's pixels make one of the inspector's.
void box_sprites(SharpLayer& layer, const Viewport& view, int unit, const Font& font, const VideoMemory& video) {
  for (size_t index = 0; index < video.sprites.size(); ++index) {
    const SpriteEntry& entry = video.sprites[index];
    const Box box = sprite_box(entry);
    if (entry.active == 0 || box.empty()) {
      continue;
    }
    const Rgb color = ink_colors[sprite_ink(entry)];
    const auto [x, y, width, height] = view.on_display(box);
    const int line = (unit + 1) / 2;
    for (const Region side : {Region{x, y, width, line}, Region{x, y + height - line, width, line},
                              Region{x, y, line, height}, Region{x + width - line, y, line, height}}) {
      layer.marks.push_back({side, color});
    }
    Image tag = number_tag(font, index, color);
    const int tag_height = tag.size.height * unit;
    layer.insets.push_back({{x, std::max(y - tag_height, 0), tag.size.width * unit, tag_height}, std::move(tag)});
  }
}

}  // namespace

void Inspector::turn_page() {
  const size_t next = page_ ? *page_ + 1 : 0;
  page_ = next < inspector_pages().size() ? std::optional(next) : std::nullopt;
  scroll_ = 0;
}

void Inspector::draw(SharpLayer& layer, const Viewport& view, const Font& font, const Inspected& inspected) {
  if (!page_) {
    return;
  }
  const int unit = std::max((view.scale() + 1) / 3, 1);
  if (inspector_pages()[*page_].boxes_sprites) {
    box_sprites(layer, view, unit, font, inspected.video());
  }
  Image panel = draw_panel(font, std::max(view.drawable().height / unit, screen_size), inspected);
  const int width = panel.size.width * unit;
  layer.insets.push_back({{view.drawable().width - width, 0, width, panel.size.height * unit}, std::move(panel)});
}

Image Inspector::draw_panel(const Font& font, int height, const Inspected& inspected) {
  constexpr int margin = 2;
  const InspectorPage& page = inspector_pages()[*page_];
  InspectorPanel panel(font, height, inspector_heading_height - scroll_);
  page.draw(panel, inspected);
  const int length = panel.line() + scroll_ + margin;
  if (const int scroll = std::clamp(scroll_, 0, std::max(length - height, 0)); scroll != scroll_) {
    scroll_ = scroll;
    return draw_panel(font, height, inspected);
  }
  panel.advance(-panel.line());
  if (length > height) {
    const int track = height - inspector_heading_height;
    panel.fill({InspectorPanel::width - 2, inspector_heading_height + track * scroll_ / length, 1,
                track * height / length + 1},
               ink_colors[ink::plain]);
  }
  panel.fill({0, 0, InspectorPanel::width, inspector_heading_height - 3}, ink_colors[ink::selection]);
  panel.write(page.title, InspectorPanel::left, ink::bright, 3);
  panel.write_before(
      fmt::format("{}{}/{}", length > height ? "PgUp PgDn    " : "", *page_ + 1, inspector_pages().size()),
      InspectorPanel::right, ink::plain, 3);
  return panel.take_image(std::min(length, height));
}

}  // namespace mote
