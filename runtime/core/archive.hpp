// Values to bytes and back, the same on every platform. A struct lists its members once, for both directions:
//   static void transfer(auto& archive, auto& self) { archive(self.x, self.y); }
// The order of that list is a stored format: changing it needs a new format version.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

namespace mote {

static_assert(std::endian::native == std::endian::little, "RAM and archives are little-endian");

using Bytes = std::vector<uint8_t>;
using ByteView = std::span<const uint8_t>;

template <class T>
concept Number = (std::is_integral_v<T> || std::is_enum_v<T>)&&!std::is_same_v<T, bool>;
template <class T>
concept Sequence = requires(T items) {
  items.data();
  items.size();
};
template <class T>
concept Growable = Sequence<T> && requires(T items) {
  items.resize(0);
};

class ArchiveWriter {
 public:
  void operator()(const auto&... values) { (write(values), ...); }
  Bytes take() { return std::move(bytes_); }

 private:
  template <class T>
  void write(const T& value) {
    if constexpr (Number<T> || std::is_same_v<T, bool>) {
      append(&value, sizeof value);
    } else if constexpr (Sequence<T>) {
      if constexpr (Growable<T>) {
        write(static_cast<uint32_t>(value.size()));
      }
      if constexpr (Number<typename T::value_type>) {
        append(value.data(), value.size() * sizeof(typename T::value_type));
      } else {
        for (const auto& item : value) {
          write(item);
        }
      }
    } else {
      T::transfer(*this, value);
    }
  }

  void append(const void* source, size_t size) {
    const size_t end = bytes_.size();
    bytes_.resize(end + size);
    std::copy_n(static_cast<const uint8_t*>(source), size, bytes_.data() + end);
  }

  Bytes bytes_;
};

// Safe on any bytes: it allocates in step with what it has read, and nests only so deep.
class ArchiveReader {
 public:
  explicit ArchiveReader(ByteView bytes) : rest_(bytes) {}
  void operator()(auto&... values) { (read(values), ...); }
  // Whether every value was there, with no byte left over.
  [[nodiscard]] bool complete() const { return intact_ && rest_.empty(); }

 private:
  static constexpr int max_depth = 100;

  template <class T>
  void read(T& value) {
    if constexpr (std::is_same_v<T, bool>) {
      uint8_t byte = 0;
      read(byte);
      value = byte != 0;
    } else if constexpr (Number<T>) {
      take(&value, sizeof value);
    } else if constexpr (Growable<T>) {
      read_growable(value);
    } else if constexpr (Sequence<T>) {
      for (auto& item : value) {
        read(item);
      }
    } else {
      intact_ = intact_ && depth_ < max_depth;
      if (intact_) {
        ++depth_;
        T::transfer(*this, value);
        --depth_;
      }
    }
  }

  template <class T>
  void read_growable(T& items) {
    using Item = typename T::value_type;
    uint32_t count = 0;
    read(count);
    items.clear();
    if constexpr (Number<Item>) {
      intact_ = intact_ && count <= rest_.size() / sizeof(Item);
      items.resize(intact_ ? count : 0);
      take(items.data(), items.size() * sizeof(Item));
    } else {
      for (; count > 0 && intact_; --count) {
        read(items.emplace_back());
      }
    }
  }

  void take(void* target, size_t size) {
    intact_ = intact_ && size <= rest_.size();
    if (intact_) {
      std::copy_n(rest_.data(), size, static_cast<uint8_t*>(target));
      rest_ = rest_.subspan(size);
    }
  }

  ByteView rest_;
  bool intact_ = true;
  int depth_ = 0;
};

Bytes to_bytes(const auto& value) {
  ArchiveWriter writer;
  writer(value);
  return writer.take();
}

template <class T>
std::optional<T> from_bytes(ByteView bytes) {
  ArchiveReader reader(bytes);
  std::optional<T> value{std::in_place};
  reader(*value);
  if (!reader.complete()) {
    value.reset();
  }
  return value;
}

// FNV-1a. It tells values apart; it is no defence against forgery. `hash` may be that of the bytes before these.
inline uint64_t hash_bytes(ByteView bytes, uint64_t hash = 0xCBF29CE484222325) {
  for (const uint8_t byte : bytes) {
    hash = (hash ^ byte) * 0x100000001B3;
  }
  return hash;
}

// Reads and writes a value at any alignment.
template <class T>
T peek(const uint8_t* source) {
  T value;
  std::memcpy(&value, source, sizeof value);
  return value;
}

template <class T>
void poke(uint8_t* target, T value) {
  std::memcpy(target, &value, sizeof value);
}

}  // namespace mote
