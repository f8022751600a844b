// A cart that is ready to run, with what the player needs to speak of it.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/verifier.hpp"
#include "player/storage/save_store.hpp"

namespace mote {

struct CartSource {
  std::string path;  // as the user would open it
  std::string text;  // as it was compiled; empty when the source is not at hand
};

struct PlayableCart {
  VerifiedCart cart;
  std::string name;  // how messages name the cart as a whole
  SaveName save_name;
  std::vector<CartSource> sources;  // one for each of Program::files, or none
};

// For a cart that comes without its source. Throws a Refusal if it cannot run.
std::shared_ptr<const PlayableCart> make_playable(Cart cart, std::string name, SaveName save_name);

}  // namespace mote
