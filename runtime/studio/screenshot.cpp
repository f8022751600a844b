#include "studio/screenshot.hpp"

#include <fmt/core.h>

#include "core/scanout.hpp"
#include "media/files.hpp"
#include "media/png_chunks.hpp"
#include "media/png_writer.hpp"

namespace mote {
namespace {

constexpr size_t end_chunk_size = 12;

// The chunks that close a screenshot: a comment with the hash of all before it, and the end. Their size is fixed.
Bytes closing_chunks(ByteView opening) {
  Bytes chunks;
  append_png_chunk(chunks, "tEXt",
                   as_bytes(fmt::format("Comment{}Mote screenshot {:016x}", '\0', hash_bytes(opening))));
  append_png_chunk(chunks, "IEND", {});
  return chunks;
}

}  // namespace

Bytes take_screenshot(const Cart& cart, const Machine& machine) {
  Bytes png = encode_png(scan_out(cart, machine));
  png.resize(png.size() - end_chunk_size);
  const Bytes closing = closing_chunks(png);
  png.insert(png.end(), closing.begin(), closing.end());
  return png;
}

bool is_screenshot(ByteView file) {
  const size_t opening_size = file.size() - std::min(file.size(), closing_chunks({}).size());
  return as_text(file.subspan(opening_size)) == as_text(closing_chunks(file.first(opening_size)));
}

}  // namespace mote
