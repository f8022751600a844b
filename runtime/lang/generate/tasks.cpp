// The generator's rules for tasks: their waits, and the record of what their frames hold at each.
#include <utility>

#include "lang/generate/generator.hpp"
#include "lang/generate/linker.hpp"

namespace mote::lang {

// A task's arguments stay as they were given, so that a reload can start it again.
void Generator::copy_changed_arguments() {
  for (Local* parameter : routine_.parameters) {
    if (routine_.is_task() && parameter->changed) {
      const uint32_t given = std::exchange(parameter->home, take_slot(*parameter->type));
      load(*parameter->type, free_register_, in_frame(given));
      store(*parameter->type, free_register_, in_frame(parameter->home));
    }
  }
}

// Takes room in the frame, and notes what it holds if that may last through a wait.
uint32_t Generator::take_slot(const Type& type, const Type* refers_to) {
  const uint32_t offset = take_frame(type.size);
  if (routine_.is_task() && inlined_.empty()) {
    result_.slots.push_back({offset, refers_to != nullptr ? Passing{refers_to, true} : Passing{&type}, top_slot_});
    top_slot_ = result_.slots.size() - 1;
  }
  return offset;
}

void Generator::drop_freed_slots() {
  while (top_slot_ && result_.slots[*top_slot_].offset >= free_frame_) {
    top_slot_ = result_.slots[*top_slot_].below;
  }
}

RecordedCode Generator::record(const Node& node) {
  return {linker_.recorder(), routine_, node, result_.code, inlined_number()};
}

// Stores the number of the next place to resume at.
void Generator::mark_resumption(const Routine* awaited, uint32_t awaited_frame) {
  drop_freed_slots();
  result_.pauses.push_back({top_slot_, awaited, awaited_frame, result_.code.size()});
  const Register state = take_register();
  emit_immediate("set"_op, state, static_cast<int64_t>(resumptions_.size()) + 1);
  emit("store32.r"_op, state, 0);
}

void Generator::wait(const Node& node) {
  const Register frames = operand(node[0]);
  const size_t skip = emit_immediate("jle.i"_op, frames, 0);
  mark_resumption();
  emit("ret"_op, frames);
  resumptions_.push_back(result_.code.size());
  land({skip});
}

// The inner task's frame lies inside this one, and each wait of the inner task is one of this task.
void Generator::await(const Node& node) {
  const Location frame = in_frame(take_frame(linker_.code_of(*node.routine, node.span).frame_size));
  initialise(frame, node[0], *node[0].type);
  span_ = node.span;
  mark_resumption(node.routine, frame.offset);
  resumptions_.push_back(result_.code.size());
  const Register window = push_address(frame);
  emit_immediate("call"_op, window, node.routine->index);
  const size_t finished = emit_immediate("jeq.i"_op, window, 0);
  emit("ret"_op, window);
  land({finished});
}

}  // namespace mote::lang
