// Reads the RetroPad, the pointer and the keyboard as the console's input.
#pragma once

#include <libretro.h>

#include <string>

#include "core/input.hpp"

namespace mote::libretro {

class Controls {
 public:
  // What each button does, for the front end's menus. An empty entry ends the list.
  static const retro_input_descriptor* descriptors();

  void press_key(unsigned key, uint32_t character);
  Input next_frame(retro_input_state_t state, const Input& last);

 private:
  std::string typed_;
};

}  // namespace mote::libretro
