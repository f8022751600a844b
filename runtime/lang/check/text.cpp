// The checker's rules for strings: interpolation, views and buffers.
#include <algorithm>

#include "lang/check/checker.hpp"
#include "lang/syntax/spacing.hpp"

namespace mote::lang {
namespace {

constexpr uint32_t longest_number = 12;  // -32767.99998
constexpr int32_t most_digits = 10;
constexpr int32_t most_decimals = 5;

}  // namespace

bool Checker::can_show(const Type* type) {
  return type->kind != Type::Kind::nothing && (type->kind <= Type::Kind::str || type->is(Type::Kind::buffer));
}

// Reading the code again counts as work on constants, since quotes may lie within quotes.
std::string Checker::quoted(Span code) {
  build_.count_constants(code.end - code.start, code);
  return single_line(sources_, code);
}

const Node* Checker::string_literal(const Expression& expression) {
  std::vector<Piece> pieces;
  for (const Labelled& item : expression.items) {
    const Expression& part = *item.value;
    if (part.kind == Expression::Kind::text) {
      pieces.push_back({build_.text(part.word.text, expression.span)});
      continue;
    }
    const Node* shown = value(*part.first);
    const Type* type = types_.read_as(shown->type);
    if (!can_show(type)) {
      sources_.fail(part.span, fmt::format("a string cannot show `{}`", type->name),
                    type->is(Type::Kind::function) ? "to call it, add `()`" : "show its parts");
    }
    if (part.number > (type == types_.integer ? most_digits : type == types_.fix ? most_decimals : -1)) {
      fail(part.span, "`:` asks for up to {} digits of an int, or up to {} decimals of a fix", most_digits,
           most_decimals);
    }
    pieces.push_back({shown, static_cast<int32_t>(part.number)});
  }
  const bool is_plain = expression.items.size() == 1 && expression.items[0].value->kind == Expression::Kind::text;
  return is_plain ? pieces[0].value : join(pieces, expression.span);
}

const Node* Checker::fault_past_allowance(const Node* size, uint32_t capacity, Span span) {
  const std::string message = fmt::format(
      "a `str` in `{{...}}` or in a range has room for {} bytes, and this one is longer: copy it to a buffer first",
      text_allowance);
  return fault_if(build_.compare(Relation::greater, size, build_.integer(capacity, span)), build_.text(message, span));
}

// Builds the text in a buffer that has room for the longest that each piece can be, and one byte to show an overflow.
const Node* Checker::join(const std::vector<Piece>& pieces, Span span, Overflow overflow) {
  std::vector<Piece> shown;
  uint32_t capacity = 1;
  bool all_known = true;
  bool may_overflow = false;
  for (const Piece piece : pieces) {
    const Node* node = shown.emplace_back(showable(piece, capacity)).value;
    if (capacity > max_ram) {
      fail(span, "this string could be longer than all of RAM, which is 1 MiB");
    }
    may_overflow = may_overflow || (piece.value->type == types_.str && !piece.value->is_known());
    all_known = all_known && node->is_constant() && node->type != types_.fix && piece.digits < 0;
  }
  if (all_known) {
    std::string known;
    for (const auto& [node, digits] : shown) {
      known += node->type == types_.str ? std::string(image_.text_at(node->value)) : std::to_string(node->value);
    }
    return build_.text(known, span);
  }
  Local* local = build_.new_local(types_.buffer(capacity));
  const Node* buffer = build_.local(local, span, {});
  Nodes steps{build_.declare(local, nullptr, span),
              build_.statement(Node::Kind::assign, {build_.length(buffer, span), build_.integer(0, span)}, span)};
  for (const Piece piece : shown) {
    if (piece.value->type != types_.str || !piece.value->is_known() || piece.value->value != 0) {
      steps.push_back(append(buffer, piece));
    }
  }
  if (may_overflow && overflow == Overflow::fault) {
    steps.push_back(fault_past_allowance(build_.length(buffer, span), capacity - 1, span));
  }
  return build_.sequence(std::move(steps), text_of(buffer));
}

// The piece as a number or a `str`. Adds its greatest length to `capacity`.
Checker::Piece Checker::showable(Piece piece, uint32_t& capacity) {
  const Node* node = piece.value;
  const Type& type = *types_.read_as(node->type);
  const Span span = node->span;
  if (type.is_number()) {
    capacity += longest_number;
    return piece;
  }
  if (type.is_text()) {
    const Node* length = build_.length(node, span);
    capacity += length->is_known() ? length->value : type.is(Type::Kind::buffer) ? type.length : text_allowance;
    return {text_of(node)};
  }
  auto& [names, longest] = member_names_[&type];
  if (names == nullptr) {
    Nodes texts;
    for (const std::string_view word : type.is(Type::Kind::boolean) ? std::vector<std::string_view>{"false", "true"}
                                                                    : lay_out(&type, span)->field_names()) {
      texts.push_back(build_.text(word, span));
      longest = std::max(longest, static_cast<uint32_t>(word.size()));
    }
    names = fill(types_.str, texts, nullptr, span);
  }
  capacity += longest;
  return {build_.item(names, node, span)};
}

const Node* Checker::append(const Node* buffer, Piece piece) {
  const Span span = piece.value->span;
  const Type* type = types_.read_as(piece.value->type);
  Nodes arguments{build_.address(buffer), build_.integer(buffer->type->length, span), piece.value};
  if (type->is_number()) {
    arguments.push_back(build_.integer(piece.digits, span));
  }
  const std::string_view call = type == types_.str ? "append_text" : type == types_.fix ? "append_fix" : "append_int";
  return build_.system(call, arguments, types_.nothing, span);
}

// A view of a buffer is fleeting even when the buffer is global, since it would change with the buffer.
const Node* Checker::text_of(const Node* text) {
  if (text->type == types_.str) {
    return text;
  }
  if (text->is(Node::Kind::data)) {
    const auto* start = reinterpret_cast<const char*>(text->bytes->data() + text->value + count_size);
    return build_.text({start, static_cast<size_t>(build_.length(text, text->span)->value)}, text->span);
  }
  return build_.view(text, types_.str);
}

const Node* Checker::to_buffer(const Node* text, const Type* type, Span span) {
  if (text->is_known()) {
    const std::string_view known = image_.text_at(text->value);
    if (known.size() > type->length) {
      fail(span, "this text is {} bytes long, and `{}` holds {}", known.size(), type->name, type->length);
    }
    return build_.data(type, counted_text(known, type->size), span);
  }
  Nodes steps;
  const Node* buffer = build_.hold(build_.zero(type, span), steps);
  steps.push_back(append(buffer, {text}));
  return build_.sequence(std::move(steps), buffer);
}

}  // namespace mote::lang
