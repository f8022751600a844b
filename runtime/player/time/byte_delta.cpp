#include "player/time/byte_delta.hpp"

namespace mote {
namespace {

// Each is followed by its bytes.
struct ChangedStretch {
  uint32_t start;
  uint32_t size;
};

constexpr size_t delta_grain = 16;
constexpr size_t delta_stride = 512;  // most of RAM stands still, and is passed over in steps of this

template <size_t size>
bool same_at(ByteView a, ByteView b, size_t at) {
  return at + size <= a.size() ? std::memcmp(&a[at], &b[at], size) == 0
                               : std::memcmp(&a[at], &b[at], a.size() - at) == 0;
}

std::vector<ChangedStretch> find_changes(ByteView before, ByteView after) {
  std::vector<ChangedStretch> stretches;
  for (size_t at = 0; at < after.size();) {
    if (at % delta_stride == 0 && same_at<delta_stride>(before, after, at)) {
      at += delta_stride;
      continue;
    }
    const size_t start = at;
    while (at < after.size() && !same_at<delta_grain>(before, after, at)) {
      at += delta_grain;
    }
    if (at == start) {
      at += delta_grain;
    } else {
      stretches.push_back({static_cast<uint32_t>(start), static_cast<uint32_t>(std::min(at, after.size()) - start)});
    }
  }
  return stretches;
}

}  // namespace

Bytes catch_up(Bytes& reference, ByteView target) {
  const std::vector<ChangedStretch> stretches = find_changes(reference, target);
  size_t size = 0;
  for (const ChangedStretch& stretch : stretches) {
    size += sizeof stretch + stretch.size;
  }
  Bytes delta(size);
  uint8_t* end = delta.data();
  for (const ChangedStretch& stretch : stretches) {
    poke(end, stretch);
    end = std::copy_n(&target[stretch.start], stretch.size, end + sizeof stretch);
  }
  apply_delta(delta, reference);
  return delta;
}

void apply_delta(ByteView delta, Bytes& bytes) {
  while (!delta.empty()) {
    const auto stretch = peek<ChangedStretch>(delta.data());
    std::copy_n(delta.data() + sizeof stretch, stretch.size, &bytes[stretch.start]);
    delta = delta.subspan(sizeof stretch + stretch.size);
  }
}

}  // namespace mote
