#include "lang/lower/lists.hpp"

#include "lang/lower/loops.hpp"
#include "lang/lower/numbers.hpp"
#include "lang/lower/texts.hpp"

namespace mote::lang {

const Node* Lists::count_of(const Node* collection) {
  const Type& type = *collection->type;
  return type.is(Type::Kind::array) ? build_.integer(type.length, collection->span)
                                    : build_.length(collection, collection->span);
}

const Node* Lists::is_full(const Node* list, Span span) {
  return build_.compare(Relation::at_least, build_.length(list, span), build_.integer(list->type->length, span));
}

const Node* Lists::insert_item(const Node* list, std::string_view name, const Node* position, const Node* item,
                               Nodes& steps) {
  const Span span = list->span;
  const Node* count = build_.length(list, span);
  const std::string full = fmt::format("`{}` is full: it holds {}", name, list->type->length);
  const Node* before = build_.hold(count, steps);
  steps.push_back(build_.fault_if(build_.compare(Relation::at_least, before, build_.integer(list->type->length, span)),
                                  build_.text(full, span)));
  if (position != nullptr) {
    steps.push_back(build_.checked(position, build_.plus(before, 1), span));
    steps.push_back(move_tail(list, position, 1));
  }
  steps.push_back(build_.assign(count, build_.plus(before, 1), span));
  const Node* place = position != nullptr ? build_.item(list, position, span) : build_.counted_item(list, before, span);
  steps.push_back(build_.assign(place, item, span));
  return place;
}

const Node* Lists::try_push(const Node* list, const Node* item, Span span) {
  Nodes steps;
  const Node* count = build_.length(list, span);
  const Node* before = build_.hold(count, steps);
  steps.push_back(build_.assign(count, build_.plus(before, 1), span));
  steps.push_back(build_.assign(build_.counted_item(list, before, span), item, span));
  return build_.logical(Node::Kind::both, build_.negation(is_full(list, span)),
                        build_.sequence(steps, build_.truth(true, span)));
}

const Node* Lists::pop_item(const Node* list, std::string_view name, Span span, Nodes& steps) {
  const Node* count = build_.length(list, span);
  const Node* position = build_.hold(build_.plus(count, -1), steps);
  steps.push_back(build_.fault_if(build_.compare(Relation::less, position, build_.integer(0, span)),
                                  build_.text(fmt::format("`{}` is empty", name), span)));
  if (list->type->is_text()) {
    position =
        build_.hold(build_.system("character_start", {texts_.text_of(list), position}, types_.integer, span), steps);
  }
  const Node* last = build_.hold(build_.counted_item(list, position, span), steps);
  steps.push_back(build_.assign(count, position, span));
  return last;
}

void Lists::remove_item(const Node* list, const Node* position, Nodes& steps) {
  const Node* count = build_.length(list, position->span);
  steps.push_back(build_.checked(position, count, position->span));
  steps.push_back(move_tail(list, build_.plus(position, 1), -1));
  steps.push_back(build_.increase(count, -1));
}

// Moves the items from `from` to the end by that many places.
const Node* Lists::move_tail(const Node* list, const Node* from, int32_t by) {
  const Span span = from->span;
  const Node* count = numbers_.calculate(operations::subtract, build_.length(list, span), from, span);
  const Node* size =
      numbers_.calculate(operations::multiply, count, build_.integer(list->type->item->size, span), span);
  return build_.system("copy_bytes", {item_address(list, build_.plus(from, by)), item_address(list, from), size},
                       types_.nothing, span);
}

const Node* Lists::item_address(const Node* collection, const Node* position) {
  const Type& type = *collection->type;
  const Span span = position->span;
  const Node* start = nullptr;
  if (type.is(Type::Kind::slice)) {
    start = build_.pointee(collection, types_.integer, {});
  } else {
    start = type.is_aggregate() ? build_.address(collection) : collection;
    start = build_.plus(start, type.is(Type::Kind::array) ? 0 : count_size);
  }
  return numbers_.calculate(
      operations::add, start,
      numbers_.calculate(operations::multiply, position, build_.integer(type.item->size, span), span), span);
}

const Node* Lists::portion(const Node* collection, const Node* low, const Node* high, Span span) {
  const Type& type = *collection->type;
  Nodes steps;
  collection = type.is_aggregate() ? build_.hold_place(collection, steps) : build_.hold(collection, steps);
  const Node* length = build_.length(collection, span);
  low = low != nullptr ? build_.hold(low, steps) : build_.integer(0, span);
  high = build_.hold(high != nullptr ? high : length, steps);
  const Node* outside =
      build_.make({Node::Kind::either, types_.boolean, span},
                  {build_.compare(Relation::less, low, build_.integer(0, span)),
                   build_.compare(Relation::greater, low, high), build_.compare(Relation::greater, high, length)});
  const auto words = [&](std::string_view text) { return Piece{build_.text(text, span)}; };
  steps.push_back(build_.fault_if(
      outside,
      texts_.join({words("the range "), {low}, words(".."), {high}, words(" does not fit: the length is "), {length}},
                  span)));
  if (type.is_text()) {
    const Node* copy = texts_.copy_of_range(collection, low, high, span, steps);
    return build_.sequence(std::move(steps), copy);
  }
  const bool writable =
      type.is_aggregate() ? collection->traits.writable && !collection->traits.fleeting : type.writable;
  const Node* count = numbers_.calculate(operations::subtract, high, low, span);
  Node* slice = build_.copy(make_slice(types_.slice(type.item, writable), item_address(collection, low), count), span);
  slice->traits = {.fleeting = true, .items_last = items_last(*collection)};
  return build_.sequence(std::move(steps), slice);
}

const Node* Lists::slice_of(const Node* collection, const Type* type, Span span) {
  const Type& from = *collection->type;
  if (collection->is(Node::Kind::data) && from.is(Type::Kind::array)) {
    const uint32_t items = image_.address_of(collection->bytes, span) + static_cast<uint32_t>(collection->value);
    return make_slice(type, build_.integer(items, span), build_.integer(from.length, span));
  }
  Nodes steps;
  const Node* slice = nullptr;
  if (from.is(Type::Kind::slice)) {
    slice = build_.convert(collection, type);
  } else {
    const Node* held = from.is_aggregate() ? build_.hold_place(collection, steps) : build_.hold(collection, steps);
    slice = make_slice(type, item_address(held, build_.integer(0, span)), build_.length(held, span));
  }
  Node* marked = build_.copy(slice, slice->span);
  marked->traits.items_last = items_last(*collection);
  return build_.sequence(steps, marked);
}

// A slice whose start and count are both known needs no room in the frame, and so it lasts.
const Node* Lists::make_slice(const Type* type, const Node* start, const Node* count) {
  const Node* header =
      build_.compose(types_.array(types_.integer, 2),
                     {build_.part(0, start, types_.integer), build_.part(4, count, types_.integer)}, start->span);
  if (header->is_known()) {
    return build_.constant(type, static_cast<int32_t>(image_.intern(*header->bytes, start->span)), start->span);
  }
  return build_.view(header, type);
}

const Node* Lists::compose_items(const Type* type, const Nodes& items, Span span) {
  Nodes parts;
  uint32_t offset = 0;
  if (type->is(Type::Kind::list)) {
    parts.push_back(build_.part(0, build_.integer(std::ssize(items), span), types_.integer));
    offset = count_size;
  }
  for (const Node* item : items) {
    parts.push_back(build_.part(offset, item, type->item));
    offset += type->item->size;
  }
  return build_.compose(type, parts, span);
}

const Node* Lists::repeated(const Type* type, const Node* item, Span span) {
  if (item->is_known()) {
    const uint32_t size = type->item->size;
    build_.count_constants(size, span);
    const Bytes piece = Builder::bytes_of(*item, type->item);
    Bytes bytes(type->size);
    for (auto place = bytes.begin(); place != bytes.end(); place += size) {
      std::copy(piece.begin(), piece.end(), place);
    }
    return build_.data(type, std::move(bytes), span);
  }
  Nodes steps;
  item = build_.hold(item, steps);
  const Node* array = build_.hold(build_.zero(type, span), steps);
  loops_.for_each_index(array, steps, [&](const Node* counter, const Node* /*loop*/, Nodes& body) {
    body.push_back(build_.assign(build_.item(array, counter, span), item, span));
  });
  return build_.sequence(steps, build_.local(array->local, span, item->traits));
}

}  // namespace mote::lang
