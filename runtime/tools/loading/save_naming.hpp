// Says what a cart's saves are called: the same for one game wherever it goes, and never the same for two.
#pragma once

#include <optional>
#include <string>

#include "core/cart.hpp"
#include "player/storage/save_store.hpp"

namespace mote {

// How a file that has no id of its own gets one.
enum class Naming : uint8_t {
  by_path,    // for a run that stores nothing
  played,     // by the path at which it was first played here
  published,  // by what it held when it was first packed or exported, so that the same source gives the same bytes
};

// A cart's files, as far as they tell it from others.
struct CartIdentity {
  std::string path;  // or its name, if it is bundled
  bool bundled = false;
  bool packed = false;
  uint64_t fingerprint = 0;        // needed only if it has no id
  std::optional<std::string> map;  // the file or the bundled map that has taken the place of its own
  bool map_is_stock = false;       // whether that is just the one from `mote map new`, or the cart's own
  std::string world;               // as a packed cart gives it
};

// Gives the cart an id if it has none, and `identity.world` its name.
SaveName name_saves(Cart& cart, CartIdentity& identity, Naming naming);

}  // namespace mote
