#include "lang/lower/lowering.hpp"

namespace mote::lang {

Lowerer::Lowerer(Lowering& lowering)
    : sources_(lowering.sources),
      image_(lowering.image),
      types_(lowering.types),
      build_(lowering.build),
      prelude_(lowering.prelude),
      numbers_(lowering.numbers),
      loops_(lowering.loops),
      lists_(lowering.lists),
      texts_(lowering.texts),
      optionals_(lowering.optionals),
      equality_(lowering.equality) {}

}  // namespace mote::lang
