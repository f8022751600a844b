// The checker's rules for what arrays, lists, slices and strings can do. A buffer is a list of bytes.
#include <algorithm>
#include <array>

#include "lang/check/checker.hpp"

namespace mote::lang {
namespace {

// Every collection has the first.
constexpr auto methods = std::to_array<Method>({
    {"len", ": int", "How many items it has."},
    {"full", ": bool", "Whether it has as many items as it can hold."},
    {"push", "(item)", "Adds at the end, and gives the new item's place. A fault when full.", 1},
    {"try_push", "(item) -> bool", "Adds at the end if there is room, and says whether it did.", 1},
    {"pop", "()", "Takes out the last item and gives it. A fault when empty.", 0},
    {"insert", "(index: int, item)", "Puts an item at that index, and moves the later ones up.", 2},
    {"remove", "(index: int)", "Takes out that item, and moves the later ones down.", 1},
    {"clear", "()", "Takes out every item.", 0},
});

bool grows(const Type& type) { return type.is(Type::Kind::list) || type.is(Type::Kind::buffer); }

const Method* find_method(std::string_view name) {
  const auto* found =
      std::find_if(methods.begin(), methods.end(), [&](const Method& method) { return method.name == name; });
  return found == methods.end() ? nullptr : found;
}

}  // namespace

std::span<const Method> methods_of(const Type& type) {
  return std::span(methods).first(grows(type) ? methods.size() : type.item != nullptr ? 1 : 0);
}

const Node* Checker::property(const Node* collection, Word name, Span span) {
  const Type& type = *collection->type;
  if (name.text == "len") {
    return build_.sequence({}, build_.length(collection, span));
  }
  if (name.text == "full" && grows(type)) {
    return build_.compare(Relation::at_least, build_.length(collection, span), build_.integer(type.length, span));
  }
  sources_.fail(name.span, fmt::format("`{}` has no `{}` to read", type.name, name.text),
                grows(type) ? "it has `len` and `full`, and can `push(x)`, `try_push(x)`, `pop()`, `insert(i, x)`, "
                              "`remove(i)` and `clear()`"
                            : "it has `len`; only a list or a string buffer grows and shrinks");
}

const Node* Checker::fault_if(const Node* condition, const Node* message) {
  return build_.statement(Node::Kind::branch, {condition, build_.fault(message, message->span)}, message->span);
}

// Null when the call is not one of a list's methods.
const Node* Checker::method(const Expression& call, const Node* list) {
  const Method* method = find_method(call.first->word.text);
  if (method == nullptr || !method->arguments || !grows(*list->type)) {
    return nullptr;
  }
  note_member(call.first->word, *list->type);
  count_arguments(call, *method->arguments, *method->arguments);
  const Span span = call.span;
  const std::string_view name = method->name;
  Nodes steps;
  list = build_.copy(build_.hold_place(changeable(list, *call.first->first), steps), call.first->first->span);
  const Node* count = build_.length(list, span);
  const auto position = [&] { return build_.hold(convert(*call.items[0].value, types_.integer), steps); };
  const auto item = [&] {
    const Expression& last = *call.items.back().value;
    return build_.hold(lasting(convert(last, list->type->item), last.span), steps);
  };
  if (name == "push") {
    const Node* added = insert(list, nullptr, item(), steps);
    return build_.pointee(build_.sequence(steps, build_.address(added)), added->type, added->traits);
  }
  if (name == "try_push") {
    Nodes pushing;
    insert(list, nullptr, item(), pushing);
    const Node* pushed = build_.sequence(pushing, build_.constant(types_.boolean, 1, span));
    const Node* room = build_.negation(property(list, {"full"}, span));
    return build_.sequence(steps, build_.make({Node::Kind::both, types_.boolean, span}, {room, pushed}));
  }
  if (name == "pop") {
    const Node* position_of_last = build_.hold(build_.plus(count, -1), steps);
    steps.push_back(fault_if(build_.compare(Relation::less, position_of_last, build_.integer(0, span)),
                             build_.text(fmt::format("`{}` is empty", quoted(list->span)), span)));
    const Node* last = build_.hold(build_.counted_item(list, position_of_last, span), steps);
    steps.push_back(build_.statement(Node::Kind::assign, {count, position_of_last}, span));
    return build_.sequence(steps, last);
  }
  if (name == "insert") {
    const Node* at = position();
    insert(list, at, item(), steps);
  } else if (name == "remove") {
    remove_item(list, position(), steps);
  } else {
    steps.push_back(build_.statement(Node::Kind::assign, {count, build_.integer(0, span)}, span));
  }
  return build_.statement(Node::Kind::block, steps, span);
}

// With no `position`, at the end. Gives the place of the new item.
const Node* Checker::insert(const Node* list, const Node* position, const Node* item, Nodes& steps) {
  const Span span = list->span;
  const Node* count = build_.length(list, span);
  const std::string full = fmt::format("`{}` is full: it holds {}", quoted(span), list->type->length);
  const Node* before = build_.hold(count, steps);
  steps.push_back(fault_if(build_.compare(Relation::at_least, before, build_.integer(list->type->length, span)),
                           build_.text(full, span)));
  if (position != nullptr) {
    steps.push_back(build_.checked(position, build_.plus(before, 1), span));
    steps.push_back(move_tail(list, position, 1));
  }
  steps.push_back(build_.statement(Node::Kind::assign, {count, build_.plus(before, 1)}, span));
  const Node* place = position != nullptr ? build_.item(list, position, span) : build_.counted_item(list, before, span);
  steps.push_back(build_.statement(Node::Kind::assign, {place, item}, span));
  return place;
}

void Checker::remove_item(const Node* list, const Node* position, Nodes& steps) {
  const Node* count = build_.length(list, position->span);
  steps.push_back(build_.checked(position, count, position->span));
  steps.push_back(move_tail(list, build_.plus(position, 1), -1));
  steps.push_back(build_.increase(count, -1));
}

// Moves the items from `from` to the end by that many places.
const Node* Checker::move_tail(const Node* list, const Node* from, int32_t by) {
  const Span span = from->span;
  const Node* count = calculate("-", build_.length(list, span), from, span);
  const Node* size = calculate("*", count, build_.integer(list->type->item->size, span), span);
  return build_.system("copy_bytes", {item_address(list, build_.plus(from, by)), item_address(list, from), size},
                       types_.nothing, span);
}

// With no check of `position`, which may be one past the end.
const Node* Checker::item_address(const Node* collection, const Node* position) {
  const Type& type = *collection->type;
  const Span span = position->span;
  const Node* start = nullptr;
  if (type.is(Type::Kind::slice)) {
    start = build_.pointee(collection, types_.integer, {});
  } else {
    start = type.is_aggregate() ? build_.address(collection) : collection;
    start = build_.plus(start, type.is(Type::Kind::array) ? 0 : count_size);
  }
  return calculate("+", start, calculate("*", position, build_.integer(type.item->size, span), span), span);
}

// `items[a..b]` is a slice of them; `text[a..b]` is a copy.
const Node* Checker::portion(const Node* collection, const Expression& range) {
  const Type& type = *collection->type;
  const Span span = range.span;
  Nodes steps;
  collection = type.is_aggregate() ? build_.hold_place(collection, steps) : build_.hold(collection, steps);
  const Node* low = build_.hold(convert(*range.first, types_.integer), steps);
  const Node* high = build_.hold(convert(*range.second, types_.integer), steps);
  const Node* length = build_.length(collection, span);
  const Node* outside =
      build_.make({Node::Kind::either, types_.boolean, span},
                  {build_.compare(Relation::less, low, build_.integer(0, span)),
                   build_.compare(Relation::greater, low, high), build_.compare(Relation::greater, high, length)});
  const auto words = [&](std::string_view text) { return Piece{build_.text(text, span)}; };
  steps.push_back(fault_if(
      outside,
      join({words("the range "), {low}, words(".."), {high}, words(" does not fit: the length is "), {length}}, span)));
  const Node* start = item_address(collection, low);
  const Node* count = calculate("-", high, low, span);
  if (!type.is_text()) {
    const bool writable =
        type.is_aggregate() ? collection->traits.writable && !collection->traits.fleeting : type.writable;
    Node* slice = build_.copy(make_slice(types_.slice(type.item, writable), start, count), span);
    slice->traits.fleeting = true;
    return build_.sequence(std::move(steps), slice);
  }
  uint32_t capacity = type.length;
  if (type.is(Type::Kind::str)) {
    capacity = std::max(text_allowance, length->is_known() ? static_cast<uint32_t>(length->value) : 0);
    steps.push_back(fault_past_allowance(count, capacity, span));
  }
  const Node* buffer = build_.hold(build_.zero(types_.buffer(capacity), span), steps);
  const Node* size = build_.length(buffer, span);
  steps.push_back(build_.statement(Node::Kind::assign, {size, count}, span));
  steps.push_back(
      build_.system("copy_bytes", {item_address(buffer, build_.integer(0, span)), start, size}, types_.nothing, span));
  return build_.sequence(std::move(steps), buffer);
}

}  // namespace mote::lang
