// The calls that are under way, as the source shows them: inlined calls are there, and the task scheduler is not.
#pragma once

#include <optional>
#include <vector>

#include "tools/debug/shadow.hpp"
#include "tools/debug/value.hpp"

namespace mote {

struct LocalValue {
  const lang::Variable* variable = nullptr;
  std::optional<uint32_t> address;  // none for a constant

  // Whether the byte at that address is the local's own, and not something that it refers to.
  [[nodiscard]] bool owns(uint32_t byte) const;
  [[nodiscard]] Value value(ByteView ram) const;
};

struct StackFrame {
  std::string_view function;
  Origin origin;
  std::vector<LocalValue> locals;  // the innermost last, with those that it hides

  // Null when no local has that name.
  [[nodiscard]] const LocalValue* find(std::string_view name) const;
};

// Whose code a step follows: one started task's, or else that of the hooks.
struct Strand {
  std::optional<uint32_t> task;  // its slot
  size_t depth = 0;              // of calls, from 1 in the task or the hook
  uint32_t hook = 0;             // the function that the console called
};

struct CallStack {
  Strand strand;
  std::vector<StackFrame> frames;  // the innermost first
};

Strand strand_of(const DebugInfo& info, const Shadow& shadow);
CallStack running_stack(const DebugInfo& info, const Shadow& shadow);
// The first free byte of the stack in RAM.
uint32_t stack_top_of(const CpuView& cpu);

// One for each task that is waiting, in the order of their slots.
std::vector<CallStack> waiting_stacks(const DebugInfo& info, ByteView ram);

}  // namespace mote
