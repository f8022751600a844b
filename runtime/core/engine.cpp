#include "core/engine.hpp"

#include <string>

namespace mote {

int32_t Engine::execute(Context& context, uint32_t function) const {
  const Program& program = context.cart->program;
  const Function& entry = program.functions[function];
  const uint32_t stack_base = context.stack_top;
  if (entry.parameters > 0 || entry.frame_size > program.ram_size - stack_base) {
    raise(context, {entry.parameters > 0 ? Trap::Kind::arguments : Trap::Kind::stack}, {entry.start});
    return 0;
  }
  context.stack_top += entry.frame_size;
  const int32_t result = run(context, function);
  context.stack_top = stack_base;
  return result;
}

void raise(Context& context, const Trap& trap, const std::vector<uint32_t>& stack) {
  static_assert(cycle_limit == 500'000'000);
  switch (trap.kind) {
    case Trap::Kind::system: break;
    case Trap::Kind::stuck:
      context.fail("stuck: this frame has run for 500 million cycles, probably in an endless loop");
      break;
    case Trap::Kind::division: context.fail("division by zero"); break;
    case Trap::Kind::index:
      context.fail("index " + std::to_string(trap.value) + " is out of range: the length is " +
                   std::to_string(trap.bound));
      break;
    case Trap::Kind::address: context.memory(trap.value, trap.bound); break;
    case Trap::Kind::unset_function: context.fail("called a function value that was never set"); break;
    case Trap::Kind::arguments: context.fail("a function was called with too few arguments"); break;
    case Trap::Kind::depth: context.fail("calls go too deep: runaway recursion?"); break;
    case Trap::Kind::stack:
      context.fail("the stack is full: calls with struct, array or string variables go too deep");
      break;
  }
  if (context.machine.status == Machine::Status::faulted) {
    std::vector<uint32_t>& whole = context.machine.fault.stack;
    whole.insert(whole.end(), stack.begin(), stack.end());
  }
}

}  // namespace mote
