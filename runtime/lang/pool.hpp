// Holds a tree's nodes, which never move and all end together. A deque would do, but it asks the allocator for every
// few nodes, which takes a fifth of the compiler's time.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

namespace mote::lang {

template <class T>
class Pool {
 public:
  T* add(T&& item) { return &chunk_with_room(1).emplace_back(std::move(item)); }

  // Copies of the items, side by side.
  std::span<T> add_all(const std::vector<T>& items) {
    std::vector<T>& chunk = chunk_with_room(items.size());
    chunk.insert(chunk.end(), items.begin(), items.end());
    return std::span(chunk).last(items.size());
  }

  // In the order in which they were added.
  [[nodiscard]] std::vector<const T*> all() const {
    std::vector<const T*> items;
    for (const std::vector<T>& chunk : chunks_) {
      for (const T& item : chunk) {
        items.push_back(&item);
      }
    }
    return items;
  }

  // The first that passes the test, or null.
  [[nodiscard]] const T* find(const auto& test) const {
    for (const T* item : all()) {
      if (test(*item)) {
        return item;
      }
    }
    return nullptr;
  }

 private:
  std::vector<T>& chunk_with_room(size_t count) {
    if (chunks_.empty() || chunks_.back().capacity() - chunks_.back().size() < count) {
      const size_t usual = chunks_.empty() ? 16 : std::min<size_t>(2 * chunks_.back().capacity(), 1024);
      chunks_.emplace_back().reserve(std::max(usual, count));
    }
    return chunks_.back();
  }

  std::vector<std::vector<T>> chunks_;
};

}  // namespace mote::lang
