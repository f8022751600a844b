#include "jit/x86_64/bounds.hpp"

#include <algorithm>

namespace mote::jit {

Bounds::Greatest Bounds::of(uint8_t index) const {
  const auto found = std::find_if(known_.begin(), known_.end(), [&](Bound bound) { return bound.index == index; });
  return found == known_.end() ? std::nullopt : Greatest(found->most);
}

void Bounds::learn(uint8_t index, Greatest most) {
  std::erase_if(known_, [&](Bound bound) { return bound.index == index; });
  if (most && *most <= INT32_MAX) {
    known_.push_back({index, static_cast<uint32_t>(*most)});
  }
}

Bounds::Greatest Bounds::of_operand(const Instruction& i, size_t position) const {
  switch (describe(i.op).operand(position)) {
    case 'B': return of(i.b);
    case 'C': return of(i.c);
    default: return i.immediate >= 0 ? Greatest(i.immediate) : std::nullopt;
  }
}

Bounds::Greatest Bounds::of_address(const Program& program, const Instruction& i) const {
  const Greatest base = is_based(i.op) ? of(i.b) : 0;
  if (!base || !is_indexed(i.op)) {
    return base ? Greatest(*base + static_cast<uint32_t>(i.immediate)) : std::nullopt;
  }
  const ArrayLayout& array = program.arrays[i.immediate];
  const uint64_t last = std::min<uint64_t>(of(index_register(i)).value_or(UINT32_MAX), std::max(array.length, 1U) - 1);
  return *base + array.offset + last * array.stride;
}

// An opcode that is not named here gives no bound, which is always safe.
Bounds::Greatest Bounds::of_arithmetic(const Instruction& i) const {
  const Greatest left = of_operand(i, 1);
  const Greatest right = of_operand(i, 2);
  const bool both = left && right;
  switch (i.op) {
    case "move"_op:
    case "set"_op: return left;
    case "add"_op:
    case "add.i"_op: return both ? Greatest(*left + *right) : std::nullopt;
    case "mul"_op:
    case "mul.i"_op: return both ? Greatest(*left * *right) : std::nullopt;
    case "div.i"_op: return both && *right > 0 ? Greatest(*left / *right) : std::nullopt;
    case "mod"_op:
    case "mod.i"_op: return right > 0 ? Greatest(*right - 1) : std::nullopt;
    case "shl.i"_op: return left ? Greatest(*left << (i.immediate & 31)) : std::nullopt;
    case "shr.i"_op: return left ? Greatest(*left >> (i.immediate & 31)) : std::nullopt;
    case "and"_op:
    case "and.i"_op: return both ? std::min(left, right) : std::max(left, right);
    case "min"_op:
    case "min.i"_op: return std::min(left, right);
    case "max"_op:
    case "max.i"_op: return both ? std::max(left, right) : left || right ? Greatest(INT32_MAX) : std::nullopt;
    default: return std::nullopt;
  }
}

void Bounds::pass(const Program& program, const Function& function, const Instruction& i) {
  const Opcode& row = describe(i.op);
  if (is_indexed(i.op)) {
    narrow(index_register(i), uint64_t{program.arrays[i.immediate].length} - 1);
  } else if (row.effect == Effect::check) {
    narrow(i.a, of_operand(i, 1).value_or(INT32_MAX) - 1);
  }
  if (row.effect == Effect::compute) {
    learn(i.a, of_arithmetic(i));
  } else if (row.effect == Effect::item) {
    learn(i.a, of_address(program, i));
  } else if (row.effect == Effect::frame && function.frame_size <= program.ram_size) {
    learn(i.a, uint64_t{program.ram_size} - function.frame_size + static_cast<uint32_t>(i.immediate));
  } else if (writes_a(row.effect)) {
    learn(i.a, row.effect == Effect::load && row.width == 1 ? Greatest(UINT8_MAX) : std::nullopt);
  }
}

void Bounds::join(const Bounds& other) {
  std::erase_if(known_, [&](Bound bound) { return !other.of(bound.index); });
  for (Bound& bound : known_) {
    bound.most = std::max(bound.most, static_cast<uint32_t>(other.of(bound.index).value_or(0)));
  }
}

// A counter that only the last instruction changes comes back below its limit, and cannot have wrapped on the way.
void Bounds::enter_loop(std::span<const Instruction> loop, bool has_one_way_back) {
  Registers written;
  for (const Instruction& i : loop.first(loop.size() - 1)) {
    written[i.a] = written[i.a] || writes_a(describe(i.op).effect);
  }
  std::erase_if(known_, [&](Bound bound) { return written[bound.index]; });
  if (const Instruction& last = loop.back(); describe(last.op).effect == Effect::loop) {
    const Greatest first = of(last.a);
    learn(last.a, std::nullopt);
    if (first && *first < INT32_MAX && has_one_way_back) {
      learn(last.a, std::max(*first + 1, of_operand(last, 1).value_or(INT32_MAX)) - 1);
    }
  }
}

}  // namespace mote::jit
