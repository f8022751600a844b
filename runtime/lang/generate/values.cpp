// The generator's rules for values that fit in a register, and for conditions.
#include <array>

#include "lang/generate/effects.hpp"
#include "lang/generate/generator.hpp"
#include "lang/generate/linker.hpp"
#include "lang/tree/builder.hpp"

namespace mote::lang {
namespace {

struct Comparison {
  Relation opposite;
  Relation mirrored;  // the same test with its sides swapped
  Op with_immediate;
  std::optional<Op> with_register;
};

constexpr std::array<Comparison, 6> comparisons{{
    {Relation::unequal, Relation::equal, "jeq.i"_op, "jeq"_op},
    {Relation::equal, Relation::unequal, "jne.i"_op, "jne"_op},
    {Relation::at_least, Relation::greater, "jlt.i"_op, "jlt"_op},
    {Relation::greater, Relation::at_least, "jle.i"_op, "jle"_op},
    {Relation::at_most, Relation::less, "jgt.i"_op},
    {Relation::less, Relation::at_most, "jge.i"_op},
}};

const Comparison& comparison_for(Relation relation) { return comparisons[static_cast<size_t>(relation)]; }

}  // namespace

void Generator::value(const Node& node, Register target) {
  using Kind = Node::Kind;
  const Register registers = free_register_;
  const auto move_from = [&](Register source) {
    if (source != target) {
      emit("move"_op, target, source);
    }
  };
  span_ = node.span;
  if (const std::optional<int32_t> known = constant_of(node)) {
    emit_immediate("set"_op, target, *known);
    return;
  }
  if (inline_call(node, {.target = target})) {
    return;
  }
  switch (node.kind) {
    case Kind::current: move_from(current_); break;
    case Kind::address: address(locate(node[0]), target); break;
    case Kind::convert: value(node[0], target); break;
    case Kind::unary: emit(node.op, target, operand(node[0])); break;
    case Kind::binary: binary(node, target); break;
    case Kind::compare:
    case Kind::both:
    case Kind::either:
    case Kind::negation:
    case Kind::choice: choice(node, target); break;
    case Kind::checked: {
      const Register index = operand(node[0]);
      check_index(index, node[1], node.span);
      move_from(index);
      break;
    }
    case Kind::call:
    case Kind::call_value:
    case Kind::system: move_from(call(node)); break;
    case Kind::sequence: value(run_steps(node), target); break;
    default:
      if (const auto home = register_of(node)) {
        move_from(*home);
      } else {
        const Location location = locate(node);
        span_ = node.span;
        load(*node.type, target, location);
      }
  }
  free_register_ = registers;
}

// Puts the value in the first free register, and takes that register.
Generator::Register Generator::push(const Node& node) {
  value(node, free_register_);
  return take_register();
}

// An aggregate goes as its address: that of a copy, if other code could change it meanwhile.
Generator::Register Generator::push_argument(const Node& node, const Node& call) {
  if (!node.type->is_aggregate()) {
    return push(node);
  }
  const Register slot = free_register_;
  address(node.traits.changeable && !changes_nothing(call) ? temporary(node) : locate(node), slot);
  free_register_ = slot;
  return take_register();
}

// Folds what inlining has made constant, but for a division by zero, which is left to fault.
std::optional<int32_t> Generator::constant_of(const Node& node) {
  switch (node.kind) {
    case Node::Kind::constant: return node.value;
    case Node::Kind::local: return node.local->constant;
    case Node::Kind::convert: return constant_of(node[0]);
    case Node::Kind::unary:
    case Node::Kind::binary: {
      // One level deep, so that a long chain of operators is not walked again at each link.
      const auto leaf = [](const Node& side) { return side.operands.empty() ? constant_of(side) : std::nullopt; };
      const Opcode& row = describe(node.is(Node::Kind::unary) ? node.op : node.operation->with_register);
      const std::optional<int32_t> left = leaf(node[0]);
      const std::optional<int32_t> right = leaf(*node.operands.back());
      return left && right && !(row.divides && right == 0) ? std::optional(row.compute(*left, *right)) : std::nullopt;
    }
    default: return std::nullopt;
  }
}

// A register that holds the value and must not be written.
Generator::Register Generator::operand(const Node& node) {
  if (node.is(Node::Kind::current)) {
    return current_;
  }
  const auto home = register_of(node);
  return home ? *home : push(node);
}

void Generator::binary(const Node& node, Register target) {
  const Operation& operation = *node.operation;
  const size_t constant_side = &operation == &operations::subtract ? 0 : 1;
  if (const std::optional<int32_t> known = constant_of(node[constant_side])) {
    const Register other = operand(node[1 - constant_side]);
    span_ = node.span;
    emit(operation.with_immediate, target, other, 0, *known);
  } else {
    const Register left = operand(node[0]);
    const Register right = operand(node[1]);
    span_ = node.span;
    emit(operation.with_register, target, left, right);
  }
}

// A condition's value is a choice between 1 and 0.
void Generator::choice(const Node& node, Register target) {
  const bool is_choice = node.is(Node::Kind::choice);
  Jumps otherwise;
  jump_if(is_choice ? node[0] : node, false, otherwise);
  is_choice ? value(node[1], target) : void(emit_immediate("set"_op, target, 1));
  const size_t end = emit("jump"_op);
  land(otherwise);
  is_choice ? value(node[2], target) : void(emit_immediate("set"_op, target, 0));
  land({end});
}

void Generator::check_index(Register index, const Node& length, Span span) {
  const std::optional<Register> bound = length.is_constant() ? std::nullopt : std::optional(operand(length));
  span_ = span;
  bound ? emit("check"_op, index, *bound) : emit_immediate("check.i"_op, index, length.value);
}

// Gives the register that holds the result. An aggregate result goes to `result`.
Generator::Register Generator::call(const Node& node, const Location* result) {
  const bool by_value = node.is(Node::Kind::call_value);
  const Register function = by_value ? operand(node[0]) : 0;
  const Register window = free_register_;
  if (result != nullptr) {
    push_address(*result);
  }
  for (size_t position = by_value ? 1 : 0; position < node.operands.size(); ++position) {
    push_argument(node[position], node);
  }
  span_ = node.span;
  if (by_value) {
    emit("call.r"_op, window, function, 0, free_register_ - window);
  } else if (node.is(Node::Kind::call)) {
    emit_immediate("call"_op, window, node.routine->index);
  } else {
    emit_immediate("sys"_op, window, linker_.tables().system_call(*node.name));
  }
  return window;
}

// Runs all but the last part of a sequence, and gives that.
const Node& Generator::run_steps(const Node& sequence) {
  for (size_t step = 0; step + 1 < sequence.operands.size(); ++step) {
    statement(sequence[step]);
  }
  return *sequence.operands.back();
}

// Jumps when the condition is `outcome`, and otherwise goes on.
void Generator::jump_if(const Node& condition, bool outcome, Jumps& jumps) {
  using Kind = Node::Kind;
  if (const std::optional<int32_t> known = constant_of(condition)) {
    if ((*known != 0) == outcome) {
      jumps.push_back(emit("jump"_op));
    }
    return;
  }
  if (inline_call(condition, {.jumps = &jumps, .outcome = outcome})) {
    return;
  }
  const Register registers = free_register_;
  switch (condition.kind) {
    case Kind::negation: jump_if(condition[0], !outcome, jumps); break;
    case Kind::both:
    case Kind::either: {
      // The outcome that lets one operand settle the whole.
      const bool decisive = condition.is(Kind::either);
      Jumps settled_otherwise;
      for (size_t part = 0; part + 1 < condition.operands.size(); ++part) {
        jump_if(condition[part], decisive, decisive == outcome ? jumps : settled_otherwise);
      }
      jump_if(*condition.operands.back(), outcome, jumps);
      land(settled_otherwise);
      break;
    }
    case Kind::compare: compare(condition, outcome, jumps); break;
    case Kind::sequence: jump_if(run_steps(condition), outcome, jumps); break;
    default: jumps.push_back(emit_immediate(outcome ? "jne.i"_op : "jeq.i"_op, operand(condition), 0));
  }
  free_register_ = registers;
}

void Generator::compare(const Node& node, bool outcome, Jumps& jumps) {
  const Comparison& straight = comparison_for(outcome ? node.relation : comparison_for(node.relation).opposite);
  const Comparison& mirrored = comparison_for(straight.mirrored);
  if (const std::optional<int32_t> known_right = constant_of(node[1])) {
    jumps.push_back(emit_immediate(straight.with_immediate, operand(node[0]), *known_right));
  } else if (const std::optional<int32_t> known_left = constant_of(node[0])) {
    jumps.push_back(emit_immediate(mirrored.with_immediate, operand(node[1]), *known_left));
  } else {
    const Register left = operand(node[0]);
    const Register right = operand(node[1]);
    jumps.push_back(straight.with_register ? emit(*straight.with_register, left, right)
                                           : emit(mirrored.with_register.value_or(Op{}), right, left));
  }
}

}  // namespace mote::lang
