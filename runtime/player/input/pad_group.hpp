// Reports any number of pads to the front panel as one.
#pragma once

#include <map>

#include "player/input/front_panel.hpp"
#include "player/input/pad_state.hpp"

namespace mote {

class PadGroup {
 public:
  // `kind` is that of the controls that it presses.
  PadGroup(FrontPanel& panel, Control::Kind kind) : panel_(panel), kind_(kind) {}

  // A pad is known by any number that the front end likes. What changes here counts at the next `report`.
  PadState& pad(int id, PadMake make = PadMake::xbox);
  void unplug(int id) { pads_.erase(id); }
  // False when nothing has changed.
  bool report();

 private:
  struct Pad {
    PadState state;
    PadMake make = PadMake::xbox;
  };

  FrontPanel& panel_;
  Control::Kind kind_;
  std::map<int, Pad> pads_;
  PadParts reported_;
};

}  // namespace mote
