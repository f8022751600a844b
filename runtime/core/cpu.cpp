#include "core/cpu.hpp"

#include <array>
#include <cstring>
#include <string>

#include "core/arithmetic.hpp"

namespace mote {
namespace {

using namespace arithmetic;

constexpr int register_count = 1 << 15;
// The furthest that code can reach from the start of its window.
constexpr int window_size = 256 + max_system_arguments;

constexpr auto cycle_costs = [] {
  std::array<uint8_t, opcodes.size()> costs{};
  for (size_t row = 0; row < costs.size(); ++row) {
    costs[row] = opcodes[row].cycles;
  }
  return costs;
}();

struct Caller {
  const Instruction* resume;
  int32_t* window;
  uint32_t frame;
};

// Every method is inlined into `run`, so that the members stay in the processor's registers. One that returns false
// has stopped the run.
class Cpu {
 public:
  Cpu(Context& context, int32_t* registers, Caller* callers)
      : context_(context),
        program_(context.cart->program),
        arrays_(program_.arrays.data()),
        ram_(context.machine.ram.data()),
        ram_size_(program_.ram_size),
        registers_(registers),
        callers_(callers),
        r_(registers),
        frame_(context.stack_top),
        stack_top_(context.stack_top),
        cycles_(context.output.cycles) {}

  [[gnu::always_inline]] int32_t run(uint32_t function) {
    const uint32_t stack_base = stack_top_;
    pc_ = program_.code.data() + program_.functions[function].start + 1;
    if (enter(program_.functions[function])) {
      while (step(*pc_++)) {
      }
    }
    context_.output.cycles = cycles_;
    context_.stack_top = stack_base;
    if (context_.machine.status == Machine::Status::faulted) {
      record_stack(context_, pc_, {callers_, depth_});
    }
    return context_.stopped() ? 0 : registers_[0];
  }

 private:
  [[gnu::always_inline]] bool step(const Instruction& i) {
    cycles_ += cycle_costs[static_cast<size_t>(i.op)];
    int32_t& a = r_[i.a];
    switch (i.op) {
      case "move"_op: return set(a, r_[i.b]);
      case "set"_op: return set(a, i.immediate);
      case "add"_op: return set(a, add(r_[i.b], r_[i.c]));
      case "add.i"_op: return set(a, add(r_[i.b], i.immediate));
      case "sub"_op: return set(a, subtract(r_[i.b], r_[i.c]));
      case "sub.from"_op: return set(a, subtract(i.immediate, r_[i.b]));
      case "mul"_op: return set(a, multiply(r_[i.b], r_[i.c]));
      case "mul.i"_op: return set(a, multiply(r_[i.b], i.immediate));
      case "div"_op: return divisor(r_[i.c]) && set(a, divide(r_[i.b], r_[i.c]));
      case "div.i"_op: return divisor(i.immediate) && set(a, divide(r_[i.b], i.immediate));
      case "mod"_op: return divisor(r_[i.c]) && set(a, modulo(r_[i.b], r_[i.c]));
      case "mod.i"_op: return divisor(i.immediate) && set(a, modulo(r_[i.b], i.immediate));
      case "fmul"_op: return set(a, fix_multiply(r_[i.b], r_[i.c]));
      case "fmul.i"_op: return set(a, fix_multiply(r_[i.b], i.immediate));
      case "fdiv"_op: return divisor(r_[i.c]) && set(a, fix_divide(r_[i.b], r_[i.c]));
      case "fdiv.i"_op: return divisor(i.immediate) && set(a, fix_divide(r_[i.b], i.immediate));
      case "and"_op: return set(a, bit_and(r_[i.b], r_[i.c]));
      case "and.i"_op: return set(a, bit_and(r_[i.b], i.immediate));
      case "or"_op: return set(a, bit_or(r_[i.b], r_[i.c]));
      case "or.i"_op: return set(a, bit_or(r_[i.b], i.immediate));
      case "xor"_op: return set(a, bit_xor(r_[i.b], r_[i.c]));
      case "xor.i"_op: return set(a, bit_xor(r_[i.b], i.immediate));
      case "shl"_op: return set(a, shift_left(r_[i.b], r_[i.c]));
      case "shl.i"_op: return set(a, shift_left(r_[i.b], i.immediate));
      case "shr"_op: return set(a, shift_right(r_[i.b], r_[i.c]));
      case "shr.i"_op: return set(a, shift_right(r_[i.b], i.immediate));
      case "min"_op: return set(a, minimum(r_[i.b], r_[i.c]));
      case "min.i"_op: return set(a, minimum(r_[i.b], i.immediate));
      case "max"_op: return set(a, maximum(r_[i.b], r_[i.c]));
      case "max.i"_op: return set(a, maximum(r_[i.b], i.immediate));
      case "abs"_op: return set(a, absolute(r_[i.b]));
      case "fix"_op: return set(a, to_fix(r_[i.b]));

      case "jump"_op: return branch(true, i.immediate);
      case "jeq"_op: return branch(a == r_[i.b], i.immediate);
      case "jne"_op: return branch(a != r_[i.b], i.immediate);
      case "jlt"_op: return branch(a < r_[i.b], i.immediate);
      case "jle"_op: return branch(a <= r_[i.b], i.immediate);
      case "jeq.i"_op: return branch(a == i.immediate, i.short_jump());
      case "jne.i"_op: return branch(a != i.immediate, i.short_jump());
      case "jlt.i"_op: return branch(a < i.immediate, i.short_jump());
      case "jle.i"_op: return branch(a <= i.immediate, i.short_jump());
      case "jgt.i"_op: return branch(a > i.immediate, i.short_jump());
      case "jge.i"_op: return branch(a >= i.immediate, i.short_jump());
      case "loop"_op: return set(a, add(a, 1)) && branch(a < r_[i.b], i.immediate);
      case "loop.i"_op: return set(a, add(a, 1)) && branch(a < i.immediate, i.short_jump());

      case "call"_op: return call(&a, i.immediate);
      case "call.r"_op: return callable(r_[i.b]) && call(&a, r_[i.b] - 1);
      case "sys"_op: return call_system(&a, context_.cart.system_call(i.immediate));
      case "ret"_op: return leave(a);

      case "frame"_op: return set(a, wrap(int64_t{frame_} + i.immediate));
      case "check"_op: return in_range(a, std::max(r_[i.b], 0));
      case "check.i"_op: return in_range(a, std::max(i.immediate, 0));
      case "item"_op: return has_item(i, r_[i.b]) && set(a, wrap(item(i, r_[i.b])));
      case "item.r"_op: return has_item(i, r_[i.c]) && set(a, add(r_[i.b], wrap(item(i, r_[i.c]))));
      case "copy"_op: return copy(a, r_[i.b], i.immediate);
      case "zero"_op: return zero(a, i.immediate);

      case "load8"_op: return direct<Load<uint8_t>>(i);
      case "load8.r"_op: return based<Load<uint8_t>>(i);
      case "load8.x"_op: return indexed<Load<uint8_t>>(i);
      case "load8.rx"_op: return based_indexed<Load<uint8_t>>(i);
      case "load16"_op: return direct<Load<int16_t>>(i);
      case "load16.r"_op: return based<Load<int16_t>>(i);
      case "load16.x"_op: return indexed<Load<int16_t>>(i);
      case "load16.rx"_op: return based_indexed<Load<int16_t>>(i);
      case "load32"_op: return direct<Load<int32_t>>(i);
      case "load32.r"_op: return based<Load<int32_t>>(i);
      case "load32.x"_op: return indexed<Load<int32_t>>(i);
      case "load32.rx"_op: return based_indexed<Load<int32_t>>(i);
      case "store8"_op: return direct<Store<uint8_t>>(i);
      case "store8.r"_op: return based<Store<uint8_t>>(i);
      case "store8.x"_op: return indexed<Store<uint8_t>>(i);
      case "store8.rx"_op: return based_indexed<Store<uint8_t>>(i);
      case "store16"_op: return direct<Store<int16_t>>(i);
      case "store16.r"_op: return based<Store<int16_t>>(i);
      case "store16.x"_op: return indexed<Store<int16_t>>(i);
      case "store16.rx"_op: return based_indexed<Store<int16_t>>(i);
      case "store32"_op: return direct<Store<int32_t>>(i);
      case "store32.r"_op: return based<Store<int32_t>>(i);
      case "store32.x"_op: return indexed<Store<int32_t>>(i);
      case "store32.rx"_op: return based_indexed<Store<int32_t>>(i);
      default: __builtin_unreachable();  // the verifier has seen every opcode
    }
  }

  static bool set(int32_t& target, int32_t value) {
    target = value;
    return true;
  }

  // Jumps and calls.

  [[gnu::always_inline]] bool branch(bool taken, int32_t distance) {
    if (taken) {
      if (cycles_ > cycle_limit && distance < 0) [[unlikely]] {
        return stuck(context_);
      }
      pc_ += distance;
    }
    return true;
  }

  [[gnu::always_inline]] bool enter(const Function& function) {
    if (function.frame_size > ram_size_ - stack_top_) [[unlikely]] {
      return fail(context_, "the stack is full: calls with struct, array or string variables go too deep");
    }
    frame_ = stack_top_;
    stack_top_ += function.frame_size;
    pc_ = program_.code.data() + function.start;
    return true;
  }

  [[gnu::always_inline]] bool callable(int32_t value) {
    return static_cast<uint32_t>(value) - 1 < program_.functions.size() ||
           fail(context_, "called a function value that was never set");
  }

  [[gnu::always_inline]] bool call(int32_t* window, uint32_t function) {
    if (cycles_ > cycle_limit) [[unlikely]] {
      return stuck(context_);
    }
    if (depth_ == max_call_depth || window > registers_ + register_count - window_size) [[unlikely]] {
      return fail(context_, "calls go too deep: runaway recursion?");
    }
    callers_[depth_] = {pc_, r_, frame_};
    if (!enter(program_.functions[function])) {
      return false;
    }
    ++depth_;
    r_ = window;
    return true;
  }

  [[gnu::always_inline]] bool leave(int32_t result) {
    r_[0] = result;
    if (depth_ == 0) {
      return false;
    }
    const Caller& caller = callers_[--depth_];
    stack_top_ = frame_;
    pc_ = caller.resume;
    r_ = caller.window;
    frame_ = caller.frame;
    return true;
  }

  [[gnu::always_inline]] bool call_system(int32_t* arguments, const SystemCall& system_call) {
    if (cycles_ > cycle_limit) [[unlikely]] {
      return stuck(context_);
    }
    context_.output.cycles = cycles_ + system_call.cycles;
    context_.stack_top = stack_top_;
    *arguments = system_call.run(context_, arguments);
    cycles_ = context_.output.cycles;
    return !context_.stopped();
  }

  // Memory.

  template <class T>
  struct Load {
    static constexpr uint32_t width = sizeof(T);
    static bool run(int32_t& value, const uint8_t* place) { return set(value, peek<T>(place)); }
  };

  template <class T>
  struct Store {
    static constexpr uint32_t width = sizeof(T);
    static bool run(int32_t value, uint8_t* place) {
      poke(place, static_cast<T>(value));
      return true;
    }
  };

  template <class Access>
  [[gnu::always_inline]] bool direct(const Instruction& i) {
    return Access::run(r_[i.a], ram_ + i.immediate);
  }

  template <class Access>
  [[gnu::always_inline]] bool checked(const Instruction& i, int32_t address) {
    return in_ram(address, Access::width) && Access::run(r_[i.a], ram_ + address);
  }

  template <class Access>
  [[gnu::always_inline]] bool based(const Instruction& i) {
    return checked<Access>(i, add(r_[i.b], i.immediate));
  }

  template <class Access>
  [[gnu::always_inline]] bool indexed(const Instruction& i) {
    return has_item(i, r_[i.b]) && Access::run(r_[i.a], ram_ + item(i, r_[i.b]));
  }

  template <class Access>
  [[gnu::always_inline]] bool based_indexed(const Instruction& i) {
    return has_item(i, r_[i.c]) && checked<Access>(i, add(r_[i.b], wrap(item(i, r_[i.c]))));
  }

  [[gnu::always_inline]] bool has_item(const Instruction& i, int32_t index) {
    return in_range(index, arrays_[i.immediate].length);
  }

  [[nodiscard, gnu::always_inline]] uint32_t item(const Instruction& i, uint32_t index) const {
    return arrays_[i.immediate].offset + index * arrays_[i.immediate].stride;
  }

  [[gnu::always_inline]] bool copy(int32_t target, int32_t source, uint32_t size) {
    if (!in_ram(target, size) || !in_ram(source, size)) {
      return false;
    }
    std::memmove(ram_ + target, ram_ + source, size);
    return true;
  }

  [[gnu::always_inline]] bool zero(int32_t target, uint32_t size) {
    if (!in_ram(target, size)) {
      return false;
    }
    std::memset(ram_ + target, 0, size);
    return true;
  }

  // Faults. The cold halves are static, so that `this` never escapes.

  [[gnu::always_inline]] bool divisor(int32_t value) { return value != 0 || fail(context_, "division by zero"); }

  [[gnu::always_inline]] bool in_range(int32_t index, uint32_t length) {
    if (static_cast<uint32_t>(index) >= length) [[unlikely]] {
      report_range(context_, index, length);
      return false;
    }
    return true;
  }

  // RAM is larger than any one access, because it holds video memory.
  [[gnu::always_inline]] bool in_ram(int32_t address, uint32_t size) {
    if (static_cast<uint32_t>(address) > ram_size_ - size) [[unlikely]] {
      context_.memory(address, size);
      return false;
    }
    return true;
  }

  [[gnu::always_inline]] static bool fail(Context& context, const char* message) {
    report(context, message);
    return false;
  }

  [[gnu::always_inline]] static bool stuck(Context& context) {
    static_assert(cycle_limit == 500'000'000);
    return fail(context, "stuck: this frame has run for 500 million cycles, probably in an endless loop");
  }

  [[gnu::cold, gnu::noinline]] static void report(Context& context, const char* message) { context.fail(message); }

  [[gnu::cold, gnu::noinline]] static void report_range(Context& context, int32_t index, uint32_t length) {
    context.fail("index " + std::to_string(index) + " is out of range: the length is " + std::to_string(length));
  }

  [[gnu::cold, gnu::noinline]] static void record_stack(Context& context, const Instruction* next,
                                                        std::span<const Caller> callers) {
    const Instruction* code = context.cart->program.code.data();
    std::vector<uint32_t>& stack = context.machine.fault.stack;
    stack.push_back(static_cast<uint32_t>(next - code) - 1);
    for (auto caller = callers.rbegin(); caller != callers.rend(); ++caller) {
      stack.push_back(static_cast<uint32_t>(caller->resume - code) - 1);
    }
  }

  Context& context_;
  const Program& program_;
  const ArrayLayout* arrays_;
  uint8_t* ram_;
  uint32_t ram_size_;
  int32_t* registers_;
  Caller* callers_;
  int32_t* r_;  // the window of the running function
  const Instruction* pc_ = nullptr;
  size_t depth_ = 0;
  uint32_t frame_;
  uint32_t stack_top_;
  int64_t cycles_;
};

}  // namespace

int32_t execute(Context& context, uint32_t function) {
  // Registers start at zero, so that code that reads one too soon cannot see an earlier frame.
  std::array<int32_t, register_count> registers{};
  std::array<Caller, max_call_depth> callers;
  return Cpu(context, registers.data(), callers.data()).run(function);
}

}  // namespace mote
