// The small sign that says which way time is going, when that is not the usual way.
#pragma once

#include <string>

#include "player/screen/ink_painter.hpp"

namespace mote {

struct TimeSign {
  enum class Kind : uint8_t { none, rewind, limit, fast, slow, paused };

  Kind kind = Kind::none;
  std::string text;

  bool operator==(const TimeSign&) const = default;
};

// At the left, where the inspector is not, and just above the row `bottom`.
void draw_time_sign(InkPainter& painter, const TimeSign& sign, int bottom);

}  // namespace mote
