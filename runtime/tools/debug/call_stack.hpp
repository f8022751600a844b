// The calls that are under way, as the source shows them: inlined calls are there, and the task scheduler is not.
#pragma once

#include <optional>
#include <vector>

#include "core/interpreter.hpp"
#include "lang/debug/debug_info.hpp"
#include "tools/debug/value.hpp"

namespace mote {

struct LocalValue {
  const lang::Variable* variable = nullptr;
  std::optional<uint32_t> address;
  std::optional<int32_t> bits;  // of a register or a constant; neither this nor `address` for a table, or when lost

  // Whether the byte at that address is the local's own, and not something that it refers to.
  [[nodiscard]] bool owns(uint32_t byte) const;
  // It may point into this object.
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
  uint32_t hook = 0;             // where the function that the console called starts
};

struct CallStack {
  Strand strand;
  std::vector<StackFrame> frames;  // the innermost first
};

// A place in the code that the CPU has come to.
struct Whereabouts {
  uint32_t instruction = 0;
  // One that is about to start there. Without it, the place is in the middle of whatever the instruction belongs to.
  const DebugInfo::Statement* statement = nullptr;
  bool has_run = false;  // the instruction is behind the CPU
};

Strand strand_of(const DebugInfo& info, const CpuView& cpu, const Whereabouts& where);
CallStack running_stack(const DebugInfo& info, const CpuView& cpu, const Whereabouts& where);
// The first free byte of the stack in RAM.
uint32_t stack_top_of(const CpuView& cpu);

// One for each task that is waiting, in the order of their slots.
std::vector<CallStack> waiting_stacks(const DebugInfo& info, ByteView ram);

}  // namespace mote
