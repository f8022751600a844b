#include "lang/generate/generator.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "lang/generate/linker.hpp"

namespace mote::lang {
namespace {

bool names_frame_variable(const Node& node) {
  return node.is(Node::Kind::local) ? node.local->addressed || node.type->is_aggregate()
                                    : std::any_of(node.operands.begin(), node.operands.end(),
                                                  [](const Node* part) { return names_frame_variable(*part); });
}

}  // namespace

Generator::Generator(Linker& linker, const Routine& routine)
    : linker_(linker), routine_(routine), span_(routine.span) {}

RoutineCode Generator::run() {
  enter();
  const size_t dispatch = routine_.is_task() ? emit_immediate("jne.i"_op, 1, 0) : 0;
  copy_changed_arguments();
  statement(*routine_.body);
  span_ = routine_.body->span;
  give({.kind = Node::Kind::give});
  if (routine_.is_task()) {
    land({dispatch});
    for (size_t state = 1; state <= resumptions_.size(); ++state) {
      aim(emit_immediate("jeq.i"_op, 1, static_cast<int64_t>(state)), resumptions_[state - 1]);
    }
    give({.kind = Node::Kind::give});
  }
  return std::move(result_);
}

void Generator::enter() {
  if (routine_.is_task()) {
    result_.parameters = take_register() + 1;
    take_frame(routine_.task_header->size);
    for (size_t position = 0; position < routine_.parameters.size(); ++position) {
      routine_.parameters[position]->home = routine_.task_header->fields[position + 1].offset;
    }
    emit("load32.r"_op, 1, 0);
    return;
  }
  // The caller passes the address for an aggregate result first.
  if (routine_.result.type->is_aggregate() && !routine_.result.by_reference) {
    take_register();
  }
  for (Local* parameter : routine_.parameters) {
    parameter->in_register = true;
    parameter->home = take_register();
  }
  result_.parameters = free_register_;
  shelter_parameters(routine_);
}

// Moves those that something refers to from their registers to the frame.
void Generator::shelter_parameters(const Routine& routine) {
  for (Local* parameter : routine.parameters) {
    if (parameter->addressed) {
      const auto passed = static_cast<Register>(parameter->home);
      parameter->in_register = false;
      parameter->home = take_frame(parameter->type->size);
      store(*parameter->type, passed, in_frame(parameter->home));
    }
  }
}

size_t Generator::emit(Op op, Register a, Register b, Register c, int64_t immediate) {
  if (std::max({a, b, c}) > UINT8_MAX) {
    linker_.sources().fail(span_, "this expression needs more than the 256 registers that a function has",
                           "work out its parts in statements of their own");
  }
  if (result_.code.size() == max_function_length) {
    linker_.sources().fail(routine_.span,
                           fmt::format("`{}` is longer than {} instructions", routine_.name, max_function_length),
                           "split it, or move its data to a constant table");
  }
  result_.code.push_back(
      {op, static_cast<uint8_t>(a), static_cast<uint8_t>(b), static_cast<uint8_t>(c), static_cast<int32_t>(immediate)});
  result_.sites.push_back({span_, inlined_number()});
  return result_.code.size() - 1;
}

void Generator::aim(size_t jump, size_t target) {
  set_jump(result_.code[jump], static_cast<int32_t>(target) - static_cast<int32_t>(jump) - 1);
}

void Generator::land(const Jumps& jumps) {
  for (const size_t jump : jumps) {
    aim(jump, result_.code.size());
  }
}

Generator::Register Generator::take_register() { return free_register_++; }

uint32_t Generator::take_frame(uint32_t size) {
  drop_freed_slots();
  const uint32_t offset = free_frame_;
  free_frame_ += (size + 3) / 4 * 4;
  if (free_frame_ > max_ram) {
    linker_.sources().fail(span_, fmt::format("the variables of `{}` need more than 1 MiB of RAM", routine_.name));
  }
  result_.frame_size = std::max(result_.frame_size, free_frame_);
  return offset;
}

void Generator::statement(const Node& node) {
  using Kind = Node::Kind;
  const RecordedCode recorded = record(node);
  span_ = node.span;
  if (node.is(Kind::declare)) {
    return declare(node);
  }
  const Register registers = free_register_;
  const uint32_t frame = free_frame_;
  switch (node.kind) {
    case Kind::sequence:
    case Kind::block:
      for (const Node* inner : node.operands) {
        statement(*inner);
      }
      break;
    case Kind::assign:
    case Kind::update: assign(node); break;
    case Kind::branch: branch(node); break;
    case Kind::loop: loop(node); break;
    case Kind::leave:
    case Kind::repeat: {
      OpenLoop& open =
          *std::find_if(loops_.rbegin(), loops_.rend(), [&](const OpenLoop& loop) { return loop.node == node.target; });
      (node.is(Kind::leave) ? open.leaves : open.repeats).push_back(emit("jump"_op));
      break;
    }
    case Kind::give: inlined_.empty() ? give(node) : give_inline(node); break;
    case Kind::wait: wait(node); break;
    case Kind::await: await(node); break;
    case Kind::pointee: statement(node[0]); break;
    case Kind::address:
      if (!node[0].is_counted) {
        operand(node);
      }
      break;
    case Kind::constant:
    case Kind::local: break;
    default:
      if (!inline_call(node, {})) {
        node.type->is_aggregate() ? void(flattened(locate(node)))
                                  : void(node.is(Kind::call_value) ? call(node) : operand(node));
      }
  }
  free_register_ = registers;
  free_frame_ = frame;
}

// What the first value put in the frame stays until the block ends, because the variable may be a view of it.
void Generator::declare(const Node& node) {
  Local& local = *node.local;
  const bool outlasts_wait = routine_.is_task() && inlined_.empty();
  local.in_register =
      !local.addressed && !local.type->is_aggregate() && !outlasts_wait && free_register_ < max_local_registers;
  if (local.in_register) {
    local.home = push(node[0]);
    return;
  }
  local.home = take_slot(*local.type, local.refers_to);
  if (!node.operands.empty()) {
    const Register registers = free_register_;
    initialise(in_frame(local.home), node[0], *local.type);
    free_register_ = registers;
  }
}

void Generator::assign(const Node& node) {
  const Node& place = node[0];
  const Register outer = current_;
  if (const auto home = register_of(place)) {
    current_ = node.is(Node::Kind::update) ? *home : outer;
    value(node[1], *home);
  } else if (const Location location = locate(place); place.type->is_aggregate()) {
    // The value is built apart from the place, since it may read the place.
    const bool is_zero = node[1].is(Node::Kind::compose) && node[1].operands.empty();
    is_zero ? zero(location, place.type->size) : copy(location, locate(node[1]), place.type->size);
  } else {
    if (node.is(Node::Kind::update)) {
      current_ = take_register();
      load(*place.type, current_, location);
    }
    const Register source = operand(node[1]);
    span_ = place.span;
    store(*place.type, source, location);
  }
  current_ = outer;
}

void Generator::branch(const Node& node) {
  Jumps ends;
  size_t arm = 0;
  for (; arm + 1 < node.operands.size(); arm += 2) {
    Jumps skips;
    {
      const RecordedCode test = record(node[arm]);
      jump_if(node[arm], false, skips);
    }
    statement(node[arm + 1]);
    if (arm + 2 < node.operands.size()) {
      ends.push_back(emit("jump"_op));
    }
    land(skips);
  }
  if (arm < node.operands.size()) {
    statement(node[arm]);
  }
  land(ends);
}

// An inner loop shares the outermost one's register.
void Generator::hold_frame_address(const Node& loop) {
  if (!frame_register_ && !routine_.is_task() && (loops_.empty() || !inlined_.empty()) &&
      free_register_ < max_local_registers && names_frame_variable(loop)) {
    frame_register_ = in_frame(0).base;
  }
}

// The test stands at both ends, so that each round takes one jump.
void Generator::loop(const Node& node) {
  const std::optional<Register> outer_frame_register = frame_register_;
  hold_frame_address(node);
  Jumps skips;
  jump_if(node[0], false, skips);
  const size_t top = result_.code.size();
  loops_.push_back({&node, std::move(skips)});
  statement(node[1]);
  const OpenLoop open = std::move(loops_.back());
  loops_.pop_back();
  land(open.repeats);
  const RecordedCode repetition = record(node[2]);
  span_ = node.span;
  if (!counted_repeat(node, top)) {
    statement(node[2]);
    Jumps again;
    jump_if(node[0], true, again);
    for (const size_t jump : again) {
      aim(jump, top);
      result_.sites[jump] = {node.span, inlined_number()};
    }
  }
  land(open.leaves);
  frame_register_ = outer_frame_register;
}

// Only `for` has an `update` for its step, and it always adds a constant to the counter that the test reads first.
bool Generator::counted_repeat(const Node& loop, size_t top) {
  if (!loop[2].is(Node::Kind::update) || loop[2][1][1].value != 1) {
    return false;
  }
  const auto counter = register_of(loop[2][0]);
  if (!counter) {
    return false;
  }
  const Node& limit = loop[0][1];
  const std::optional<int32_t> known = constant_of(limit);
  const Register bound = known ? 0 : operand(limit);
  span_ = loop.span;
  aim(known ? emit_immediate("loop.i"_op, *counter, *known) : emit("loop"_op, *counter, bound), top);
  return true;
}

void Generator::give(const Node& node) {
  std::optional<int32_t> known = 0;
  Register result = 0;
  if (!node.operands.empty() && node[0].type->is_aggregate()) {
    initialise({.base = 0}, node[0], *node[0].type);
  } else if (!node.operands.empty()) {
    known = constant_of(node[0]);
    result = known ? 0 : operand(node[0]);
  }
  known ? emit_immediate("ret.i"_op, 0, *known) : emit("ret"_op, result);
}

}  // namespace mote::lang
