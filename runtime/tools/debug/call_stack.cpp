#include "tools/debug/call_stack.hpp"

#include <algorithm>

namespace mote {
namespace {

using Home = lang::Variable::Home;

// One call as the CPU sees it. A waiting task has no registers, and none of its variables is in one.
struct Activation {
  Whereabouts where;
  const int32_t* registers = nullptr;
  uint32_t frame_address = 0;
};

// Without the console's own, and without inlined calls that the statement has yet to make.
std::vector<SourceFrame> visible_frames(const Program& program, const Whereabouts& where) {
  std::vector<SourceFrame> frames = program.source_frames(where.instruction);
  if (const DebugInfo::Statement* statement = where.statement) {
    frames.erase(frames.begin(), std::find_if(frames.begin(), frames.end(), [&](const SourceFrame& frame) {
                   return frame.origin.inlined == statement->inlined;
                 }));
    frames.front().origin = statement->origin;
  }
  std::erase_if(frames, [](const SourceFrame& frame) { return frame.origin.line == 0; });
  return frames;
}

LocalValue find_local(const lang::Variable& variable, const Activation& call, ByteView ram) {
  LocalValue local{&variable};
  switch (variable.home) {
    case Home::in_register: local.bits = call.registers[variable.at]; break;
    case Home::in_frame: local.address = call.frame_address + variable.at; break;
    case Home::in_ram: local.address = variable.at; break;
    case Home::constant: local.bits = variable.at; break;
    case Home::table: break;
  }
  if (variable.indirect) {
    local = {&variable, local.bits ? *local.bits : peek<int32_t>(&ram[*local.address])};
  }
  return local;
}

// The result of an inlined call may go to a register that one of its own variables had.
bool is_overwritten(const Program& program, const DebugInfo::Statement& statement, const lang::Variable& variable,
                    const Whereabouts& where) {
  const Instruction& last = program.code[where.instruction];
  return where.has_run && statement.returns && variable.home == Home::in_register &&
         writes_a(describe(last.op).effect) && last.a == variable.at;
}

void add_frames(const DebugInfo& info, const Activation& call, ByteView ram, std::vector<StackFrame>& frames) {
  for (const auto& [function, origin] : visible_frames(info.program(), call.where)) {
    const DebugInfo::Statement* statement = call.where.statement;
    if (statement == nullptr || statement->inlined != origin.inlined) {
      statement = info.statement_around(call.where.instruction, origin.inlined);
    }
    std::vector<LocalValue>& locals = frames.emplace_back(StackFrame{function, origin}).locals;
    for (const lang::Variable* variable = statement != nullptr ? statement->variables : nullptr; variable != nullptr;
         variable = variable->outer) {
      locals.push_back(is_overwritten(info.program(), *statement, *variable, call.where)
                           ? LocalValue{variable}
                           : find_local(*variable, call, ram));
    }
    std::reverse(locals.begin(), locals.end());
  }
}

}  // namespace

bool LocalValue::owns(uint32_t byte) const {
  return variable->home == Home::in_frame && !variable->indirect && byte - address.value_or(0) < variable->type->size;
}

Value LocalValue::value(ByteView ram) const {
  if (address) {
    return Value::at(*variable->type, *address, ram);
  }
  const uint8_t* bytes = variable->home == Home::table ? variable->bytes->data() + variable->at
                         : bits                        ? reinterpret_cast<const uint8_t*>(&*bits)
                                                       : nullptr;
  return {*variable->type, bytes, ram};
}

const LocalValue* StackFrame::find(std::string_view name) const {
  const auto found = std::find_if(locals.rbegin(), locals.rend(),
                                  [&](const LocalValue& local) { return local.variable->name == name; });
  return found == locals.rend() ? nullptr : &*found;
}

// The console's code calls a cart's only to resume a task, whose one argument is its frame.
Strand strand_of(const DebugInfo& info, const CpuView& cpu, const Whereabouts& where) {
  const Program& program = info.program();
  const std::vector<CpuView::Call> calls = cpu.calls();
  Strand strand{.hook = program.function_at(calls.back().instruction).start};
  for (size_t level = 0; level < calls.size() && !strand.task; ++level) {
    strand.depth += visible_frames(program, level == 0 ? where : Whereabouts{calls[level].instruction}).size();
    const uint32_t caller = calls[std::min(level + 1, calls.size() - 1)].instruction;
    if (level + 1 < calls.size() && program.origins[caller].line == 0 && program.code[caller].op == "call.r"_op) {
      const auto& slots = info.task_slots();
      const auto frame = static_cast<uint32_t>(calls[level].registers[0]);
      strand.task = std::find_if(slots.begin(), slots.end(), [&](const auto& slot) { return slot.frame == frame; }) -
                    slots.begin();
    }
  }
  return strand;
}

CallStack running_stack(const DebugInfo& info, const CpuView& cpu, const Whereabouts& where) {
  CallStack stack{strand_of(info, cpu, where)};
  bool is_innermost = true;
  for (const CpuView::Call& call : cpu.calls()) {
    const uint32_t frame = info.is_task(call.instruction) ? call.registers[0] : call.frame_address;
    add_frames(info,
               {std::exchange(is_innermost, false) ? where : Whereabouts{call.instruction}, call.registers, frame},
               cpu.context().machine.ram, stack.frames);
  }
  return stack;
}

uint32_t stack_top_of(const CpuView& cpu) {
  const CpuView::Call innermost = cpu.calls().front();
  return innermost.frame_address + cpu.context().cart->program.function_at(innermost.instruction).frame_size;
}

std::vector<CallStack> waiting_stacks(const DebugInfo& info, ByteView ram) {
  std::vector<CallStack> stacks;
  for (uint32_t index = 0; index < info.task_slots().size(); ++index) {
    const SymbolMap::TaskSlot& slot = info.task_slots()[index];
    if (ram[slot.alive] == 0 || ram[slot.busy] != 0) {
      continue;
    }
    std::vector<StackFrame> frames;
    uint32_t frame = slot.frame;
    for (std::optional<uint32_t> task = peek<uint32_t>(&ram[slot.body]) - 1;
         task && *task < info.program().functions.size();) {
      const uint32_t state = peek<uint32_t>(&ram[frame]) - 1;
      if (state >= info.pauses(*task).size()) {
        break;
      }
      const DebugInfo::Pause& pause = info.pauses(*task)[state];
      add_frames(info, {{pause.instruction}, nullptr, frame}, ram, frames);
      task = pause.awaited;
      frame += pause.awaited_frame;
    }
    if (!frames.empty()) {
      stacks.push_back({{index, frames.size()}, {frames.rbegin(), frames.rend()}});
    }
  }
  return stacks;
}

}  // namespace mote
