#include "lang/lower/texts.hpp"

#include <algorithm>

#include "lang/lower/lists.hpp"
#include "lang/lower/numbers.hpp"
#include "lang/lower/optionals.hpp"

namespace mote::lang {

namespace {

constexpr uint32_t longest_number = 12;  // -32767.99998
constexpr uint32_t longest_character = 4;
// The room for a `str` in one `{...}` or one range, since its length is not known while compiling.
constexpr uint32_t text_allowance = 512;

}  // namespace

bool Texts::can_show(const Type* type) {
  return type->is_text() || type->members() != nullptr ||
         (type->kind != Type::Kind::nothing && type->kind < Type::Kind::str);
}

const Node* Texts::fault_past_allowance(const Node* size, uint32_t capacity, Span span) {
  const std::string message = fmt::format(
      "a `str` in `{{...}}` or in a range has room for {} bytes, and this one is longer: copy it to a buffer first",
      text_allowance);
  return build_.fault_if(build_.compare(Relation::greater, size, build_.integer(capacity, span)),
                         build_.text(message, span));
}

const Node* Texts::join(const std::vector<Piece>& pieces, Span span, Overflow overflow) {
  std::vector<Piece> shown;
  uint32_t capacity = longest_character;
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
    steps.push_back(fault_past_allowance(build_.length(buffer, span), capacity - longest_character, span));
  }
  return build_.sequence(std::move(steps), text_of(buffer));
}

// The piece as a number or a `str`. Adds its greatest length to `capacity`.
Piece Texts::showable(Piece piece, uint32_t& capacity) {
  const Node* node = optionals_.member_of(piece.value);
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
    for (const std::string_view word :
         type.is(Type::Kind::boolean) ? std::vector<std::string_view>{"false", "true"} : type.field_names()) {
      texts.push_back(build_.text(word, span));
      longest = std::max(longest, static_cast<uint32_t>(word.size()));
    }
    names = lists_.compose_items(types_.array(types_.str, static_cast<uint32_t>(texts.size())), texts, span);
  }
  capacity += longest;
  return {build_.item(names, node, span)};
}

const Node* Texts::append(const Node* buffer, Piece piece) {
  const Span span = piece.value->span;
  const Type* type = types_.read_as(piece.value->type);
  Nodes arguments{build_.address(buffer), build_.integer(buffer->type->length, span), piece.value};
  if (type->is_number()) {
    arguments.push_back(build_.integer(piece.digits, span));
  }
  const std::string_view call = type == types_.str ? "append_text" : type == types_.fix ? "append_fix" : "append_int";
  return build_.system(call, arguments, types_.nothing, span);
}

const Node* Texts::extend(const Node* buffer, const Node* text, Span span) {
  if (!has_effects(*text)) {
    return append(buffer, {text});
  }
  Nodes steps;
  buffer = build_.hold_place(buffer, steps);
  const Node* before = build_.hold(buffer, steps);
  steps.push_back(append(before, {text}));
  steps.push_back(build_.assign(buffer, before, span));
  return build_.block(steps, span);
}

const Node* Texts::text_of(const Node* text) {
  if (text->type == types_.str) {
    return text;
  }
  if (text->is(Node::Kind::data)) {
    const auto* start = reinterpret_cast<const char*>(text->bytes->data() + text->value + count_size);
    return build_.text({start, static_cast<size_t>(build_.length(text, text->span)->value)}, text->span);
  }
  return build_.view(text, types_.str);
}

const Node* Texts::to_buffer(const Node* text, const Type* type, Span span) {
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

const Node* Texts::in_own_buffer(const Node* text) {
  if (text->type != types_.str) {
    return text;
  }
  if (!text->is_known()) {
    return lists_.portion(text, nullptr, nullptr, text->span);
  }
  constexpr uint32_t grain = 32;  // so that literals of many lengths share a type
  const auto size = static_cast<uint32_t>(image_.text_at(text->value).size());
  return to_buffer(text, types_.buffer((size / grain + 1) * grain), text->span);
}

const Node* Texts::copy_of_range(const Node* text, const Node* low, const Node* high, Span span, Nodes& steps) {
  for (const Node** end : {&low, &high}) {
    if (!(*end)->is_constant() || (*end)->value != 0) {
      *end = build_.hold(build_.system("character_start", {text_of(text), *end}, types_.integer, span), steps);
    }
  }
  const Node* count = numbers_.calculate(operations::subtract, high, low, span);
  uint32_t capacity = text->type->length;
  if (text->type == types_.str) {
    const Node* length = build_.length(text, span);
    capacity = std::max(text_allowance, length->is_known() ? static_cast<uint32_t>(length->value) : 0);
    steps.push_back(fault_past_allowance(count, capacity, span));
  }
  const Node* buffer = build_.hold(build_.zero(types_.buffer(capacity), span), steps);
  const Node* size = build_.length(buffer, span);
  steps.push_back(build_.assign(size, count, span));
  steps.push_back(build_.system(
      "copy_bytes", {lists_.item_address(buffer, build_.integer(0, span)), lists_.item_address(text, low), size},
      types_.nothing, span));
  return buffer;
}

const Node* Texts::compare_texts(Relation relation, const Node* left, const Node* right, Span span) {
  Nodes steps;
  if (left->type != types_.str && left->traits.changeable && has_effects(*right)) {
    left = build_.hold(left, steps);
  }
  const Node* order = build_.system("compare_text", {text_of(left), text_of(right)}, types_.integer, span);
  return build_.sequence(steps, build_.compare(relation, order, build_.integer(0, span)));
}

}  // namespace mote::lang
