// For builds without the JIT.
#include "jit/jit.hpp"

namespace mote {

std::shared_ptr<const Engine> make_jit(const VerifiedCart& /*cart*/) { return nullptr; }

}  // namespace mote
