#include "formats/pictures/png_stamp.hpp"

#include <fmt/format.h>

#include "formats/bytes.hpp"
#include "formats/pictures/png_chunks.hpp"

namespace mote {
namespace {

constexpr size_t end_chunk_size = 12;

// The comment and the end of the file. Their size depends on `kind` alone.
Bytes closing_chunks(ByteView opening, std::string_view kind) {
  Bytes chunks;
  append_png_chunk(chunks, "tEXt", as_bytes(fmt::format("Comment{}Mote {} {:016x}", '\0', kind, hash_bytes(opening))));
  append_png_chunk(chunks, "IEND", {});
  return chunks;
}

}  // namespace

Bytes stamp_png(Bytes png, std::string_view kind) {
  png.resize(png.size() - end_chunk_size);
  const Bytes closing = closing_chunks(png, kind);
  png.insert(png.end(), closing.begin(), closing.end());
  return png;
}

bool has_stamp(ByteView file, std::string_view kind) {
  const size_t opening_size = file.size() - std::min(file.size(), closing_chunks({}, kind).size());
  return as_text(file.subspan(opening_size)) == as_text(closing_chunks(file.first(opening_size), kind));
}

}  // namespace mote
