// System calls that the compiler makes to move large values and to build strings.
#include <algorithm>
#include <array>
#include <cstring>
#include <string>

#include "core/diagnostic.hpp"
#include "core/number_text.hpp"
#include "core/system_call.hpp"

namespace mote {
namespace {

constexpr uint32_t bytes_per_cycle = 16;

void copy_bytes(Context& context, int32_t to, int32_t from, uint32_t size) {
  uint8_t* target = context.memory(to, size);
  const uint8_t* source = context.memory(from, size);
  if (!context.stopped()) {
    std::memmove(target, source, size);
    context.charge(size / bytes_per_cycle);
  }
}

void zero_bytes(Context& context, int32_t to, uint32_t size) {
  if (uint8_t* target = context.memory(to, size)) {
    std::memset(target, 0, size);
    context.charge(size / bytes_per_cycle);
  }
}

// `text` may lie inside the buffer.
void append_text(Context& context, int32_t buffer, uint32_t capacity, std::string_view text) {
  if (uint8_t* target = context.memory(buffer, uint64_t{count_size} + capacity)) {
    const uint32_t start = std::min(peek<uint32_t>(target), capacity);
    const auto size = static_cast<uint32_t>(first_bytes(text, capacity - start).size());
    std::memmove(target + count_size + start, text.data(), size);
    poke(target, start + size);
  }
}

void append_int(Context& context, int32_t buffer, uint32_t capacity, int32_t value, int32_t digits) {
  append_text(context, buffer, capacity, int_text(value, digits));
}

void append_fix(Context& context, int32_t buffer, uint32_t capacity, int32_t value, int32_t decimals) {
  append_text(context, buffer, capacity, fix_text(value, decimals));
}

int32_t compare_text(Context& /*context*/, std::string_view a, std::string_view b) {
  return std::clamp(a.compare(b), -1, 1);
}

int32_t start_of_character(Context& /*context*/, std::string_view text, uint32_t position) {
  return static_cast<int32_t>(character_start(text, position));
}

constexpr std::array calls{
    system_call<copy_bytes>("private fn copy_bytes(to: int, from: int, size: int)", 4,
                            "Copies bytes, which may overlap, at 16 a cycle."),
    system_call<zero_bytes>("private fn zero_bytes(to: int, size: int)", 4, "Sets bytes to 0, at 16 a cycle."),
    system_call<append_text>("private fn append_text(buffer: int, capacity: int, text: str)", 4,
                             "Adds as many of the characters of `text` to a buffer as fit."),
    system_call<append_int>("private fn append_int(buffer: int, capacity: int, value: int, digits: int)", 20,
                            "Adds a whole number to a buffer, with leading zeros up to `digits`."),
    system_call<append_fix>("private fn append_fix(buffer: int, capacity: int, value: fix, decimals: int)", 40,
                            "Adds a fix to a buffer; with `decimals` of -1, in its shortest form."),
    system_call<compare_text>("private fn compare_text(a: str, b: str) -> int", 4,
                              "-1, 0 or 1, as `a` sorts before, with or after `b`."),
    system_call<start_of_character>("private fn character_start(text: str, position: int) -> int", 2,
                                    "Where the character starts that holds the byte at `position`."),
};

}  // namespace

Device memory_device() { return {.title = "Memory and strings", .calls = calls}; }

}  // namespace mote
