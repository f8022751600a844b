// Opens pads as they are plugged in, and reports all of them to the front panel as one.
#pragma once

#include <SDL_events.h>

#include <map>
#include <memory>

#include "player/input/front_panel.hpp"
#include "player/input/pad_state.hpp"

namespace mote {

class Pads {
 public:
  // Looking for pads can be slow. Those that are already there arrive as events, like any others.
  explicit Pads(FrontPanel& panel);
  ~Pads();
  Pads(const Pads&) = delete;
  Pads& operator=(const Pads&) = delete;

  // Turns what has happened to pads into events. Nothing else does.
  void poll() const;
  [[nodiscard]] bool any() const { return !pads_.empty(); }

  // Ignores events that are not about pads.
  void handle(const SDL_Event& event);

 private:
  struct Pad {
    std::unique_ptr<SDL_GameController, void (*)(SDL_GameController*)> handle;
    PadState state;
  };

  void plug_in(int device_index);
  void set_button(const SDL_ControllerButtonEvent& event);
  void move_axis(const SDL_ControllerAxisEvent& event);
  void report_changes();

  FrontPanel& panel_;
  bool started_ = false;
  std::map<SDL_JoystickID, Pad> pads_;
  PadParts reported_;
};

}  // namespace mote
