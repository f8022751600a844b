// Changes to a file's source, as offsets. They can be tried on a copy before an editor is told of them.
#pragma once

#include <string>
#include <vector>

#include "tools/lsp/places.hpp"

namespace mote::lsp {

struct Splice {
  uint32_t start = 0;
  uint32_t end = 0;
  std::string text;

  bool operator==(const Splice&) const = default;
};

// In order, and none overlaps another.
using Splices = std::vector<Splice>;

std::string spliced(std::string_view source, const Splices& splices);
// Where an offset comes to lie. One at the start of replaced text stays at the start of the new text.
uint32_t offset_after(uint32_t offset, const Splices& splices);
std::vector<Edit> as_edits(const lang::Sources& sources, uint32_t file, const Splices& splices);

}  // namespace mote::lsp
