// A cart that is ready to run, with what tools need to speak of its source.
#pragma once

#include <string>
#include <vector>

#include "core/verifier.hpp"
#include "lang/compiler.hpp"

namespace mote {

struct CartSource {
  std::string path;  // as the user would open it
  std::string text;  // as it was compiled; empty for a packed cart
};

struct LoadedCart {
  VerifiedCart cart;
  std::string name;                 // how messages name the cart as a whole
  std::vector<CartSource> sources;  // one for each of Program::files, or none
  std::vector<TestBlock> tests;
  std::vector<std::string> inputs;  // every file on disk that it was made from
};

}  // namespace mote
