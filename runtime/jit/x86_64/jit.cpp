// The ways into and out of translated code.
#include "jit/jit.hpp"

#include <algorithm>
#include <array>

#include "jit/x86_64/executable_memory.hpp"
#include "jit/x86_64/translator.hpp"

namespace mote::jit {
namespace {

using Enter = int32_t (*)(State*, int32_t* registers, uint8_t* ram, const uint8_t* function);

// `returns` is the processor's stack: where the trap was called from, then each of the cart's calls.
void take_trap(State* state, int32_t value, uint32_t bound, int64_t fuel, const uintptr_t* returns) noexcept {
  const auto site_of = [&](uintptr_t address) -> const Site& {
    const uintptr_t offset = address - reinterpret_cast<uintptr_t>(state->code);
    return *std::partition_point(state->sites->begin(), state->sites->end(),
                                 [&](const Site& site) { return site.return_offset < offset; });
  };
  std::vector<uint32_t> stack;
  for (const uintptr_t address : std::span(returns, state->stack_base - 1)) {
    stack.push_back(site_of(address).instruction);
  }
  const Site& site = site_of(*returns);
  state->fuel = fuel - site.pending;
  raise(*state->context, {site.trap, value, bound}, stack);
}

// Calls the C++ function in rax. Translated code keeps the stack aligned to 8 bytes only.
void emit_cpp_call(x86::Assembler& emit, const auto& emit_sequel) {
  const asmjit::Label unaligned = emit.newLabel();
  emit.test(x86::spl, 8);
  emit.jnz(unaligned);
  emit.call(x86::rax);
  emit_sequel();
  emit.bind(unaligned);
  emit.push(x86::rax);
  emit.call(x86::rax);
  emit.pop(x86::rdx);
  emit_sequel();
}

void emit_system_gate(Assembly& assembly, uint32_t index) {
  x86::Assembler& emit = assembly.emit;
  const SystemCall& call = assembly.cart.system_call(index);
  const auto follow = [&](size_t field, uint32_t size) {
    emit.mov(x86::rdx, state_field(field, 8));
    return x86::ptr(x86::rdx, 0, size);
  };
  emit.align(asmjit::AlignMode::kCode, 16);
  emit.bind(assembly.system_calls[index]);
  emit.mov(x86::eax, cycle_limit + call.cycles);
  emit.sub(x86::rax, fuel_register);
  emit.mov(follow(offsetof(State, cycles), 8), x86::rax);
  emit.mov(x86::eax, state_field(offsetof(State, stack_top), 4));
  emit.mov(follow(offsetof(State, context_stack_top), 4), x86::eax);
  emit.mov(x86::rdi, state_field(offsetof(State, context), 8));
  emit.mov(x86::rax, asmjit::imm(call.run));
  emit_cpp_call(emit, [&] {
    emit.mov(fuel_register, cycle_limit);
    emit.sub(fuel_register, follow(offsetof(State, cycles), 8));
    emit.cmp(follow(offsetof(State, status), 1), static_cast<int>(Machine::Status::running));
    emit.jne(assembly.trap);
    emit.ret();
  });
}

// The code starts with an `Enter`.
void emit_gates(Assembly& assembly) {
  x86::Assembler& emit = assembly.emit;
  constexpr std::array<x86::Gp, 6> preserved{x86::rbx, x86::rbp, x86::r12, x86::r13, x86::r14, x86::r15};
  const x86::Mem stack_base = state_field(offsetof(State, stack_base), 8);
  const x86::Mem fuel = state_field(offsetof(State, fuel), 8);
  const asmjit::Label leave = emit.newLabel();
  for (const x86::Gp& saved : preserved) {
    emit.push(saved);
  }
  emit.mov(state_register, x86::rdi);
  emit.mov(window_register, x86::rsi);
  emit.mov(ram_register, x86::rdx);
  emit.mov(fuel_register, fuel);
  emit.mov(stack_base, x86::rsp);
  emit.lea(x86::rax, x86::ptr(x86::rsp, -8 * (max_call_depth + 1)));
  emit.mov(state_field(offsetof(State, deepest), 8), x86::rax);
  emit.call(x86::rcx);
  emit.mov(fuel, fuel_register);
  emit.bind(leave);
  std::for_each(preserved.rbegin(), preserved.rend(), [&](const x86::Gp& saved) { emit.pop(saved); });
  emit.ret();

  emit.bind(assembly.trap);
  emit.mov(x86::rdi, state_register);
  emit.mov(x86::esi, x86::eax);
  emit.mov(x86::rcx, fuel_register);
  emit.mov(x86::r8, x86::rsp);
  emit.mov(x86::rax, asmjit::imm(take_trap));
  emit_cpp_call(emit, [&] {
    emit.mov(x86::rsp, stack_base);
    emit.xor_(x86::eax, x86::eax);
    emit.jmp(leave);
  });

  for (uint32_t index = 0; index < assembly.system_calls.size(); ++index) {
    emit_system_gate(assembly, index);
  }
}

struct ErrorFlag : asmjit::ErrorHandler {
  bool raised = false;
  void handleError(asmjit::Error /*error*/, const char* /*message*/, asmjit::BaseEmitter* /*origin*/) override {
    raised = true;
  }
};

class Jit final : public Engine {
 public:
  bool translate(const VerifiedCart& cart) {
    const std::vector<Function>& functions = cart->program.functions;
    entries_.resize(functions.size());
    ErrorFlag error;
    asmjit::CodeHolder holder;
    holder.init(asmjit::Environment::host());
    holder.setErrorHandler(&error);
    x86::Assembler emit(&holder);
    const auto new_labels = [&](size_t count) {
      std::vector<asmjit::Label> labels(count);
      std::generate(labels.begin(), labels.end(), [&] { return emit.newLabel(); });
      return labels;
    };
    Assembly assembly{emit,
                      cart,
                      entries_.data(),
                      new_labels(functions.size()),
                      emit.newLabel(),
                      new_labels(cart->program.system_calls.size())};
    emit_gates(assembly);
    for (uint32_t index = 0; index < functions.size(); ++index) {
      Translator(assembly, index).run();
    }
    // Every jump and call is relative, so the code runs wherever it is copied.
    const uint8_t* start =
        error.raised ? nullptr : memory_.emplace(std::span(emit.bufferData(), emit.offset())).start();
    for (size_t index = 0; start != nullptr && index < functions.size(); ++index) {
      entries_[index] = {start + holder.labelOffset(assembly.functions[index]), functions[index].parameters,
                         functions[index].frame_size};
    }
    sites_ = std::move(assembly.sites);
    return start != nullptr;
  }

 private:
  int32_t run(Context& context, uint32_t function) const override {
    std::array<int32_t, register_file_size> registers;
    State state{.stack_top = context.stack_top,
                .fuel = cycle_limit - context.output.cycles,
                .last_window = &registers[max_window_start],
                .context = &context,
                .cycles = &context.output.cycles,
                .context_stack_top = &context.stack_top,
                .status = &context.machine.status,
                .code = memory_->start(),
                .sites = &sites_};
    const int32_t result = reinterpret_cast<Enter>(memory_->start())(
        &state, registers.data(), context.machine.ram.data(), entries_[function].code);
    context.output.cycles = cycle_limit - state.fuel;
    return result;
  }

  std::optional<ExecutableMemory> memory_;
  std::vector<Entry> entries_;
  std::vector<Site> sites_;
};

}  // namespace
}  // namespace mote::jit

namespace mote {

std::shared_ptr<const Engine> make_jit(const VerifiedCart& cart) {
  const auto& features = asmjit::CpuInfo::host().features().x86();
  auto engine = std::make_shared<jit::Jit>();
  return features.hasBMI() && features.hasBMI2() && features.hasSSE4_1() && engine->translate(cart) ? engine : nullptr;
}

}  // namespace mote
