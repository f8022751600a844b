// The part of the prelude that works on any array, list or slice.
#include "lang/check/prelude.hpp"

namespace mote::lang {

std::string_view prelude_lists() {
  return R"(
// Puts numbers, text or the members of an enum in order, with the least first.
fn sort[T](items: ref [T]) {
    sort_by(items, fn(item) => item)
}

// Orders the items by their keys, with the least or `false` first. Those with equal keys keep their order.
fn sort_by[T, K](items: ref [T], key: fn(T) -> K) {
    if items.len <= SHORT_RUN {
        insertion_sort(items, key)
        return
    }
    var middle = items.len / 2
    sort_by(items[..middle], key)
    sort_by(items[middle..], key)
    merge_runs(items, middle, key)
}

private const SHORT_RUN = 8

private fn insertion_sort[T, K](items: ref [T], key: fn(T) -> K) {
    for next in 1..items.len {
        var item = items[next]
        var rank = key(item)
        var at = next
        while at > 0 && rank < key(items[at - 1]) {
            items[at] = items[at - 1]
            at -= 1
        }
        items[at] = item
    }
}

// A slice has no room to spare, so this merges in place. It halves the longer run, finds where that cut falls in the
// other, and swaps the two parts between the cuts. That leaves two shorter merges.
private fn merge_runs[T, K](items: ref [T], middle: int, key: fn(T) -> K) {
    if middle == 0 || middle == items.len || key(items[middle - 1]) <= key(items[middle]) {
        return
    }
    if items.len <= SHORT_RUN {
        insertion_sort(items, key)
        return
    }
    var left = middle / 2
    var right = (middle + items.len) / 2
    if middle * 2 >= items.len {
        right = middle + count_before(items[middle..], key(items[left]), false, key)
    } else {
        left = count_before(items[..middle], key(items[right]), true, key)
    }
    var joint = left + right - middle
    reverse(items[left..middle])
    reverse(items[middle..right])
    reverse(items[left..right])
    merge_runs(items[..joint], left, key)
    merge_runs(items[joint..], right - joint, key)
}

private fn count_before[T, K](sorted: [T], rank: K, with_equals: bool, key: fn(T) -> K) -> int {
    var low = 0
    var high = sorted.len
    while low < high {
        var middle = (low + high) / 2
        var found = key(sorted[middle])
        if with_equals ? found <= rank : found < rank {
            low = middle + 1
        } else {
            high = middle
        }
    }
    return low
}

private fn swap_items[T](a: ref T, b: ref T) {
    var first = a
    a = b
    b = first
}

// Turns the items around, so that the last comes first.
fn reverse[T](items: ref [T]) {
    for index in 0..items.len / 2 {
        swap_items(items[index], items[items.len - 1 - index])
    }
}

// Puts the items in a random order.
fn shuffle[T](items: ref [T]) {
    for last in items.len - 1..0 step -1 {
        swap_items(items[last], items[random(last + 1)])
    }
}

// One of the items, at random. A fault when there are none.
fn pick[T](items: [T]) -> T {
    if items.len == 0 {
        fail("there is nothing to pick from")
    }
    return items[random(items.len)]
}

// How many of the items pass the test. A pool has `count` too.
fn count[T](items: [T], passes: fn(T) -> bool) -> int {
    var total = 0
    for item in items {
        total += int(passes(item))
    }
    return total
}

// The index of the first item that equals `sought`, or `none`.
fn index_of[T, S = T](items: [T], sought: S) -> int? {
    for index, item in items {
        if item == sought {
            return index
        }
    }
    return none
}

private fn is_in[T, S = T](sought: S, items: [T]) -> bool {
    return index_of(items, sought) != none
}
)";
}

}  // namespace mote::lang
