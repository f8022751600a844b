// Arrays, lists and slices, spelled out as counts and addresses. A buffer is a list of bytes. Every `list` that these
// methods take is a place that is settled.
#pragma once

#include "lang/lower/lowerer.hpp"

namespace mote::lang {

class Lists : Lowerer {
 public:
  using Lowerer::Lowerer;

  // The length of a collection that is settled.
  const Node* count_of(const Node* collection);
  const Node* is_full(const Node* list, Span span);
  // With no `position`, at the end. Gives the place of the new item. `name` is what a fault calls the list.
  const Node* insert_item(const Node* list, std::string_view name, const Node* position, const Node* item,
                          Nodes& steps);
  const Node* try_push(const Node* list, const Node* item, Span span);
  const Node* pop_item(const Node* list, std::string_view name, Span span, Nodes& steps);
  void remove_item(const Node* list, const Node* position, Nodes& steps);
  // With no check of `position`, which may be one past the end.
  const Node* item_address(const Node* collection, const Node* position);
  // `items[low..high]` is a slice of them; `text[low..high]` is a copy. Either end may be null.
  const Node* portion(const Node* collection, const Node* low, const Node* high, Span span);
  // All of a collection, as a slice of that type.
  const Node* slice_of(const Node* collection, const Type* type, Span span);
  // An array or a list of those items.
  const Node* compose_items(const Type* type, const Nodes& items, Span span);
  // An array whose every item is a copy of one.
  const Node* repeated(const Type* type, const Node* item, Span span);

 private:
  const Node* move_tail(const Node* list, const Node* from, int32_t by);
  const Node* make_slice(const Type* type, const Node* start, const Node* count);
};

}  // namespace mote::lang
