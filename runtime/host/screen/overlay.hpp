// Draws what the console itself has to show over a cart's picture: the menu, the fault screen, problems and notices.
#pragma once

#include <string>
#include <vector>

#include "core/scanout.hpp"
#include "host/input/front_panel.hpp"
#include "host/screen/problem_banner.hpp"
#include "host/screen/screen_text.hpp"
#include "host/screen/shelf.hpp"
#include "host/tools/state_slots.hpp"
#include "host/tools/time_sign.hpp"
#include "host/window/window.hpp"

namespace mote {

struct Overlay {
  Font font;  // the console's own, since a cart's may be anything
  std::string title;
  std::vector<FaultLine> fault;
  std::string notice;
  std::optional<ShownProblem> problem;
  Shelf shelf;
  const StateCards* states = nullptr;  // while their page is open
  TimeSign sign;
  bool lacks_sound = false;
  bool watching = false;
};

// A paused game is dimmed, unless it is watched and only lacks the keyboard: then its author is looking at it.
ScreenColors compose_screen(const Picture& game, const FrontPanel& panel, const Overlay& overlay);

}  // namespace mote
