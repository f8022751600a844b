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

  // For the maker. What does not fit is dropped. `forecast` is a guess at the next samples, and no longer than they
  // will be. They take its place, so it is heard only if they are late, and it guards against that without delaying
  // them.
  void push(std::span<const int16_t> samples, std::span<const int16_t> forecast = {}) {
    size_t end = written_.load(std::memory_order_relaxed) - forecast_size_;
    const size_t limit = read_.load(std::memory_order_acquire) + capacity;
    for (const std::span<const int16_t> part : {samples, forecast}) {
      forecast_size_ = std::min(part.size(), limit - end);
      for (const int16_t sample : part.first(forecast_size_)) {
        ring_[end++ % capacity].store(sample, std::memory_order_relaxed);
      }
    }
    written_.store(end, std::memory_order_release);
  }

  [[nodiscard]] size_t size() const {
    return written_.load(std::memory_order_acquire) - read_.load(std::memory_order_acquire);
  }

  // For the player, who must stay within `size`.
  [[nodiscard]] int16_t peek(size_t index) const {
    return ring_[(read_.load(std::memory_order_relaxed) + index) % capacity].load(std::memory_order_relaxed);
  }
  void drop(size_t count) { read_.store(read_.load(std::memory_order_relaxed) + count, std::memory_order_release); }

 private:
  static_assert(std::atomic<size_t>::is_always_lock_free);

  std::array<std::atomic<int16_t>, capacity> ring_{};  // a forecast may be read while it is replaced
  size_t forecast_size_ = 0;                           // the maker's own
  std::atomic<size_t> written_ = 0;
  std::atomic<size_t> read_ = 0;
};

}  // namespace mote
