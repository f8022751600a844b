#include "jit/x86_64/translator.hpp"

#include <algorithm>

namespace mote::jit {
namespace {

x86::CondCode condition_for(Relation relation) {
  constexpr std::array codes{x86::CondCode::kE,  x86::CondCode::kNE, x86::CondCode::kL,
                             x86::CondCode::kLE, x86::CondCode::kG,  x86::CondCode::kGE};
  return codes[static_cast<size_t>(relation)];
}

}  // namespace

Translator::Translator(Assembly& assembly, uint32_t function)
    : assembly_(assembly),
      emit_(assembly.emit),
      program_(assembly.cart->program),
      function_(program_.functions[function]),
      entry_(assembly.functions[function]),
      code_(std::span(program_.code).subspan(function_.start, function_.length)),
      liveness_(assembly.cart.callees(), function_),
      homes_(allocate(code_, liveness_)),
      targets_(code_.size()),
      scan_allowance_(8 * code_.size()) {
  for (size_t index = 0; index < homes_.size(); ++index) {
    if (homes_[index]) {
      housed_.push_back(static_cast<uint8_t>(index));
    }
  }
  for (size_t position = 0; position < code_.size(); ++position) {
    if (jumps(code_[position].op)) {
      std::optional<Target>& target = targets_[position + 1 + jump_of(code_[position])];
      if (!target) {
        target = {emit_.newLabel(), position};
      }
      target->last_source = position;
      // With nothing pending, the sign of the fuel alone tells a loop that it is stuck.
      if (jump_of(code_[position]) < 0) {
        target->pending = 0;
        ++target->ways_back;
      }
    }
  }
}

void Translator::run() {
  emit_.align(asmjit::AlignMode::kCode, 16);
  emit_.bind(entry_);
  load_registers(liveness_.before(0));
  for (bool reached = true; position_ < code_.size(); ++position_) {
    if (std::optional<Target>& target = targets_[position_]) {
      if (reached) {
        meet(*target);
      }
      arrive(*target);
    }
    const Instruction& instruction = code_[position_];
    const Opcode& row = describe(instruction.op);
    pending_ += row.cycles;
    translate(instruction);
    bounds_.pass(program_, function_, instruction);
    reached = falls_through(row.effect);
  }
  for (const Exit& exit : exits_) {
    emit_.bind(exit.label);
    if (!exit.value.isNone()) {
      move(x86::edx, exit.bound);
      move(x86::eax, exit.value);
    }
    emit_.call(assembly_.trap);
    note_site(exit.site);
  }
}

void Translator::translate(const Instruction& i) {
  switch (describe(i.op).effect) {
    case Effect::compute: return compute(i);
    case Effect::jump:
    case Effect::branch:
    case Effect::loop: return jump(i);
    case Effect::call: return call(i);
    case Effect::system: return call_system(i);
    case Effect::give: return give(i);
    case Effect::frame:
      emit_.mov(destination(i.a), state_field(offsetof(State, stack_top), 4));
      emit_.add(destination(i.a), arithmetic::subtract(i.immediate, static_cast<int32_t>(function_.frame_size)));
      return move(place(i.a), destination(i.a));
    case Effect::check: return check(i);
    case Effect::copy:
    case Effect::zero: return fill_block(i);
    case Effect::item:
    case Effect::load:
    case Effect::store: return access(i);
  }
}

// Makes what is known here agree with every other way into the target.
void Translator::meet(Target& target) {
  target.pending = target.pending.value_or(pending_);
  settle(*target.pending);
  if (target.bounds) {
    target.bounds->join(bounds_);
  } else {
    target.bounds = bounds_;
  }
}

void Translator::arrive(const Target& target) {
  pending_ = target.pending.value_or(0);
  bounds_ = target.bounds.value_or(Bounds{});
  if (target.ways_back > 0) {
    const size_t end = target.last_source + 1;
    if (has_one_entry(end)) {
      bounds_.enter_loop(code_.subspan(position_, end - position_), target.ways_back == 1);
    } else {
      bounds_ = {};
    }
    emit_.align(asmjit::AlignMode::kCode, 16);
  }
  emit_.bind(target.label);
}

// Whether the code from here up to `end` is sure to be entered only here.
bool Translator::has_one_entry(size_t end) {
  if (end - position_ > scan_allowance_) {
    return false;
  }
  scan_allowance_ -= end - position_;
  const auto inner = std::span(targets_).subspan(position_ + 1, end - position_ - 1);
  return std::all_of(inner.begin(), inner.end(), [&](const std::optional<Target>& target) {
    return !target || (target->first_source >= position_ && target->last_source < end);
  });
}

void Translator::settle(int32_t pending) {
  if (pending_ != pending) {
    emit_.sub(fuel_register, pending_ - pending);
  }
  pending_ = pending;
}

void Translator::jump(const Instruction& i) {
  const Opcode& row = describe(i.op);
  Target& target = *targets_[position_ + 1 + jump_of(i)];
  const bool backward = jump_of(i) < 0;
  if (row.effect == Effect::loop) {
    emit_.emit(x86::Inst::kIdInc, place(i.a));
    bounds_.pass(program_, function_, i);
  }
  if (!backward) {
    meet(target);
  }
  const asmjit::Label onward = backward ? emit_.newLabel() : asmjit::Label();
  if (row.effect != Effect::jump) {
    const Operand other = operand(i, 1);
    emit_.emit(x86::Inst::kIdCmp, other.isMem() ? in_register(place(i.a), x86::eax) : place(i.a), other);
    backward ? emit_.short_().j(x86::negateCond(condition_for(row.relation)), onward)
             : emit_.j(condition_for(row.relation), target.label);
  } else if (!backward) {
    emit_.jmp(target.label);
  }
  if (backward) {
    emit_.sub(fuel_register, pending_);
    emit_.jge(target.label);
    emit_.call(assembly_.trap);
    note_site({.instruction = static_cast<uint32_t>(function_.start + position_), .trap = Trap::Kind::stuck});
    emit_.bind(onward);
  }
}

void Translator::call(const Instruction& i) {
  const Registers kept = liveness_.after(position_) & register_run(0, i.a);
  store_registers(kept | register_run(i.a, assembly_.cart.callees().arguments(i)));
  const bool by_value = i.op == "call.r"_op;
  Operand frame_size = x86::dword_ptr(x86::rdx, offsetof(Entry, frame_size));
  if (by_value) {
    move(x86::eax, place(i.b));
    emit_.dec(x86::eax);
    emit_.cmp(x86::eax, program_.functions.size());
    emit_.jae(exit(Trap::Kind::unset_function));
    emit_.imul(x86::rax, x86::rax, sizeof(Entry));
    emit_.mov(x86::rdx, asmjit::imm(assembly_.entries));
    emit_.add(x86::rdx, x86::rax);
    emit_.cmp(x86::dword_ptr(x86::rdx, offsetof(Entry, parameters)), i.immediate);
    emit_.ja(exit(Trap::Kind::arguments));
  } else {
    frame_size = asmjit::imm(program_.functions[i.immediate].frame_size);
  }
  settle(0);
  emit_.jl(exit(Trap::Kind::stuck));
  const asmjit::Label too_deep = exit(Trap::Kind::depth);
  emit_.cmp(x86::rsp, state_field(offsetof(State, deepest), 8));
  emit_.jbe(too_deep);
  emit_.add(window_register, 4 * i.a);
  emit_.cmp(window_register, state_field(offsetof(State, last_window), 8));
  emit_.ja(too_deep);
  if (frame_size != asmjit::imm(0)) {
    emit_.mov(x86::eax, state_field(offsetof(State, stack_top), 4));
    emit_.emit(x86::Inst::kIdAdd, x86::eax, frame_size);
    emit_.cmp(x86::eax, program_.ram_size);
    emit_.ja(exit(Trap::Kind::stack));
    emit_.mov(state_field(offsetof(State, stack_top), 4), x86::eax);
  }
  by_value ? emit_.call(x86::qword_ptr(x86::rdx, offsetof(Entry, code))) : emit_.call(assembly_.functions[i.immediate]);
  note_site({.instruction = static_cast<uint32_t>(function_.start + position_)});
  emit_.sub(window_register, 4 * i.a);
  load_registers(kept);
  move(place(i.a), x86::eax);
}

void Translator::call_system(const Instruction& i) {
  Registers clobbered = liveness_.after(position_);
  for (const uint8_t index : housed_) {
    clobbered[index] = clobbered[index] && index != i.a && !is_preserved(*homes_[index]);
  }
  store_registers(clobbered | register_run(i.a, assembly_.cart.callees().arguments(i)));
  settle(0);
  emit_.jl(exit(Trap::Kind::stuck));
  emit_.lea(x86::rsi, slot(i.a));
  emit_.call(assembly_.system_calls[i.immediate]);
  note_site({.instruction = static_cast<uint32_t>(function_.start + position_), .trap = Trap::Kind::system});
  load_registers(clobbered.reset(i.a));
  move(place(i.a), x86::eax);
}

void Translator::give(const Instruction& i) {
  move(x86::eax, operand(i, 0));
  if (function_.frame_size > 0) {
    emit_.sub(state_field(offsetof(State, stack_top), 4), function_.frame_size);
  }
  settle(0);
  emit_.ret();
}

void Translator::store_registers(const Registers& chosen) {
  for (const uint8_t index : housed_) {
    if (chosen[index]) {
      move(slot(index), place(index));
    }
  }
}

void Translator::load_registers(const Registers& chosen) {
  for (const uint8_t index : housed_) {
    if (chosen[index]) {
      move(place(index), slot(index));
    }
  }
}

asmjit::Label Translator::exit(Trap::Kind kind, const Operand& value, const Operand& bound) {
  const Site site{.instruction = static_cast<uint32_t>(function_.start + position_), .pending = pending_, .trap = kind};
  return exits_.emplace_back(Exit{emit_.newLabel(), site, value, bound}).label;
}

void Translator::note_site(Site site) {
  site.return_offset = static_cast<uint32_t>(emit_.offset());
  assembly_.sites.push_back(site);
}

}  // namespace mote::jit
