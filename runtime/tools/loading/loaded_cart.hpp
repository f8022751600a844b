// A cart that is ready to run, with what tools need to speak of its source.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "formats/pictures/image.hpp"
#include "lang/compiler.hpp"
#include "player/playable_cart.hpp"

namespace mote {

struct LoadedCart : PlayableCart {
  std::string world;  // what its saves call a map that has taken the place of its own; or empty
  std::vector<TestBlock> tests;
  std::optional<Image> label;
  std::vector<std::string> inputs;  // the files that it was made from
  std::string map_name;  // how messages name the map; empty for one that came inside a bundled or packed cart
  AssetNames asset_names;
  std::optional<SymbolMap> symbol_map;  // for a cart that is watched, and has its source
  std::vector<Diagnostic> warnings;     // about its source, unless it is bundled
};

}  // namespace mote
