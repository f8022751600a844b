#include "core/interpreter.hpp"

#include <array>
#include <utility>

#include "core/interpreter/handlers.hpp"

namespace mote {
namespace {

using namespace interpreter;

// The same work under an opcode that does more, so that fewer opcodes need their pairs.
Instruction generalised(Instruction i) {
  const auto as = [&](Op op, int32_t immediate) { return Instruction{op, i.a, i.b, i.c, immediate}; };
  switch (i.op) {
    case "move"_op: return as("add.i"_op, 0);
    case "shl.i"_op: return as("mul.i"_op, arithmetic::shift_left(1, i.immediate));
    case "jle.i"_op: return i.immediate < INT32_MAX ? as("jlt.i"_op, i.immediate + 1) : i;
    case "jgt.i"_op: return i.immediate < INT32_MAX ? as("jge.i"_op, i.immediate + 1) : i;
    default: return i;
  }
}

void decode_function(const Program& program, const Function& function, std::vector<Decoded>& code) {
  const uint32_t end = function.start + function.length;
  int32_t elapsed = 0;
  for (uint32_t position = function.start; position < end; ++position) {
    const Instruction instruction = generalised(program.code[position]);
    elapsed += describe(program.code[position].op).cycles;
    code.push_back(
        {nullptr, instruction.op, instruction.a, instruction.b, instruction.c, instruction.immediate, elapsed});
  }
  for (uint32_t position = function.start; position < end; ++position) {
    Decoded& decoded = code[position];
    const Op op = decoded.op;
    if (jumps(op)) {
      decoded.length_or_distance = jump_of(program.code[position]) + 1;
      const Decoded& target = code[position + decoded.length_or_distance];
      decoded.toll = decoded.elapsed - target.elapsed + describe(target.op).cycles;
    } else if (is_indexed(op)) {
      const ArrayLayout& array = program.arrays[decoded.immediate];
      decoded.immediate = static_cast<int32_t>(array.offset);
      decoded.stride_or_frame_size = array.stride;
      decoded.length_or_distance = static_cast<int32_t>(array.length);
    } else if (op == "call"_op) {
      const Function& callee = program.functions[decoded.immediate];
      decoded.length_or_distance = static_cast<int32_t>(callee.start - position);
      decoded.stride_or_frame_size = callee.frame_size;
    } else if (op == "frame"_op) {
      decoded.immediate = arithmetic::subtract(decoded.immediate, static_cast<int32_t>(function.frame_size));
    } else if (describe(op).effect == Effect::give) {
      decoded.stride_or_frame_size = function.frame_size;
    }
  }
}

std::vector<uint32_t> call_stack(const Run& run) {
  std::vector<uint32_t> stack{static_cast<uint32_t>(run.cursor.at - run.code)};
  for (const Caller* caller = run.next_caller; caller != run.first_caller; --caller) {
    stack.push_back(static_cast<uint32_t>(caller[-1].call - run.code));
  }
  return stack;
}

class Interpreter final : public Engine {
 public:
  Interpreter(const Program& program, std::function<void(const CpuView&)> watcher) : watcher_(std::move(watcher)) {
    code_.reserve(program.code.size());
    for (const Function& function : program.functions) {
      decode_function(program, function, code_);
    }
    // A function's last instruction never falls through, so no pair spans two functions.
    for (size_t position = 0; position < code_.size(); ++position) {
      const Op op = code_[position].op;
      code_[position].handler =
          watcher_ ? single_handler(op) : fast_handler(op, code_[(position + 1) % code_.size()].op);
    }
  }

 private:
  int32_t run(Context& context, uint32_t function) const override {
    std::array<int32_t, register_file_size> registers;
    std::array<Caller, max_call_depth> callers;
    const Program& program = context.cart->program;
    const Function& entry = program.functions[function];
    Run run{.context = context,
            .code = code_.data(),
            .ram_size = program.ram_size,
            .stack_top = context.stack_top,
            .last_window = &registers[max_window_start],
            .first_caller = callers.data(),
            .next_caller = callers.data(),
            .cursor = {&code_[entry.start], registers.data(), context.machine.ram.data(),
                       cycle_limit - context.output.cycles}};
    const Cursor& cursor = run.cursor;
    while (!run.over && may_go_on(run)) {
      cursor.at->handler(cursor.at, cursor.registers, cursor.ram, cursor.fuel, run);
    }
    context.output.cycles = cycle_limit - cursor.fuel + cursor.at->elapsed;
    if (run.trapped || !run.over) {
      raise(context, run.trap, call_stack(run));
      return 0;
    }
    return registers[0];
  }

  [[nodiscard]] bool may_go_on(const Run& run) const {
    if (!watcher_) {
      return true;
    }
    watcher_(CpuView(run));
    return !run.context.stopped();
  }

  std::vector<Decoded> code_;
  std::function<void(const CpuView&)> watcher_;
};

}  // namespace

std::shared_ptr<const Engine> make_interpreter(const Program& program) {
  return make_watched_interpreter(program, nullptr);
}

std::shared_ptr<const Engine> make_watched_interpreter(const Program& program,
                                                       std::function<void(const CpuView&)> watcher) {
  return std::make_shared<Interpreter>(program, std::move(watcher));
}

Context& CpuView::context() const { return run_.context; }

uint32_t CpuView::instruction() const { return static_cast<uint32_t>(run_.cursor.at - run_.code); }

int64_t CpuView::cycles() const {
  return cycle_limit - run_.cursor.fuel + run_.cursor.at->elapsed - describe(run_.cursor.at->op).cycles;
}

size_t CpuView::depth() const { return static_cast<size_t>(run_.next_caller - run_.first_caller); }

CpuView::Call CpuView::innermost() const {
  const uint32_t at = instruction();
  return {at, run_.cursor.registers, run_.stack_top - context().cart->program.function_at(at).frame_size};
}

}  // namespace mote
