// The functions that the compiler spells out itself.
#include <array>

#include "lang/check/checker.hpp"

namespace mote::lang {

std::span<const Builtin> Checker::builtins() {
  static constexpr auto table = std::to_array<Builtin>({
      {"abs", "(x)", "An int or fix without its sign.", 1, 1, &Checker::builtin_abs},
      {"min", "(a, b)", "The lesser; a fix if either is one.", 2, 2, &Checker::builtin_min},
      {"max", "(a, b)", "The greater; a fix if either is one.", 2, 2, &Checker::builtin_max},
      {"clamp", "(x, low, high)", "`x`, kept from `low` to `high`.", 3, 3, &Checker::builtin_clamp},
      {"sign", "(x) -> int", "-1, 0 or 1.", 1, 1, &Checker::builtin_sign},
      {"floor", "(x) -> int", "Rounds down, as `int(x)` does.", 1, 1, &Checker::builtin_floor},
      {"ceil", "(x) -> int", "Rounds up.", 1, 1, &Checker::builtin_ceil},
      {"round", "(x) -> int", "Rounds to the nearest; a half goes up.", 1, 1, &Checker::builtin_round},
      {"raw", "(x: fix) -> int", "A fix's bits: its value in 65536ths.", 1, 1, &Checker::builtin_raw},
      {"from_raw", "(bits: int) -> fix", "The fix with those bits.", 1, 1, &Checker::builtin_from_raw},
      {"assert", "(condition: bool, message = \"\")",
       "Faults unless the condition holds. For a comparison it shows both values.", 1, 2, &Checker::builtin_assert},
      {"wait", "(frames = 1)", "In a task: goes on that many frames later; at once for 0 or less.", 0, 1,
       &Checker::builtin_wait},
      {"running", "(task) -> bool", "Whether a task that was started has yet to end.", 1, 1, &Checker::builtin_running},
  });
  return table;
}

void Checker::declare_builtins() {
  Module& prelude = modules_.prelude();
  for (const Builtin& builtin : builtins()) {
    prelude.names[builtin.name] =
        &prelude.symbols.emplace_back(Symbol{.kind = Symbol::Kind::builtin, .name = builtin.name, .builtin = &builtin});
  }
}

const Node* Checker::numeric(const Expression& expression) {
  const Node* node = value(expression);
  if (!types_.read_as(node->type)->is_number()) {
    fail(expression.span, "expected a number, found `{}`", node->type->name);
  }
  return node;
}

const Node* Checker::extreme(const Operation& operation, const Node* a, const Node* b) {
  const Type* type = common_type(a->type, b->type);
  a = coerce(a, type, a->span);
  return build_.binary(operation, a, coerce(b, type, b->span), type, a->span);
}

const Node* Checker::builtin_abs(const Expression& call) {
  const Node* x = numeric(*call.items[0].value);
  return build_.unary("abs"_op, x, types_.read_as(x->type));
}

const Node* Checker::builtin_min(const Expression& call) {
  const Node* a = numeric(*call.items[0].value);
  return extreme(operations::minimum, a, numeric(*call.items[1].value));
}

const Node* Checker::builtin_max(const Expression& call) {
  const Node* a = numeric(*call.items[0].value);
  return extreme(operations::maximum, a, numeric(*call.items[1].value));
}

const Node* Checker::builtin_clamp(const Expression& call) {
  const Node* raised = builtin_max(call);
  return extreme(operations::minimum, raised, numeric(*call.items[2].value));
}

const Node* Checker::builtin_sign(const Expression& call) {
  const Node* bits = build_.convert(numeric(*call.items[0].value), types_.integer);
  return extreme(operations::minimum, extreme(operations::maximum, bits, build_.integer(-1, call.span)),
                 build_.integer(1, call.span));
}

const Node* Checker::builtin_floor(const Expression& call) {
  const Node* x = numeric(*call.items[0].value);
  return x->type == types_.fix ? round_down(x) : build_.sequence({}, x);
}

const Node* Checker::builtin_ceil(const Expression& call) {
  const Node* x = numeric(*call.items[0].value);
  if (x->type != types_.fix) {
    return build_.sequence({}, x);
  }
  Nodes steps;
  x = build_.hold(x, steps);
  const Node* fraction = calculate("%", x, build_.integer(1, call.span), call.span);
  const Node* carry =
      extreme(operations::minimum, build_.convert(fraction, types_.integer), build_.integer(1, call.span));
  return build_.sequence(steps, calculate("+", round_down(x), carry, call.span));
}

// Counts in halves, so that the greatest fix does not wrap.
const Node* Checker::builtin_round(const Expression& call) {
  const Node* x = numeric(*call.items[0].value);
  if (x->type != types_.fix) {
    return build_.sequence({}, x);
  }
  const Node* halves = calculate(">>", x, build_.integer(15, call.span), call.span);
  return calculate(">>", build_.plus(halves, 1), build_.integer(1, call.span), call.span);
}

const Node* Checker::builtin_raw(const Expression& call) {
  return build_.convert(convert(*call.items[0].value, types_.fix), types_.integer);
}

const Node* Checker::builtin_from_raw(const Expression& call) {
  return build_.convert(convert(*call.items[0].value, types_.integer), types_.fix);
}

const Node* Checker::builtin_assert(const Expression& call) {
  const Expression& claim = *call.items[0].value;
  const auto words = [&](std::string_view text) { return Piece{build_.text(text, call.span)}; };
  std::vector<Piece> message{words(fmt::format("assertion failed: {}", quoted(claim.span)))};
  Nodes steps;
  const Node* holds = nullptr;
  if (claim.kind == Expression::Kind::binary && relation_of(claim.word.text)) {
    auto [left, right] = operands(claim);
    left = build_.hold(left, steps);
    right = build_.hold(right, steps);
    holds = comparison(claim.word, left, right);
    if (can_show(left->type)) {
      message.insert(message.end(), {words(" (left is "), {left}, words(", right is "), {right}, words(")")});
    }
  } else {
    holds = convert(claim, types_.boolean);
  }
  if (call.items.size() == 2) {
    message.insert(message.end(), {words(": "), {convert(*call.items[1].value, types_.str)}});
  }
  steps.push_back(fault_if(build_.negation(holds), build_.copy(join(message, call.span, Overflow::cut), call.span)));
  return build_.statement(Node::Kind::block, steps, call.span);
}

}  // namespace mote::lang
