// Pools and tables. The prelude has their layout and their code; this checks what is passed to it, and gives the places
// of items the traits of the pool or table that they are in.
#pragma once

#include <unordered_map>

#include "lang/check/rules.hpp"

namespace mote::lang {

class Containers : Rules {
 public:
  using Rules::Rules;

  // What a round of a loop sees: a handle or a key, and the place of the item.
  struct Entry {
    const Node* key = nullptr;
    const Node* item = nullptr;
  };

  const Node* container_property(const Node* container, std::string_view name, Span span);
  const Node* container_method(std::string_view name, const Expression& call, const Node* container);
  const Node* container_has(const Node* container, const Expression& key, Span span);
  // `pool[handle]` or `table[key]`
  const Node* container_item(const Node* container, const Expression& key, Span span);
  [[nodiscard]] bool is_table_item(const Node* place) const;
  // The place is about to be changed, so each `table[key]` on the way to it adds its key if that is missing.
  void add_keys_of(const Node* place);
  // The same item of a table, where the table and the key are worked out in `steps`.
  const Node* with_key_held(const Node* place, Nodes& steps);
  // The list that a loop goes through, in a container that is settled.
  const Node* entries_of(const Node* container, Nodes& steps);
  // `entry` is item `position` of that list. For a pool, `body` passes over a slot that is empty.
  Containers::Entry open_entry(const Type& container, const Node* entry, const Node* position, const Node* loop,
                               Nodes& body);
  // Makes the loop come back to a position if a round has removed the key there, since another has moved in.
  void revisit_gaps(const Node* entries, const Node* position, Node& loop, Nodes& steps, Nodes& body);
  const Node* remove_entry(const Node* container, const Node* position);

 private:
  // What `table[key]` passes to the prelude. `adds` is a constant that turns true once the item is found to be changed.
  struct Lookup {
    const Node* table = nullptr;
    const Node* key = nullptr;
    Node* adds = nullptr;
  };

  const Node* call_on(const Node* container, std::string_view name, Nodes passed, Span span);
  const Node* sought_key(const Type& container, const Expression& key, Span span);
  const Node* look_up(const Node* container, std::string_view name, const Node* sought, Span span);
  const Type* key_type(const Type& container, Span span);
  const Node* place_at(const Node* container, const Node* address);

  std::unordered_map<const Node*, Lookup> lookups_;  // by the item's place
};

}  // namespace mote::lang
