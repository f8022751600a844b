#include "tools/debug/call_stack.hpp"

#include <algorithm>

namespace mote {
namespace {

using lang::ir::Inlining;
using lang::ir::Site;

// Tells of the place in the routine's own code and in each call that was inlined there, the innermost first. It leaves
// out the console's own code.
void for_visible_sites(const Activation& call, const auto& visit) {
  for (const Site* site = call.site; site != nullptr;) {
    const Inlining* inlined = site->inlined == 0 ? nullptr : &call.body->inlined_calls[site->inlined - 1];
    if (site->span.file != 0) {
      visit(*site, inlined != nullptr ? *inlined : Inlining{call.body->routine});
    }
    site = inlined != nullptr ? &inlined->site : nullptr;
  }
}

LocalValue find_local(const lang::Variable& variable, const Activation& call, uint32_t first_object, const auto& read) {
  LocalValue local{&variable};
  if (variable.known == nullptr) {
    uint32_t address =
        variable.local != nullptr ? call.address_of(call.body->objects[first_object + variable.object]) : 0;
    for (size_t step = 0; step < variable.offsets.size(); ++step) {
      const uint8_t* pointer = step > 0 ? read(address) : nullptr;
      address = (pointer != nullptr ? peek<uint32_t>(pointer) : address) + variable.offsets[step];
    }
    local.address = address;
  }
  return local;
}

// `read` gives the word at an address, or null.
void add_frames(const DebugInfo& info, const Activation& call, const auto& read, std::vector<StackFrame>& frames) {
  for_visible_sites(call, [&](const Site& site, const Inlining& owner) {
    std::vector<LocalValue>& locals =
        frames.emplace_back(StackFrame{owner.routine->name, info.origin_of(site.span)}).locals;
    for (const lang::Variable* variable = site.statement != nullptr ? site.statement->variables : nullptr;
         variable != nullptr; variable = variable->outer) {
      locals.push_back(find_local(*variable, call, owner.first_object, read));
    }
    std::reverse(locals.begin(), locals.end());
  });
}

}  // namespace

bool LocalValue::owns(uint32_t byte) const {
  return variable->local != nullptr && variable->offsets.size() == 1 &&
         byte - address.value_or(0) < variable->type->size;
}

Value LocalValue::value(ByteView ram) const {
  if (address) {
    return Value::at(*variable->type, *address, ram);
  }
  const lang::Node& known = *variable->known;
  return {*variable->type,
          known.is_constant() ? reinterpret_cast<const uint8_t*>(&known.value) : known.bytes->data() + known.value,
          ram};
}

const LocalValue* StackFrame::find(std::string_view name) const {
  const auto found = std::find_if(locals.rbegin(), locals.rend(),
                                  [&](const LocalValue& local) { return local.variable->name == name; });
  return found == locals.rend() ? nullptr : &*found;
}

// A task that no task has called is one that the console has started or resumed.
Strand strand_of(const DebugInfo& info, const Shadow& shadow) {
  const std::vector<Activation> calls = shadow.activations();
  Strand strand{.hook = calls.back().body->routine->index};
  for (auto call = calls.begin(); call != calls.end() && !strand.task; ++call) {
    for_visible_sites(*call, [&](const Site& /*site*/, const Inlining& /*owner*/) { ++strand.depth; });
    const auto& slots = info.task_slots();
    const auto slot =
        std::find_if(slots.begin(), slots.end(), [&](const auto& any) { return any.frame == call->frame_address; });
    if (call->body->routine->is_task() && slot != slots.end()) {
      strand.task = slot - slots.begin();
    }
  }
  return strand;
}

CallStack running_stack(const DebugInfo& info, const Shadow& shadow) {
  CallStack stack{strand_of(info, shadow)};
  const auto read = [&](uint32_t address) { return shadow.bytes_at(address, sizeof address); };
  for (const Activation& call : shadow.activations()) {
    add_frames(info, call, read, stack.frames);
  }
  return stack;
}

uint32_t stack_top_of(const CpuView& cpu) {
  const CpuView::Call innermost = cpu.innermost();
  return innermost.frame_address + cpu.context().cart->program.function_at(innermost.instruction).frame_size;
}

std::vector<CallStack> waiting_stacks(const DebugInfo& info, ByteView ram) {
  const auto read = [&](uint32_t address) { return address <= ram.size() - sizeof address ? &ram[address] : nullptr; };
  std::vector<CallStack> stacks;
  for (uint32_t index = 0; index < info.task_slots().size(); ++index) {
    const SymbolMap::TaskSlot& slot = info.task_slots()[index];
    if (ram[slot.alive] == 0 || ram[slot.busy] != 0) {
      continue;
    }
    std::vector<StackFrame> frames;
    uint32_t frame = slot.frame;
    for (uint32_t task = peek<uint32_t>(&ram[slot.body]) - 1; task < info.program().functions.size();) {
      const lang::RoutineCode& code = info.code_of(task);
      const uint32_t state = peek<uint32_t>(&ram[frame]) - 1;
      if (state >= code.pauses.size()) {
        break;
      }
      add_frames(info, {code.body.get(), &code.body->pauses[state].site, frame}, read, frames);
      task = code.pauses[state].awaited != nullptr ? code.pauses[state].awaited->index : UINT32_MAX;
      frame += code.pauses[state].awaited_frame;
    }
    if (!frames.empty()) {
      stacks.push_back({{index, frames.size()}, {frames.rbegin(), frames.rend()}});
    }
  }
  return stacks;
}

}  // namespace mote
