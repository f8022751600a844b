// What a front end can do, beyond playing a cart. The menu and the shortcuts leave out the rest.
#pragma once

#include "player/input/action.hpp"

namespace mote {

struct Features {
  bool settings = false;  // the volume and the bindings
  bool full_screen = false;
  bool time_travel = false;  // rewinding, the other speeds, and save states
  bool tools = false;        // screenshots, GIFs and the inspector
  bool save_files = false;   // exporting and importing a save
  bool shelf = false;
  bool quit = false;

  [[nodiscard]] bool has(Shortcut shortcut) const { return shortcut >= Shortcut::screenshot ? tools : time_travel; }
};

}  // namespace mote
