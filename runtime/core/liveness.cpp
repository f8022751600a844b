#include "core/liveness.hpp"

#include <numeric>

#include "core/system_call.hpp"

namespace mote {

uint32_t Callees::arguments(const Instruction& instruction) const {
  const auto index = static_cast<uint32_t>(instruction.immediate);
  switch (instruction.op) {
    case "call"_op: return program.functions[index].parameters;
    case "call.r"_op: return index;
    case "sys"_op: return static_cast<uint32_t>(system_calls[index]->argument_count);
    default: return 0;
  }
}

Registers registers_read(const Callees& callees, const Instruction& instruction) {
  const Effect effect = describe(instruction.op).effect;
  Registers read;
  if (effect == Effect::call || effect == Effect::system) {
    read = register_run(instruction.a, callees.arguments(instruction));
  } else if (has_operand(instruction.op, 'A') && (!writes_a(effect) || effect == Effect::loop)) {
    read[instruction.a] = true;
  }
  if (has_operand(instruction.op, 'B')) {
    read[instruction.b] = true;
  }
  if (has_operand(instruction.op, 'C')) {
    read[instruction.c] = true;
  }
  return read;
}

// Each set only grows, so an instruction is looked at again at most once for each register.
Liveness::Liveness(const Callees& callees, const Function& function)
    : code_(std::span(callees.program.code).subspan(function.start, function.length)), before_(function.length) {
  // The jumps to each instruction, as linked lists.
  constexpr int32_t none = -1;
  std::vector<int32_t> first_jump(code_.size(), none);
  std::vector<int32_t> next_jump(code_.size(), none);
  std::vector<int32_t> waiting(code_.size());
  std::iota(waiting.begin(), waiting.end(), 0);
  for (const int32_t position : waiting) {
    if (jumps(code_[position].op)) {
      next_jump[position] = std::exchange(first_jump[position + 1 + jump_of(code_[position])], position);
    }
  }
  std::vector<bool> is_waiting(code_.size(), true);
  const auto revisit = [&](int32_t position) {
    if (!is_waiting[position]) {
      is_waiting[position] = true;
      waiting.push_back(position);
    }
  };
  while (!waiting.empty()) {
    const int32_t position = waiting.back();
    waiting.pop_back();
    is_waiting[position] = false;
    const Instruction& instruction = code_[position];
    Registers live = after(position);
    if (writes_a(describe(instruction.op).effect)) {
      live[instruction.a] = false;
    }
    live |= registers_read(callees, instruction);
    if (live != before_[position]) {
      before_[position] = live;
      if (position > 0) {
        revisit(position - 1);
      }
      for (int32_t jump = first_jump[position]; jump != none; jump = next_jump[jump]) {
        revisit(jump);
      }
    }
  }
}

Registers Liveness::after(size_t position) const {
  const Instruction& instruction = code_[position];
  Registers live = falls_through(describe(instruction.op).effect) ? before_[position + 1] : Registers{};
  if (jumps(instruction.op)) {
    live |= before_[position + 1 + jump_of(instruction)];
  }
  return live;
}

}  // namespace mote
