// Holds the compiler to its limit on memory by counting what it really allocates. The count is in the program's own
// `operator new`, which sees every container and string, even in the types that the compiler shares with the core.
#include <fmt/format.h>
#include <malloc.h>

#include <cstdlib>
#include <new>
#include <utility>

#include "lang/source.hpp"

namespace mote::lang {
namespace {

struct MemoryLimitReached : std::bad_alloc {};

// The bytes that this thread's compilation may still take, or null when it has none under way.
constinit thread_local int64_t* metered_room = nullptr;

struct Metering {
  int64_t* outer_room;
  ~Metering() { metered_room = outer_room; }
};

// `operator delete` is not always told a size, so the heap is asked. It keeps a word of its own with each block.
int64_t size_of_block(void* block) { return static_cast<int64_t>(malloc_usable_size(block) + sizeof(size_t)); }

}  // namespace

void Sources::within_memory_limit(const std::function<void()>& step) {
  if (!out_of_memory_) {
    try {
      const Metering metering{std::exchange(metered_room, &memory_left_)};
      step();
    } catch (const MemoryLimitReached&) {
      out_of_memory_ = true;
    }
  }
  if (out_of_memory_) {
    refuse(place_,
           fmt::format("the cart is too large: working on it takes more than {} MiB", max_compiler_memory >> 20));
  }
}

}  // namespace mote::lang

// These two stay out of line, or GCC would take the `free` of what `new` gave for a mistake.
[[gnu::noinline]] void* operator new(size_t size) {
  int64_t* room = mote::lang::metered_room;
  if (room != nullptr && std::cmp_greater(size, *room)) {
    throw mote::lang::MemoryLimitReached();
  }
  void* block = std::malloc(size > 0 ? size : 1);
  if (block == nullptr) {
    throw std::bad_alloc();
  }
  if (room != nullptr) {
    *room -= mote::lang::size_of_block(block);
  }
  return block;
}

[[gnu::noinline]] void operator delete(void* block) noexcept {
  if (int64_t* room = mote::lang::metered_room; room != nullptr && block != nullptr) {
    *room += mote::lang::size_of_block(block);
  }
  std::free(block);
}

// The standard library would forward these two by itself, but a sanitizer's own versions do not.
void operator delete(void* block, size_t /*size*/) noexcept { operator delete(block); }

void* operator new(size_t size, const std::nothrow_t& /*tag*/) noexcept try {
  return operator new(size);
} catch (const std::bad_alloc&) {
  return nullptr;
}
