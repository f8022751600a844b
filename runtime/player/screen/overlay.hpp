// Draws what the console itself has to show over a cart's picture: the menu, the fault screen, problems and notices.
#pragma once

#include <string>
#include <vector>

#include "core/scanout.hpp"
#include "player/input/front_panel.hpp"
#include "player/screen/problem_banner.hpp"
#include "player/screen/screen_text.hpp"
#include "player/screen/shelf.hpp"
#include "player/screen/time_sign.hpp"
#include "player/storage/state_slots.hpp"

namespace mote {

struct Overlay {
  Font font;  // the console's own, since a cart's may be anything
  std::string title;
  std::vector<FaultLine> fault;
  std::string notice;
  std::optional<ShownProblem> problem;
  Shelf shelf;
  StateCards states;                       // while their page is open
  std::vector<EarlierSave> earlier_saves;  // likewise
  TimeSign sign;
  bool lacks_sound = false;
  bool watching = false;
};

// A paused game is dimmed, unless it is watched and only lacks the keyboard: then its author is looking at it.
ScreenColors compose_screen(const Picture& game, const FrontPanel& panel, const Overlay& overlay);

}  // namespace mote
