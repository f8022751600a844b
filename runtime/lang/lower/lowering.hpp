// Owns the parts of lowering, and the types and nodes that they make.
#pragma once

#include "lang/lower/equality.hpp"
#include "lang/lower/lists.hpp"
#include "lang/lower/loops.hpp"
#include "lang/lower/numbers.hpp"
#include "lang/lower/optionals.hpp"
#include "lang/lower/texts.hpp"

namespace mote::lang {

struct Lowering {
  Sources& sources;
  Image& image;
  PreludeCalls& prelude;
  Types types{};
  Builder build{sources, types, image};
  Numbers numbers{*this};
  Loops loops{*this};
  Lists lists{*this};
  Texts texts{*this};
  Optionals optionals{*this};
  Equality equality{*this};
};

}  // namespace mote::lang
