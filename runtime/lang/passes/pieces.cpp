#include "lang/passes/pieces.hpp"

#include <algorithm>

namespace mote::lang::ir {
namespace {

// Past this, copying a value piece by piece takes longer than it saves.
constexpr size_t most_pieces = 8;

void pad_to(uint32_t end, std::vector<Piece>& pieces) {
  for (uint32_t offset = pieces.back().offset + pieces.back().width; offset < end; offset += pieces.back().width) {
    const uint8_t width = offset % 2 == 0 && end - offset >= 2 ? 2 : 1;
    pieces.push_back({static_cast<int32_t>(offset), width});
  }
}

bool add_pieces(const Type& type, uint32_t offset, std::vector<Piece>& pieces) {
  if (!pieces.empty()) {
    pad_to(offset, pieces);
  }
  if (!type.is_aggregate()) {
    pieces.push_back({static_cast<int32_t>(offset), static_cast<uint8_t>(type.size), &type});
    return true;
  }
  bool splits = type.is(Type::Kind::array) || (type.is(Type::Kind::record) && !type.fields.empty());
  for (uint32_t index = 0; type.is(Type::Kind::array) && index < type.length; ++index) {
    splits = splits && add_pieces(*type.item, offset + index * type.item->size, pieces);
  }
  for (const Field& field : type.fields) {
    splits = splits && add_pieces(*field.type, offset + field.offset, pieces);
  }
  if (splits) {
    pad_to(offset + type.size, pieces);
  }
  return splits;
}

}  // namespace

const std::vector<Piece>& Pieces::of(const Type& type) {
  const auto [entry, is_new] = known_.try_emplace(&type);
  std::vector<Piece>& pieces = entry->second;
  const auto is_number = [](const Piece& piece) { return piece.type != nullptr; };
  if (is_new && (type.size > 4 * most_pieces || !add_pieces(type, 0, pieces) ||
                 static_cast<size_t>(std::count_if(pieces.begin(), pieces.end(), is_number)) > most_pieces)) {
    pieces.clear();
  }
  return pieces;
}

uint32_t Pieces::find(const Type& type, int32_t offset, uint8_t width) {
  if (!type.is_aggregate()) {
    return offset == 0 && width == type.size ? 0 : UINT32_MAX;
  }
  const std::vector<Piece>& pieces = of(type);
  const auto found = std::find_if(pieces.begin(), pieces.end(),
                                  [&](const Piece& piece) { return piece.offset == offset && piece.width == width; });
  return found == pieces.end() ? UINT32_MAX : static_cast<uint32_t>(found - pieces.begin());
}

}  // namespace mote::lang::ir
