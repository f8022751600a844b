// A cart as a page carries it, with all else that the player needs. It is laid out field by field instead of record by
// record, which takes a third off its compressed size. Only the player in the same page reads it, so it has no version.
#pragma once

#include <optional>

#include "core/cart.hpp"
#include "player/storage/save_store.hpp"

namespace mote {

struct PageCart {
  Cart cart;
  SaveName save_name;
  Font console_font;
};

// A place in the source keeps its file and line, and loses its column, which would cost Corefall's page 35 KB.
Bytes to_page_bytes(PageCart page);
std::optional<PageCart> from_page_bytes(ByteView bytes);

}  // namespace mote
