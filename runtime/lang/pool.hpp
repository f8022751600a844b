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

 private:
  std::vector<std::vector<T>> chunks_;
};

}  // namespace mote::lang
