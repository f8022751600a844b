// Carts made from a few lines of source, and the refusals that loading gives.
#pragma once

#include "support/temporary_folder.hpp"
#include "tools/loading/cart_loader.hpp"

namespace mote {

inline LoadedCart cart_from_source(std::string_view source, EngineChoice engine = EngineChoice::fastest) {
  TemporaryFolder folder;
  LoadedCart loaded = load_cart({.cart = folder.write("game.mote", source), .engine = engine});
  for (CartSource& file : loaded.sources) {
    file.path.erase(0, file.path.rfind('/') + 1);
  }
  return loaded;
}

// The first diagnostic that `action` throws, rendered.
std::string first_refusal(const auto& action) {
  try {
    action();
  } catch (const Refusal& refusal) {
    return render(refusal.diagnostics.at(0));
  }
  return "accepted";
}

}  // namespace mote
