// A cart: everything about a game that does not change while it runs.
#pragma once

#include <string>
#include <vector>

#include "core/graphics.hpp"
#include "core/map.hpp"
#include "core/program.hpp"
#include "core/sound.hpp"

namespace mote {

struct Cart {
  std::string id;  // names the cart's saves
  std::string title;
  Program program;
  std::vector<Palette> palettes{Palette{}};  // every bank starts as the first
  Sheet sheet;
  Font font;
  Legend legend;
  Map map;
  std::vector<Sound> sounds;

  static void transfer(auto& archive, auto& self) {
    archive(self.id, self.title, self.program, self.palettes, self.sheet, self.font, self.legend, self.map,
            self.sounds);
  }
};

// The names that a cart's files give to its assets. They become constants in its code.
struct AssetNames {
  struct SheetStart {
    std::string name;
    int32_t first_tile = 0;
  };

  std::vector<std::string> palettes{"main"};  // `Palette`, in the order of Cart::palettes
  std::vector<SheetStart> sheets;             // `Sheet`
  std::vector<std::string> cells{"empty"};    // `Cell`, in the order of the legend
  std::vector<std::string> sounds;            // `Sound`, which is `none` and then these, in the order of Cart::sounds
};

}  // namespace mote
