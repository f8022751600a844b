// What each name in an analysis refers to, in a form that can be compared with another analysis of the same cart.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "tools/lsp/analysis.hpp"
#include "tools/lsp/splice.hpp"

namespace mote::lsp {

// By the file's name in its cart.
using CartSplices = std::map<std::string, Splices>;

// Where something is declared; or, for what is built in, its name.
struct Meaning {
  std::string file_or_name;
  std::optional<lang::Span> span;  // with no file's number, which differs between analyses

  static Meaning of(const lang::Sources& sources, const lang::Referent& referent);
  bool operator==(const Meaning&) const = default;
};

// The first name of `before` that means something else in `after`, which is the same cart with those splices.
std::optional<lang::Span> first_changed_meaning(const Analysis& before, const Analysis& after,
                                                const CartSplices& splices);

}  // namespace mote::lsp
