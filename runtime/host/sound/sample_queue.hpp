// Carries sound from one thread that makes it to one that plays it, with no lock and no allocation.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <span>

namespace mote {

class SampleQueue {
 public:
  static constexpr size_t capacity = 1U << 14;  // a power of two, so that the counters may wrap

  // For the maker. What does not fit is dropped.
  void push(std::span<const int16_t> samples) {
    size_t written = written_.load(std::memory_order_relaxed);
    for (const int16_t sample : samples.first(std::min(samples.size(), capacity - size()))) {
      ring_[written++ % capacity] = sample;
    }
    written_.store(written, std::memory_order_release);
  }

  [[nodiscard]] size_t size() const {
    return written_.load(std::memory_order_acquire) - read_.load(std::memory_order_acquire);
  }

  // For the player, who must stay within `size`.
  [[nodiscard]] int16_t peek(size_t index) const {
    return ring_[(read_.load(std::memory_order_relaxed) + index) % capacity];
  }
  void drop(size_t count) { read_.store(read_.load(std::memory_order_relaxed) + count, std::memory_order_release); }

 private:
  static_assert(std::atomic<size_t>::is_always_lock_free);

  std::array<int16_t, capacity> ring_{};
  std::atomic<size_t> written_ = 0;
  std::atomic<size_t> read_ = 0;
};

}  // namespace mote
