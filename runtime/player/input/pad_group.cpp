#include "player/input/pad_group.hpp"

namespace mote {

PadState& PadGroup::pad(int id, PadMake make) {
  Pad& plugged = pads_[id];
  plugged.make = make;
  return plugged.state;
}

bool PadGroup::report() {
  PadParts held;
  for (const auto& [id, plugged] : pads_) {
    held |= plugged.state.held();
    if (kind_ == Control::Kind::pad && (plugged.state.held() & ~reported_).any()) {
      panel_.labels().set_pad_make(plugged.make);
    }
  }
  for (size_t part = 0; part < held.size(); ++part) {
    const Control control{kind_, static_cast<int>(part)};
    if (held[part] != reported_[part]) {
      held[part] ? panel_.press(control) : panel_.release(control);
    }
  }
  return std::exchange(reported_, held) != held;
}

}  // namespace mote
