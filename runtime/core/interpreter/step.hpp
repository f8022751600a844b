// What each instruction does, written once for every way in which the interpreter goes from one to the next.
//
// Cycles are not counted one by one. Each instruction knows the cycles from its function's start up to and including
// itself, and `fuel` less that number is what remains of the frame's limit. Only a jump, call or return changes `fuel`.
#pragma once

#include <cstring>
#include <vector>

#include "core/engine.hpp"

namespace mote::interpreter {

struct Decoded;
struct Run;

using Handler = void (*)(const Decoded*, int32_t* registers, uint8_t* ram, int64_t fuel, Run&);

struct Decoded {
  Handler handler = nullptr;
  Op op{};
  uint8_t a = 0;
  uint8_t b = 0;
  uint8_t c = 0;
  int32_t immediate = 0;  // or an array's offset, or a frame offset counted from the top of the stack
  int32_t elapsed = 0;
  // An array has a stride and a length. A jump or call has a distance in instructions, and a toll: what it takes from
  // `fuel`. A call or return moves the top of the stack by `frame_size`.
  uint32_t stride_or_frame_size = 0;
  int32_t length_or_distance = 0;
  int32_t toll = 0;
};

struct Caller {
  const Decoded* call;
  int32_t* registers;
};

struct Cursor {
  const Decoded* at;
  int32_t* registers;  // the window of the running function
  uint8_t* ram;
  int64_t fuel;
};

// The rest of a run's state, which few instructions touch.
struct Run {
  Context& context;
  const Decoded* code;
  uint32_t ram_size;
  uint32_t stack_top;
  const int32_t* last_window;
  Caller* first_caller;
  Caller* next_caller;
  Cursor cursor{};  // where the last handler left off
  bool over = false;
  bool trapped = false;
  Trap trap{};
};

enum class Flow : uint8_t { onward, jumped, stopped };

// Everything is inlined into the handlers, so that a Cursor stays in the processor's registers.
template <Op op>
class Step {
 public:
  [[gnu::always_inline]] static Flow run(Cursor& cursor, Run& run) {
    Step step(cursor, run);
    const Flow flow = step.perform();
    cursor.at += flow == Flow::onward ? 1 : 0;
    return flow;
  }

 private:
  static constexpr Opcode row = describe(op);

  Step(Cursor& cursor, Run& run) : cursor_(cursor), run_(run), i_(*cursor.at), a_(cursor.registers[i_.a]) {}

  [[gnu::always_inline]] Flow perform() {
    if constexpr (row.effect == Effect::compute) {
      return row.divides && operand<2>() == 0 ? trap(Trap::Kind::division)
                                              : set(row.compute(operand<1>(), operand<2>()));
    } else if constexpr (row.effect == Effect::jump) {
      return jump();
    } else if constexpr (row.effect == Effect::branch || row.effect == Effect::loop) {
      if constexpr (row.effect == Effect::loop) {
        a_ = arithmetic::add(a_, 1);
      }
      return arithmetic::holds(row.relation, a_, operand<1>()) ? jump() : Flow::onward;
    } else if constexpr (op == "call"_op) {
      return call(&i_ + i_.length_or_distance, i_.stride_or_frame_size);
    } else if constexpr (op == "call.r"_op) {
      return call_value();
    } else if constexpr (row.effect == Effect::system) {
      return call_system();
    } else if constexpr (row.effect == Effect::give) {
      return give();
    } else if constexpr (row.effect == Effect::frame) {
      return set(arithmetic::add(static_cast<int32_t>(run_.stack_top), i_.immediate));
    } else if constexpr (row.effect == Effect::check) {
      const auto length = static_cast<uint32_t>(std::max(operand<1>(), 0));
      return static_cast<uint32_t>(a_) < length ? Flow::onward : trap(Trap::Kind::index, a_, length);
    } else if constexpr (row.effect == Effect::copy || row.effect == Effect::zero) {
      return fill_block();
    } else {
      return access();
    }
  }

  template <size_t position>
  [[nodiscard, gnu::always_inline]] int32_t operand() const {
    constexpr char letter = row.operand(position);
    return letter == 'A'   ? a_
           : letter == 'B' ? cursor_.registers[i_.b]
           : letter == 'C' ? cursor_.registers[i_.c]
                           : i_.immediate;
  }

  [[gnu::always_inline]] Flow set(int32_t value) {
    a_ = value;
    return Flow::onward;
  }

  [[gnu::always_inline]] Flow trap(Trap::Kind kind, int32_t value = 0, uint32_t bound = 0) {
    run_.trapped = true;
    run_.trap = {kind, value, bound};
    return Flow::stopped;
  }

  [[nodiscard, gnu::always_inline]] bool out_of_fuel() const { return cursor_.fuel < i_.elapsed; }

  [[gnu::always_inline]] Flow jump() {
    if (out_of_fuel() && i_.length_or_distance <= 0) [[unlikely]] {
      return trap(Trap::Kind::stuck);
    }
    cursor_.fuel -= i_.toll;
    cursor_.at += i_.length_or_distance;
    return Flow::jumped;
  }

  [[gnu::always_inline]] Flow call(const Decoded* entry, uint32_t frame_size) {
    if (out_of_fuel()) [[unlikely]] {
      return trap(Trap::Kind::stuck);
    }
    if (run_.next_caller == run_.first_caller + max_call_depth || &a_ > run_.last_window) [[unlikely]] {
      return trap(Trap::Kind::depth);
    }
    if (frame_size > run_.ram_size - run_.stack_top) [[unlikely]] {
      return trap(Trap::Kind::stack);
    }
    run_.stack_top += frame_size;
    *run_.next_caller++ = {&i_, cursor_.registers};
    cursor_ = {entry, &a_, cursor_.ram, cursor_.fuel - i_.elapsed};
    return Flow::jumped;
  }

  [[gnu::always_inline]] Flow call_value() {
    const std::vector<Function>& functions = run_.context.cart->program.functions;
    const uint32_t index = static_cast<uint32_t>(operand<1>()) - 1;
    if (index >= functions.size()) {
      return trap(Trap::Kind::unset_function);
    }
    const Function& function = functions[index];
    return function.parameters > static_cast<uint32_t>(i_.immediate)
               ? trap(Trap::Kind::arguments)
               : call(run_.code + function.start, function.frame_size);
  }

  [[gnu::always_inline]] Flow call_system() {
    if (out_of_fuel()) [[unlikely]] {
      return trap(Trap::Kind::stuck);
    }
    Context& context = run_.context;
    const SystemCall& system_call = context.cart.system_call(static_cast<uint32_t>(i_.immediate));
    context.output.cycles = cycle_limit - cursor_.fuel + i_.elapsed + system_call.cycles;
    context.stack_top = run_.stack_top;
    a_ = system_call.run(context, &a_);
    cursor_.fuel = cycle_limit - context.output.cycles + i_.elapsed;
    return context.stopped() ? trap(Trap::Kind::system) : Flow::onward;
  }

  [[gnu::always_inline]] Flow give() {
    cursor_.registers[0] = operand<0>();
    if (run_.next_caller == run_.first_caller) [[unlikely]] {
      return Flow::stopped;
    }
    const Caller caller = *--run_.next_caller;
    run_.stack_top -= i_.stride_or_frame_size;
    cursor_ = {caller.call + 1, caller.registers, cursor_.ram, cursor_.fuel - i_.elapsed + caller.call->elapsed};
    return Flow::jumped;
  }

  // RAM is larger than any one access, because it holds video memory.
  [[nodiscard, gnu::always_inline]] bool outside_ram(int32_t address, uint32_t size) const {
    return static_cast<uint32_t>(address) > run_.ram_size - size;
  }

  [[gnu::always_inline]] Flow fill_block() {
    const auto size = static_cast<uint32_t>(i_.immediate);
    if (outside_ram(a_, size)) [[unlikely]] {
      return trap(Trap::Kind::address, a_, size);
    }
    if constexpr (row.effect == Effect::zero) {
      std::memset(cursor_.ram + a_, 0, size);
    } else if (outside_ram(operand<1>(), size)) [[unlikely]] {
      return trap(Trap::Kind::address, operand<1>(), size);
    } else {
      std::memmove(cursor_.ram + a_, cursor_.ram + operand<1>(), size);
    }
    return Flow::onward;
  }

  // A load, a store or the address of an item. The verifier has checked every address that has no base.
  [[gnu::always_inline]] Flow access() {
    constexpr bool based = is_based(op);
    auto address = static_cast<uint32_t>(i_.immediate);
    if constexpr (is_indexed(op)) {
      const int32_t index = operand<(based ? 3 : 2)>();
      const auto length = static_cast<uint32_t>(i_.length_or_distance);
      if (static_cast<uint32_t>(index) >= length) [[unlikely]] {
        return trap(Trap::Kind::index, index, length);
      }
      address += static_cast<uint32_t>(index) * i_.stride_or_frame_size;
    }
    if constexpr (based) {
      address += static_cast<uint32_t>(operand<1>());
    }
    if constexpr (row.effect == Effect::item) {
      return set(static_cast<int32_t>(address));
    } else {
      using Stored = std::conditional_t<row.width == 1, uint8_t, std::conditional_t<row.width == 2, int16_t, int32_t>>;
      if (based && outside_ram(static_cast<int32_t>(address), row.width)) [[unlikely]] {
        return trap(Trap::Kind::address, static_cast<int32_t>(address), row.width);
      }
      if constexpr (row.effect == Effect::load) {
        return set(peek<Stored>(cursor_.ram + address));
      }
      poke(cursor_.ram + address, static_cast<Stored>(a_));
      return Flow::onward;
    }
  }

  Cursor& cursor_;
  Run& run_;
  const Decoded& i_;
  int32_t& a_;
};

}  // namespace mote::interpreter
