// The translator's rules for registers and arithmetic. Every write is 32 bits wide, so the upper half of a processor
// register that holds one of the cart's is always zero.
#include <bit>

#include "jit/x86_64/translator.hpp"

namespace mote::jit {

x86::Mem Translator::slot(size_t index) { return x86::dword_ptr(window_register, static_cast<int32_t>(4 * index)); }

asmjit::Operand Translator::place(uint8_t index) const {
  const std::optional<x86::Gp>& home = homes_[index];
  return home ? Operand(*home) : Operand(slot(index));
}

asmjit::Operand Translator::operand(const Instruction& i, size_t position) const {
  switch (describe(i.op).operand(position)) {
    case 'A': return place(i.a);
    case 'B': return place(i.b);
    case 'C': return place(i.c);
    default: return asmjit::imm(i.immediate);
  }
}

x86::Gp Translator::in_register(const Operand& source, const x86::Gp& scratch) {
  if (source.isReg()) {
    return source.as<x86::Gp>();
  }
  move(scratch, source);
  return scratch;
}

// Where to work out a value for that register.
x86::Gp Translator::destination(uint8_t index) const { return homes_[index].value_or(x86::eax); }

void Translator::move(const Operand& target, const Operand& source) {
  if (target != source) {
    emit_.emit(x86::Inst::kIdMov, target, target.isMem() && source.isMem() ? in_register(source, x86::eax) : source);
  }
}

void Translator::compute(const Instruction& i) {
  namespace Inst = x86::Inst;
  switch (i.op) {
    case "move"_op:
    case "set"_op: return move(place(i.a), operand(i, 1));
    case "add"_op:
    case "add.i"_op: return combine(Inst::kIdAdd, i, true);
    case "sub"_op:
    case "sub.from"_op: return combine(Inst::kIdSub, i, false);
    case "mul"_op:
    case "mul.i"_op: return combine(Inst::kIdImul, i, true);
    case "and"_op:
    case "and.i"_op: return combine(Inst::kIdAnd, i, true);
    case "or"_op:
    case "or.i"_op: return combine(Inst::kIdOr, i, true);
    case "xor"_op:
    case "xor.i"_op: return combine(Inst::kIdXor, i, true);
    case "shl"_op:
    case "shl.i"_op: return shift(Inst::kIdShlx, Inst::kIdShl, i);
    case "shr"_op:
    case "shr.i"_op: return shift(Inst::kIdSarx, Inst::kIdSar, i);
    case "div"_op:
    case "div.i"_op: return divide(i, false, false);
    case "mod"_op:
    case "mod.i"_op: return divide(i, true, false);
    case "fdiv"_op:
    case "fdiv.i"_op: return divide(i, false, true);
    case "fix"_op: return to_fix(i);
    case "fmul"_op:
    case "fmul.i"_op:
      widen(x86::rax, place(i.b));
      widen(x86::rdx, operand(i, 2));
      emit_.imul(x86::rax, x86::rdx);
      emit_.shr(x86::rax, 16);
      break;
    case "abs"_op:
      move(x86::eax, place(i.b));
      emit_.neg(x86::eax);
      emit_.emit(Inst::kIdCmovs, x86::eax, place(i.b));
      break;
    case "min"_op:
    case "min.i"_op:
    case "max"_op:
    case "max.i"_op: {
      const x86::Gp other = in_register(operand(i, 2), x86::edx);
      move(x86::eax, place(i.b));
      emit_.cmp(x86::eax, other);
      emit_.cmov(describe(i.op).compute(0, 1) == 0 ? x86::CondCode::kG : x86::CondCode::kL, x86::eax, other);
      break;
    }
    default: emit_.reportError(asmjit::kErrorInvalidInstruction);
  }
  move(place(i.a), x86::eax);
}

void Translator::combine(asmjit::InstId operation, const Instruction& i, bool commutes) {
  Operand left = operand(i, 1);
  Operand right = operand(i, 2);
  x86::Gp result = destination(i.a);
  if (right == result && commutes) {
    std::swap(left, right);
  } else if (right == result) {
    result = x86::eax;
  }
  if (operation == x86::Inst::kIdAdd && left.isReg() && left != result && !right.isMem()) {
    const x86::Gp base = left.as<x86::Gp>().r64();
    emit_.lea(result, right.isImm() ? x86::ptr(base, i.immediate) : x86::ptr(base, right.as<x86::Gp>().r64()));
  } else {
    move(result, left);
    emit_.emit(operation, result, right);
  }
  move(place(i.a), result);
}

void Translator::shift(asmjit::InstId by_register, asmjit::InstId by_immediate, const Instruction& i) {
  const x86::Gp result = destination(i.a);
  if (has_operand(i.op, 'I')) {
    move(result, place(i.b));
    emit_.emit(by_immediate, result, asmjit::imm(i.immediate & 31));
  } else {
    emit_.emit(by_register, result, place(i.b), in_register(place(i.c), x86::edx));
  }
  move(place(i.a), result);
}

void Translator::widen(const x86::Gp& target, const Operand& source) {
  emit_.emit(source.isImm() ? x86::Inst::kIdMov : x86::Inst::kIdMovsxd, target, source);
}

// In 64 bits, where dividing the least int by -1 does not trap.
void Translator::divide(const Instruction& i, bool remainder, bool fixed) {
  if (!fixed && has_operand(i.op, 'I') && i.immediate > 0) {
    return divide_by_constant(i, remainder);
  }
  const x86::Mem divisor = state_field(offsetof(State, divisor), 8);
  widen(x86::rax, operand(i, 2));
  emit_.test(x86::eax, x86::eax);
  emit_.jz(exit(Trap::Kind::division));
  emit_.mov(divisor, x86::rax);
  widen(x86::rax, place(i.b));
  if (fixed) {
    emit_.shl(x86::rax, 16);
  }
  emit_.cqo();
  emit_.idiv(divisor);
  // The processor rounds toward zero, which is one too high when the remainder's sign is not the divisor's.
  const asmjit::Label exact = emit_.newLabel();
  if (remainder) {
    emit_.mov(x86::eax, x86::edx);
  }
  emit_.test(x86::edx, x86::edx);
  emit_.short_().jz(exact);
  emit_.xor_(x86::rdx, divisor);
  emit_.sar(x86::rdx, 63);
  if (remainder) {
    emit_.and_(x86::rdx, divisor);
  }
  emit_.add(x86::eax, x86::edx);
  emit_.bind(exact);
  move(place(i.a), x86::eax);
}

// Rounding down, a / d is ~(~a / d) for a negative a. What is divided then has 31 bits, and for those, multiplying by
// the rounded-up reciprocal is exact (Granlund and Montgomery, 1994).
void Translator::divide_by_constant(const Instruction& i, bool remainder) {
  const auto divisor = static_cast<uint32_t>(i.immediate);
  const int places = 31 + static_cast<int>(std::bit_width(divisor - 1));
  const uint64_t reciprocal = ((uint64_t{1} << places) + divisor - 1) / divisor;
  if (bounds_.of(i.b)) {
    emit_.mov(x86::eax, static_cast<uint32_t>(reciprocal));
    emit_.imul(x86::rax, in_register(place(i.b), x86::edx).r64());
    emit_.shr(x86::rax, places);
  } else {
    const x86::Mem factor = state_field(offsetof(State, divisor), 8);
    emit_.mov(x86::eax, static_cast<uint32_t>(reciprocal));
    emit_.mov(factor, x86::rax);
    move(x86::eax, place(i.b));
    emit_.cdq();
    emit_.xor_(x86::eax, x86::edx);
    emit_.imul(x86::rax, factor);
    emit_.shr(x86::rax, places);
    emit_.xor_(x86::eax, x86::edx);
  }
  if (remainder) {
    emit_.imul(x86::eax, x86::eax, -i.immediate);
    emit_.emit(x86::Inst::kIdAdd, x86::eax, place(i.b));
  }
  move(place(i.a), x86::eax);
}

void Translator::to_fix(const Instruction& i) {
  const asmjit::Label fits = emit_.newLabel();
  const x86::Gp whole = in_register(place(i.b), x86::edx);
  emit_.imul(x86::eax, whole, fix_one);
  emit_.short_().jno(fits);
  emit_.mov(x86::eax, whole);
  emit_.sar(x86::eax, 31);
  emit_.xor_(x86::eax, INT32_MAX);
  emit_.bind(fits);
  move(place(i.a), x86::eax);
}

}  // namespace mote::jit
