// Puts the code of small functions in place of their calls. Each instruction still knows the function and the call that
// it came from, so faults and tools show the source as it was written.
#include <algorithm>

#include "lang/generate/effects.hpp"
#include "lang/generate/generator.hpp"
#include "lang/generate/linker.hpp"

namespace mote::lang {
namespace {

// In nodes of the tree. A call inside a loop is worth more code.
constexpr int max_inline_size = 40;
constexpr int max_inline_size_in_loop = 100;
// Inlining stops well short of a function's limits, so that it is never what breaks them.
constexpr size_t inline_code_room = 4000;
constexpr int inline_register_room = 64;

}  // namespace

// Stops counting once the routine is too large to inline. Bytes in the frame count too.
void Generator::survey(const Node& node, Outline& outline) {
  const bool takes_frame = !node.is_place() && node.type->is_aggregate();
  const Type& type = node.is(Node::Kind::declare) ? *node.local->type : *node.type;
  outline.size += 1 + static_cast<int>(takes_frame || node.is(Node::Kind::declare) ? type.size / 8 : 0);
  if (node.is(Node::Kind::declare)) {
    outline.locals.push_back(node.local);
  }
  if ((node.is(Node::Kind::assign) || node.is(Node::Kind::update)) && node[0].is(Node::Kind::local)) {
    outline.written.push_back(node[0].local);
  }
  for (const Node* part : node.operands) {
    if (outline.size <= outline.limit) {
      survey(*part, outline);
    }
  }
}

// False, with nothing done, when the node is no call that is worth it.
bool Generator::inline_call(const Node& node, Inlined destination) {
  if (!node.is(Node::Kind::call) || inlined_.size() == max_inlined_depth || result_.code.size() > inline_code_room ||
      free_register_ > inline_register_room) {
    return false;
  }
  const Routine& callee = *node.routine;
  // Each level has half the room of the one around it, so that code cannot multiply.
  Outline outline{.limit = (loops_.empty() ? max_inline_size : max_inline_size_in_loop) >> inlined_.size(),
                  .locals = callee.parameters};
  survey(*callee.body, outline);
  if (outline.size > outline.limit ||
      std::any_of(inlined_.begin(), inlined_.end(), [&](const Inlined& open) { return open.routine == &callee; }) ||
      !linker_.take_inlining_room(outline.size)) {
    return false;
  }

  const Register registers = free_register_;
  const std::vector<Local> parameters = pass_inline(node, outline);
  // A function may be inlined in itself, so its locals get their homes back afterward.
  std::vector<Local> before;
  for (const Local* local : outline.locals) {
    before.push_back(*local);
  }
  for (size_t position = 0; position < parameters.size(); ++position) {
    *callee.parameters[position] = parameters[position];
  }
  destination.routine = &callee;
  destination.number = linker_.add_inlined_call(callee.name, {node.span, inlined_number()});
  destination.last = callee.body->operands.empty() ? nullptr : callee.body->operands.back();
  inlined_.push_back(std::move(destination));
  shelter_parameters(callee);
  statement(*callee.body);
  // The verifier does not know that nothing comes back from `fail`.
  if (const Inlined& into = inlined_.back(); into.target && !into.last->is(Node::Kind::give)) {
    emit_immediate("set"_op, *into.target, 0);
  }
  land(inlined_.back().ends);
  inlined_.pop_back();
  for (size_t position = 0; position < before.size(); ++position) {
    *outline.locals[position] = before[position];
  }
  free_register_ = registers;
  span_ = node.span;
  return true;
}

// The register that already holds what the argument passes, which for an aggregate is its address.
std::optional<Generator::Register> Generator::register_passed(const Node& argument, const Node& call) {
  if (!argument.type->is_aggregate()) {
    return register_of(argument);
  }
  const Node& whole = argument.is(Node::Kind::field) && argument.value == 0 ? argument[0] : argument;
  return whole.is(Node::Kind::pointee) && (!argument.traits.changeable || changes_nothing(call)) ? register_of(whole[0])
                                                                                                 : std::nullopt;
}

// A parameter that is only read needs no copy of a constant, or of a register that the function cannot reach.
std::vector<Local> Generator::pass_inline(const Node& call, const Outline& outline) {
  std::vector<Local> parameters;
  for (const Local* declared : call.routine->parameters) {
    const Node& argument = call[parameters.size()];
    const bool only_read = !declared->addressed &&
                           std::find(outline.written.begin(), outline.written.end(), declared) == outline.written.end();
    Local parameter{.type = declared->type, .addressed = declared->addressed};
    parameter.constant = only_read ? constant_of(argument) : std::nullopt;
    if (!parameter.constant) {
      const std::optional<Register> shared = only_read ? register_passed(argument, call) : std::nullopt;
      parameter.in_register = true;
      parameter.home = shared ? *shared : push_argument(argument, call);
    }
    parameters.push_back(parameter);
  }
  return parameters;
}

// A `return` of the innermost inlined function. Working out its value may inline more, which moves `inlined_`.
void Generator::give_inline(const Node& node) {
  const Inlined into = inlined_.back();
  if (!node.operands.empty()) {
    if (into.jumps != nullptr) {
      jump_if(node[0], into.outcome, *into.jumps);
    } else if (into.location != nullptr) {
      initialise(*into.location, node[0], *node[0].type);
    } else {
      into.target ? value(node[0], *into.target) : statement(node[0]);
    }
  }
  if (&node != into.last) {
    span_ = node.span;
    inlined_.back().ends.push_back(emit("jump"_op));
  }
}

}  // namespace mote::lang
