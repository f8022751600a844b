#include "tools/lsp/splice.hpp"

namespace mote::lsp {

std::string spliced(std::string_view source, const Splices& splices) {
  std::string result;
  uint32_t done = 0;
  for (const Splice& splice : splices) {
    result.append(source.substr(done, splice.start - done)).append(splice.text);
    done = splice.end;
  }
  return result.append(source.substr(done));
}

uint32_t offset_after(uint32_t offset, const Splices& splices) {
  size_t moved = offset;
  for (auto splice = splices.begin(); splice != splices.end() && splice->end <= offset; ++splice) {
    moved = moved + splice->text.size() - (splice->end - splice->start);
  }
  return moved;
}

std::vector<Edit> as_edits(const lang::Sources& sources, uint32_t file, const Splices& splices) {
  std::vector<Edit> edits;
  for (const Splice& splice : splices) {
    edits.push_back({range_of(sources, {file, splice.start, splice.end}), splice.text});
  }
  return edits;
}

}  // namespace mote::lsp
