// Draws what the console itself has to show over a cart's picture: the menu, the fault screen and notices.
#pragma once

#include <string>
#include <vector>

#include "core/scanout.hpp"
#include "host/front_panel.hpp"
#include "host/screen_text.hpp"
#include "host/window.hpp"

namespace mote {

struct Overlay {
  Font font;  // the console's own, since a cart's may be anything
  std::string title;
  std::vector<FaultLine> fault;
  std::string notice;
  bool lacks_sound = false;
};

// A paused game is dimmed.
ScreenColors compose_screen(const Picture& game, const FrontPanel& panel, const Overlay& overlay);

}  // namespace mote
