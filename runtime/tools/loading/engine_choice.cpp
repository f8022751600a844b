#include "tools/loading/engine_choice.hpp"

#include "core/diagnostic.hpp"
#include "jit/jit.hpp"

namespace mote {

void choose_engine(VerifiedCart& cart, EngineChoice choice) {
  if (choice == EngineChoice::interpreter) {
    return;
  }
  if (auto jit = make_jit(cart)) {
    cart.use_engine(std::move(jit));
  } else if (choice == EngineChoice::jit) {
    throw Refusal{
        {{.message = "the JIT cannot run here: it needs a build with asmjit, and an x86-64 processor with BMI2",
          .hint = "leave out `--engine`"}}};
  }
}

}  // namespace mote
