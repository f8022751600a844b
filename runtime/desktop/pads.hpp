// Opens pads as they are plugged in, and tells the player what happens on them.
#pragma once

#include <SDL_events.h>

#include <map>
#include <memory>

#include "player/input/pad_group.hpp"

namespace mote {

class Pads {
 public:
  // Looking for pads can be slow. Those that are already there arrive as events, like any others.
  explicit Pads(PadGroup& group);
  ~Pads();
  Pads(const Pads&) = delete;
  Pads& operator=(const Pads&) = delete;

  // Turns what has happened to pads into events. Nothing else does.
  void poll() const;
  [[nodiscard]] bool any() const { return !pads_.empty(); }

  // Ignores events that are not about pads.
  void handle(const SDL_Event& event);

 private:
  using Handle = std::unique_ptr<SDL_GameController, void (*)(SDL_GameController*)>;

  void plug_in(int device_index);
  void set_button(const SDL_ControllerButtonEvent& event);
  void move_axis(const SDL_ControllerAxisEvent& event);
  // Null for a pad that is not open.
  PadState* state_of(SDL_JoystickID id);

  PadGroup& group_;
  bool started_ = false;
  std::map<SDL_JoystickID, Handle> pads_;
};

}  // namespace mote
