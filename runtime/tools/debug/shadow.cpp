#include "tools/debug/shadow.hpp"

#include <algorithm>
#include <cstring>

namespace mote {
namespace {

using lang::ir::Kind;

}  // namespace

void Shadow::start_frame() {
  calls_.clear();
  values_.clear();
  memory_.clear();
}

void Shadow::follow(const CpuView& cpu) {
  machine_ = &cpu.context().machine;
  if (const Call* last = calls_.empty() ? nullptr : &calls_.back();
      last != nullptr && last->is_running && (*last->body)[*last->next].kind >= Kind::give) {
    values_.resize(last->first_value);
    memory_.resize(last->ghost_address - info_.ghost_address());
    calls_.pop_back();
  }
  if (calls_.size() == cpu.depth()) {
    enter(cpu);
  }
  Call& call = calls_.back();
  while (call.is_running || (*call.positions)[*call.next] == lang::ir::none) {
    call.is_running = false;
    if (!perform(call, cpu)) {
      return;
    }
  }
  call.is_running = call.start + (*call.positions)[*call.next] == cpu.instruction();
}

// The parameters are read at once, since the CPU may use their registers again before their turn comes.
void Shadow::enter(const CpuView& cpu) {
  const CpuView::Call real = cpu.innermost();
  const Function& function = info_.program().function_at(real.instruction);
  const lang::RoutineCode& code = info_.code_of(static_cast<uint32_t>(&function - info_.program().functions.data()));
  const lang::ir::Body& body = *code.body;
  const uint32_t frame = body.routine->is_task() ? real.registers[0] : real.frame_address;
  const auto ghosts = static_cast<uint32_t>(info_.ghost_address() + memory_.size());
  const size_t first = values_.size();
  calls_.push_back(
      {{&body, nullptr, frame, ghosts}, &code.positions, function.start, first, 0, body.blocks[0].code.data()});
  values_.resize(first + body.instructions.size());
  memory_.resize(memory_.size() + body.ghost_frame_size);
  for (const lang::ir::Value parameter : body.parameters) {
    values_[first + parameter] = real.registers[body[parameter].number];
  }
}

int32_t Shadow::value_of(const Call& call, lang::ir::Value value) const {
  const lang::ir::Instruction& made = (*call.body)[value];
  return !made.floats() ? values_[call.first_value + value]
         : made.is_constant()
             ? made.number
             : arithmetic::wrap(int64_t{call.address_of(call.body->objects[made.object])} + made.number);
}

// What the CPU has done is not done again. Code that it never runs may divide by zero or read outside RAM, for nothing.
bool Shadow::perform(Call& call, const CpuView& cpu) {
  const lang::ir::Instruction& it = (*call.body)[*call.next];
  const int32_t a = value_of(call, it.a);
  const int32_t b = value_of(call, it.b);
  const int32_t address = arithmetic::add(a, it.number);
  int32_t& result = values_[call.first_value + *call.next];
  switch (it.kind) {
    case Kind::frame: result = static_cast<int32_t>(call.frame_address); break;
    case Kind::move: result = a; break;
    case Kind::unary: result = describe(it.op).compute(a, 0); break;
    case Kind::binary: {
      const Opcode& row = describe(it.operation->with_register);
      result = row.divides && b == 0 ? 0 : row.compute(a, b);
      break;
    }
    case Kind::item: result = arithmetic::wrap(address + int64_t{b} * it.stride); break;
    case Kind::load: {
      const uint8_t* bytes = bytes_at(address, it.width);
      result = bytes != nullptr ? peek_number(bytes, it.width) : 0;
      break;
    }
    case Kind::call:
    case Kind::call_value:
    case Kind::system:
      result = cpu.innermost().registers[info_.program().code[call.start + (*call.positions)[*call.next]].a];
      break;
    case Kind::jump:
    case Kind::branch:
      go_to(
          call,
          call.body->blocks[call.block].successors[it.is(Kind::jump) || arithmetic::holds(it.relation, a, b) ? 0 : 1]);
      return true;
    default: break;
  }
  if (it.is_ghost) {
    uint8_t* bytes = &memory_[address - info_.ghost_address()];
    std::memcpy(&overwritten_, bytes, it.width);
    std::memcpy(bytes, &b, it.width);
  }
  const bool is_told = (it.kind >= Kind::store && it.kind <= Kind::clear) || it.is(Kind::system) || it.is(Kind::mark);
  if (is_told && !listener_(it)) {
    return false;
  }
  ++call.next;
  return true;
}

// The phis all take their values at once.
void Shadow::go_to(Call& call, lang::ir::BlockId block) {
  const lang::ir::Body& body = *call.body;
  const auto way = body.way_from(std::exchange(call.block, block), block);
  const std::vector<lang::ir::Value>& code = body.blocks[block].code;
  phis_.clear();
  for (call.next = code.data(); body[*call.next].is(Kind::phi); ++call.next) {
    phis_.push_back(value_of(call, body.lists[body[*call.next].list][way]));
  }
  for (size_t phi = 0; phi < phis_.size(); ++phi) {
    values_[call.first_value + code[phi]] = phis_[phi];
  }
}

std::vector<Activation> Shadow::activations() const {
  std::vector<Activation> all(calls_.size());
  std::transform(calls_.rbegin(), calls_.rend(), all.begin(), [](const Call& call) { return call.activation(); });
  return all;
}

const uint8_t* Shadow::bytes_at(uint32_t address, uint32_t size) const {
  const bool is_own = address >= info_.ghost_address();
  const Bytes& bytes = is_own ? memory_ : machine_->ram;
  const uint64_t start = address - (is_own ? info_.ghost_address() : 0);
  return start + size <= bytes.size() ? &bytes[start] : nullptr;
}

Bytes Shadow::whole_memory() const {
  Bytes whole(info_.ghost_address() + memory_.size());
  std::copy(machine_->ram.begin(), machine_->ram.end(), whole.begin());
  std::copy(memory_.begin(), memory_.end(), whole.begin() + info_.ghost_address());
  return whole;
}

}  // namespace mote
