// A cart that is ready to run, with what tools need to speak of its source.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/verifier.hpp"
#include "formats/pictures/image.hpp"
#include "lang/compiler.hpp"

namespace mote {

struct CartSource {
  std::string path;  // as the user would open it
  std::string text;  // as it was compiled; empty when the source is not at hand
};

struct LoadedCart {
  VerifiedCart cart;
  std::string name;                 // how messages name the cart as a whole
  std::string save_name;            // its id, and its map's if that was swapped
  std::vector<CartSource> sources;  // one for each of Program::files, or none
  std::vector<TestBlock> tests;
  std::optional<Image> label;
  std::vector<std::string> inputs;  // the files that it was made from
  std::string map_name;  // how messages name the map; empty for one that came inside a bundled or packed cart
  AssetNames asset_names;
  std::optional<SymbolMap> symbol_map;  // for a cart that is watched, and has its source
};

}  // namespace mote
