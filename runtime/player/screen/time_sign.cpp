#include "player/screen/time_sign.hpp"

namespace mote {

void draw_time_sign(InkPainter& painter, const TimeSign& sign, int bottom) {
  // For each kind, the heights of its symbol's columns.
  constexpr std::array<std::array<int, 6>, 6> symbols{
      {{}, {1, 3, 5, 1, 3, 5}, {5, 0, 1, 3, 5, 0}, {5, 3, 1, 5, 3, 1}, {5, 0, 5, 3, 1, 0}, {5, 5, 0, 5, 5, 0}}};
  if (sign.kind == TimeSign::Kind::none) {
    return;
  }
  const Box area{2, bottom - 12, 17 + text_width(painter.font, sign.text), bottom - 1};
  painter.draw_panel(area, ink::rule);
  int x = area.left + 3;
  for (const int height : symbols[static_cast<size_t>(sign.kind)]) {
    painter.canvas.rect({x++, area.top + 5 - height / 2}, 1, height, ink::accent);
  }
  painter.write(sign.text, {x + 2, area.top + 3}, ink::bright);
}

}  // namespace mote
