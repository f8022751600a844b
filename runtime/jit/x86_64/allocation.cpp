#include "jit/x86_64/allocation.hpp"

#include <algorithm>
#include <numeric>

namespace mote::jit {
namespace {

constexpr std::array<x86::Gp, 9> homes{x86::ebx, x86::ebp, x86::ecx,  x86::esi, x86::edi,
                                       x86::r8d, x86::r9d, x86::r10d, x86::r11d};

// How often each instruction is guessed to run: four times more for each loop around it.
std::vector<int64_t> frequencies(std::span<const Instruction> code) {
  std::vector<int64_t> depths(code.size() + 1);
  for (size_t position = 0; position < code.size(); ++position) {
    if (jumps(code[position].op) && jump_of(code[position]) < 0) {
      ++depths[position + 1 + jump_of(code[position])];
      --depths[position + 1];
    }
  }
  std::partial_sum(depths.begin(), depths.end(), depths.begin());
  for (int64_t& depth : depths) {
    depth = int64_t{1} << 2 * std::min<int64_t>(depth, 8);
  }
  return depths;
}

}  // namespace

// The busiest registers choose first, and two may share a home if neither is written while the other is live.
Allocation allocate(std::span<const Instruction> code, const Liveness& liveness) {
  std::array<int64_t, function_registers> gains{};
  std::array<Registers, function_registers> live_at_write{};
  const std::vector<int64_t> frequency = frequencies(code);
  for (size_t position = 0; position < code.size(); ++position) {
    const Instruction& instruction = code[position];
    const Effect effect = describe(instruction.op).effect;
    const Registers live = liveness.after(position);
    if (writes_a(effect)) {
      live_at_write[instruction.a] |= live;
    }
    for (const auto& [letter, index] : {std::pair{'A', instruction.a}, {'B', instruction.b}, {'C', instruction.c}}) {
      gains[index] += has_operand(instruction.op, letter) ? 2 * frequency[position] : 0;
    }
    // What lives across a call is stored before it and loaded after it.
    for (size_t index = 0; (effect == Effect::call || effect == Effect::system) && index < instruction.a; ++index) {
      gains[index] -= live[index] ? frequency[position] * (effect == Effect::call ? 3 : 1) : 0;
    }
  }

  std::vector<size_t> wanted;
  for (size_t index = 0; index < function_registers; ++index) {
    if (gains[index] > 0) {
      wanted.push_back(index);
      live_at_write[index] |= liveness.before(0)[index] ? liveness.before(0) : Registers{};
    }
  }
  std::stable_sort(wanted.begin(), wanted.end(), [&](size_t a, size_t b) { return gains[a] > gains[b]; });

  Allocation allocation;
  for (const size_t index : wanted) {
    const auto* free = std::find_if(homes.begin(), homes.end(), [&](const x86::Gp& home) {
      return std::none_of(wanted.begin(), wanted.end(), [&](size_t other) {
        return allocation[other] == home && (live_at_write[index][other] || live_at_write[other][index]);
      });
    });
    if (free != homes.end()) {
      allocation[index] = *free;
    }
  }
  return allocation;
}

}  // namespace mote::jit
