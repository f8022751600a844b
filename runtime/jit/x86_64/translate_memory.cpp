// The translator's rules for RAM.
#include <algorithm>
#include <bit>

#include "jit/x86_64/translator.hpp"

namespace mote::jit {

void Translator::check(const Instruction& i) {
  const x86::Gp index = in_register(place(i.a), x86::eax);
  Operand length = asmjit::imm(std::max(i.immediate, 0));
  if (i.op == "check"_op && bounds_.of(i.b)) {
    length = in_register(place(i.b), x86::edx);
  } else if (i.op == "check"_op) {
    length = x86::edx;
    move(x86::edx, place(i.b));
    emit_.sar(x86::edx, 31);
    emit_.emit(x86::Inst::kIdAndn, x86::edx, x86::edx, place(i.b));
  }
  emit_.emit(x86::Inst::kIdCmp, index, length);
  emit_.jae(exit(Trap::Kind::index, index, length));
}

// The address that the instruction names, after checking its index, as a sum that may wrap. It may use eax and edx.
x86::Mem Translator::locate(const Instruction& i) {
  x86::Mem sum = is_based(i.op) ? x86::ptr(in_register(place(i.b), x86::edx).r64(), i.immediate) : x86::Mem();
  if (!is_indexed(i.op)) {
    sum.setOffsetLo32(i.immediate);
    return sum;
  }
  const ArrayLayout& array = program_.arrays[i.immediate];
  const asmjit::Imm length = asmjit::imm(static_cast<int32_t>(array.length));
  const x86::Gp index = in_register(place(index_register(i)), x86::eax);
  if (bounds_.of(index_register(i)).value_or(UINT32_MAX) >= array.length) {
    emit_.cmp(index, length);
    emit_.jae(exit(Trap::Kind::index, index, length));
  }
  if (std::has_single_bit(array.stride) && array.stride <= 8) {
    sum.setIndex(index.r64(), std::countr_zero(array.stride));
  } else {
    emit_.imul(x86::eax, index, static_cast<int32_t>(array.stride));
    sum.setIndex(x86::rax);
  }
  sum.setOffsetLo32(static_cast<int32_t>(array.offset));
  return sum;
}

void Translator::access(const Instruction& i) {
  const Opcode& row = describe(i.op);
  const std::optional<uint64_t> most = bounds_.of_address(program_, i);
  const x86::Mem sum = locate(i);
  if (row.effect == Effect::item) {
    emit_.lea(destination(i.a), sum);
    return move(place(i.a), destination(i.a));
  }
  const bool is_safe = !is_based(i.op) || (most && *most <= program_.ram_size - row.width);
  x86::Mem memory = sum;
  if (!is_based(i.op)) {
    memory.setBase(ram_register);
  } else if (is_safe && !sum.hasIndex() && sum.baseId() != x86::rdx.id()) {
    memory.setIndex(ram_register);
  } else {
    emit_.lea(x86::eax, sum);
    memory = x86::ptr(ram_register, x86::rax);
  }
  if (!is_safe) {
    emit_.cmp(x86::eax, program_.ram_size - row.width);
    emit_.ja(exit(Trap::Kind::address, x86::eax, asmjit::imm(row.width)));
  }
  memory.setSize(row.width);
  if (row.effect == Effect::load) {
    emit_.emit(row.width == 1   ? x86::Inst::kIdMovzx
               : row.width == 2 ? x86::Inst::kIdMovsx
                                : x86::Inst::kIdMov,
               destination(i.a), memory);
    return move(place(i.a), destination(i.a));
  }
  const x86::Gp value = in_register(place(i.a), x86::edx);
  emit_.mov(memory, row.width == 1 ? x86::Gp(value.r8()) : row.width == 2 ? x86::Gp(value.r16()) : value);
}

x86::Mem Translator::block_at(uint8_t index, uint32_t size) {
  const x86::Gp address = in_register(place(index), x86::eax);
  if (bounds_.of(index).value_or(UINT32_MAX) > program_.ram_size - size) {
    emit_.cmp(address, program_.ram_size - size);
    emit_.ja(exit(Trap::Kind::address, address, asmjit::imm(size)));
  }
  return x86::ptr(ram_register, address.r64());
}

// All of the source is read before any of the target is written, since they may overlap. The last piece overlaps the
// one before it when the size is no multiple of theirs.
void Translator::fill_block(const Instruction& i) {
  const auto size = static_cast<uint32_t>(i.immediate);
  const uint32_t width = size < 4 ? 1 : std::min(std::bit_floor(size), 16U);
  const bool copies = i.op == "copy"_op;
  const auto transfer = [&](x86::Mem block, bool loading) {
    for (uint32_t piece = 0; piece * width < size; ++piece) {
      block.setOffset(std::min(piece * width, size - width));
      block.setSize(width);
      const x86::Xmm held = x86::xmm(copies ? piece : 0);
      const asmjit::InstId operation = width == 16  ? x86::Inst::kIdMovups
                                       : width == 8 ? x86::Inst::kIdMovq
                                                    : x86::Inst::kIdMovd;
      if (width == 1) {
        loading ? emit_.pinsrb(held, block, 0) : emit_.pextrb(block, held, 0);
      } else {
        loading ? emit_.emit(operation, held, block) : emit_.emit(operation, block, held);
      }
    }
  };
  block_at(i.a, size);
  copies ? transfer(block_at(i.b, size), true) : void(emit_.xorps(x86::xmm0, x86::xmm0));
  transfer(x86::ptr(ram_register, in_register(place(i.a), x86::eax).r64()), false);
}

}  // namespace mote::jit
