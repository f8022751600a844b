// Strings: joining their pieces, and going between views and buffers. Text is never cut inside a character.
#pragma once

#include <unordered_map>

#include "lang/lower/lowerer.hpp"

namespace mote::lang {

// A value in a string, with the digits that `{x:3}` asks for.
struct Piece {
  const Node* value = nullptr;
  int32_t digits = -1;
};

// What becomes of a `str` that is longer than the room that is kept for one.
enum class Overflow : uint8_t { fault, cut };

class Texts : Lowerer {
 public:
  using Lowerer::Lowerer;

  static bool can_show(const Type* type);
  // Builds the text in a buffer that has room for the longest that each piece can be, and a character to show an
  // overflow.
  const Node* join(const std::vector<Piece>& pieces, Span span, Overflow overflow = Overflow::fault);
  // `buffer += text`. The buffer is read before the text is worked out, as a number would be.
  const Node* extend(const Node* buffer, const Node* text, Span span);
  // A view of a buffer is fleeting even when the buffer is global, since it would change with the buffer.
  const Node* text_of(const Node* text);
  const Node* to_buffer(const Node* text, const Type* type, Span span);
  // The text in a buffer that is sure to have room for it.
  const Node* in_own_buffer(const Node* text);
  // The ends are held and have been checked. One that lies inside a character moves back to the start of that
  // character.
  const Node* copy_of_range(const Node* text, const Node* low, const Node* high, Span span, Nodes& steps);
  const Node* compare_texts(Relation relation, const Node* left, const Node* right, Span span);

 private:
  const Node* fault_past_allowance(const Node* size, uint32_t capacity, Span span);
  Piece showable(Piece piece, uint32_t& capacity);
  const Node* append(const Node* buffer, Piece piece);

  std::unordered_map<const Type*, std::pair<const Node*, uint32_t>> member_names_;  // a table, and its longest
};

}  // namespace mote::lang
