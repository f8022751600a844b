// Holds a tree's nodes, which never move and all end together. A deque would do, but it asks the allocator for every
// few nodes, which takes a fifth of the compiler's time.
#pragma once

#include <algorithm>
#include <vector>

namespace mote::lang {

template <class T>
class Pool {
 public:
  T* add(T&& item) {
    if (chunks_.empty() || chunks_.back().size() == chunks_.back().capacity()) {
      const size_t capacity = chunks_.empty() ? 16 : std::min<size_t>(2 * chunks_.back().size(), 1024);
      chunks_.emplace_back().reserve(capacity);
    }
    return &chunks_.back().emplace_back(std::move(item));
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
  std::vector<std::vector<T>> chunks_;
};

}  // namespace mote::lang
