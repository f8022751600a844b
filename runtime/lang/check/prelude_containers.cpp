// The part of the prelude that lays out optionals, pools and tables, and that works on the last two.
#include "lang/check/prelude.hpp"

namespace mote::lang {

std::string_view prelude_containers() {
  return R"(
private struct Optional[T] { some: bool, value: T }

// A save or a reload carries only the first field of a pool or a table, and leaves the others at zero. They are then
// worked out again, so that a change to the capacity or to the type of the keys does no harm.

// Names one item of a pool for as long as that item is there.
struct handle[T] { slot: int, generation: int }

// A slot's generation goes up when it is filled and when it is emptied, so it is odd while there is an item.
private struct PoolSlot[T] { generation: int, item: T }

// Up to `N` items that never move, each with a handle.
struct pool[T; N] {
    slots: list[PoolSlot[T]; N]
    counted: int       // how many of the slots `taken` covers
    taken: int
    first_free: int    // no slot before this one is empty
}

private fn pool_len[T; N](self: ref pool[T; N]) -> int {
    while self.counted < self.slots.len {
        self.taken += self.slots[self.counted].generation & 1
        self.counted += 1
    }
    return self.taken
}

private fn pool_add[T; N](self: ref pool[T; N], item: T) -> handle[T] {
    if pool_len(self) == N {
        fail("the pool is full: it holds {N}")
    }
    var at = self.first_free
    while at < self.slots.len && self.slots[at].generation & 1 == 1 {
        at += 1
    }
    if at == self.slots.len {
        self.slots.push({ item })
        self.counted += 1
    } else {
        self.slots[at].item = item
    }
    self.slots[at].generation += 1
    self.taken += 1
    self.first_free = at + 1
    return { slot: at, generation: self.slots[at].generation }
}

private fn pool_try_add[T; N](self: ref pool[T; N], item: T) -> handle[T]? {
    return pool_len(self) < N ? pool_add(self, item) : none
}

private fn pool_holds[T; N](self: ref pool[T; N], named: handle[T]) -> bool {
    return named.slot < self.slots.len && self.slots[named.slot].generation == named.generation
}

private fn pool_get[T; N](self: ref pool[T; N], named: handle[T]) -> ref T? {
    if pool_holds(self, named) {
        return self.slots[named.slot].item
    }
    return none
}

private fn pool_item[T; N](self: ref pool[T; N], named: handle[T]) -> ref T {
    if !pool_holds(self, named) {
        fail("this handle's item is not in the pool; `get` gives `none` for that")
    }
    return self.slots[named.slot].item
}

private fn pool_remove_at[T; N](self: ref pool[T; N], at: int) {
    if self.slots[at].generation & 1 == 1 {
        self.taken = pool_len(self) - 1
        self.slots[at].generation += 1
        self.first_free = min(self.first_free, at)
    }
}

private fn pool_remove[T; N](self: ref pool[T; N], named: handle[T]) -> bool {
    if !pool_holds(self, named) {
        return false
    }
    pool_remove_at(self, named.slot)
    return true
}

private fn pool_clear[T; N](self: ref pool[T; N]) {
    for at in 0..self.slots.len {
        pool_remove_at(self, at)
    }
}

private fn pool_count[T; N](self: ref pool[T; N], passes: fn(T) -> bool) -> int {
    var total = 0
    for item in self {
        total += int(passes(item))
    }
    return total
}

private fn pool_equals[T; N](self: ref pool[T; N], other: ref pool[T; N]) -> bool {
    for at, slot in self.slots {
        if slot.generation & 1 == 1 && (at >= other.slots.len || slot != other.slots[at]) {
            return false
        }
    }
    return pool_len(self) == pool_len(other)
}

private struct TableEntry[K, V] { key: K, value: V }

// Up to `N` values, each found by its key.
struct table[K, V; N] {
    entries: list[TableEntry[K, V]; N]
    indexed: int        // how many of the entries are in the chains
    chains: [int; N]    // for each hash, 1 + the index of the first entry in its chain, or 0
    links: [int; N]     // for each entry, the same for the next one
}

private fn table_link[K, V; N](self: ref table[K, V; N], at: int) {
    ref first = self.chains[hash(self.entries[at].key) % N]
    self.links[at] = first
    first = at + 1
}

private fn table_unlink[K, V; N](self: ref table[K, V; N], at: int) {
    ref first = self.chains[hash(self.entries[at].key) % N]
    if first == at + 1 {
        first = self.links[at]
        return
    }
    var before = first - 1
    while self.links[before] != at + 1 {
        before = self.links[before] - 1
    }
    self.links[before] = self.links[at]
}

private fn table_search[K, V; N](self: ref table[K, V; N], key: K) -> int {
    var at = self.chains[hash(key) % N] - 1
    while at >= 0 && self.entries[at].key != key {
        at = self.links[at] - 1
    }
    return at
}

// Keys that were carried to another type may have become equal, and then the first of them stays.
private fn table_index[K, V; N](self: ref table[K, V; N]) {
    while self.indexed < self.entries.len {
        if table_search(self, self.entries[self.indexed].key) >= 0 {
            self.entries.remove(self.indexed)
        } else {
            table_link(self, self.indexed)
            self.indexed += 1
        }
    }
}

private fn table_len[K, V; N](self: ref table[K, V; N]) -> int {
    table_index(self)
    return self.entries.len
}

private fn table_find[K, V; N](self: ref table[K, V; N], key: K) -> int {
    if self.indexed < self.entries.len {
        table_index(self)
    }
    return table_search(self, key)
}

private fn table_get[K, V; N](self: ref table[K, V; N], key: K) -> ref V? {
    var at = table_find(self, key)
    if at < 0 {
        return none
    }
    return self.entries[at].value
}

private fn table_item[K, V; N](self: ref table[K, V; N], key: K, adds: bool) -> ref V {
    // A key is sought as it would be stored, since a `u8` keeps only the low bits.
    var stored: K = key
    var at = table_find(self, stored)
    if at < 0 {
        if !adds {
            fail("the table has no such key; `get` gives `none` for that")
        }
        if self.entries.full {
            fail("the table is full: it holds {N}")
        }
        at = self.entries.len
        self.entries.push({ key })
        table_link(self, at)
        self.indexed += 1
    }
    return self.entries[at].value
}

// The last entry moves into the gap.
private fn table_remove_at[K, V; N](self: ref table[K, V; N], at: int) {
    var last = self.entries.len - 1
    table_unlink(self, at)
    if at != last {
        table_unlink(self, last)
        self.entries[at] = self.entries[last]
        table_link(self, at)
    }
    self.entries.remove(last)
    self.indexed = last
}

private fn table_remove[K, V; N](self: ref table[K, V; N], key: K) -> bool {
    var at = table_find(self, key)
    if at >= 0 {
        table_remove_at(self, at)
    }
    return at >= 0
}

// These three take text that may be longer than a key can be.
private fn table_get_text[K, V; N](self: ref table[K, V; N], text: str) -> ref V? {
    var key: K = text
    if key.len < text.len {
        return none
    }
    return table_get(self, key)
}

private fn table_remove_text[K, V; N](self: ref table[K, V; N], text: str) -> bool {
    var key: K = text
    return key.len == text.len && table_remove(self, key)
}

private fn table_key_of[K, V; N](text: str) -> K {
    var key: K = text
    if key.len < text.len {
        fail("the key \"{key}...\" is {text.len} bytes long, which is more than the keys of this table hold")
    }
    return key
}

private fn table_clear[K, V; N](self: ref table[K, V; N]) {
    self.entries.clear()
    self.indexed = 0
    self.chains = [0; N]
}

private fn table_equals[K, V; N](self: ref table[K, V; N], other: ref table[K, V; N]) -> bool {
    if table_len(self) != table_len(other) {
        return false
    }
    for entry in self.entries {
        var at = table_search(other, entry.key)
        if at < 0 || other.entries[at].value != entry.value {
            return false
        }
    }
    return true
}
)";
}

}  // namespace mote::lang
