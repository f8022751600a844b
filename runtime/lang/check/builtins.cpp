#include "lang/check/builtins.hpp"

#include <array>

#include "lang/check/arguments.hpp"
#include "lang/check/checker.hpp"
#include "lang/check/expressions.hpp"
#include "lang/check/operators.hpp"
#include "lang/check/tasks.hpp"
#include "lang/lower/equality.hpp"
#include "lang/lower/numbers.hpp"
#include "lang/lower/texts.hpp"

namespace mote::lang {

namespace {

// One with no help is for the prelude alone.
constexpr auto builtin_table = std::to_array<Builtin>({
    {"abs", "(x)", "An int or fix without its sign.", 1, 1},
    {"min", "(a, b)", "The lesser; a fix if either is one.", 2, 2},
    {"max", "(a, b)", "The greater; a fix if either is one.", 2, 2},
    {"clamp", "(x, low, high)", "`x`, kept from `low` to `high`.", 3, 3},
    {"sign", "(x) -> int", "-1, 0 or 1.", 1, 1},
    {"floor", "(x) -> int", "Rounds down, as `int(x)` does.", 1, 1},
    {"ceil", "(x) -> int", "Rounds up.", 1, 1},
    {"round", "(x) -> int", "Rounds to the nearest; a half goes up.", 1, 1},
    {"raw", "(x: fix) -> int", "A fix's bits: its value in 65536ths.", 1, 1},
    {"from_raw", "(bits: int) -> fix", "The fix with those bits.", 1, 1},
    {"assert", "(condition: bool, message = \"\")",
     "Faults unless the condition holds. For a comparison it shows both values.", 1, 2},
    {"wait", "(frames = 1)", "In a task: goes on that many frames later; at once for 0 or less.", 0, 1},
    {"running", "(task) -> bool",
     "Whether any started run of a task, or the one run that a handle names, has yet to end.", 1, 1},
    {"hash", "(value) -> int", "", 1, 1},
});

}  // namespace

std::span<const Builtin> Builtins::all_builtins() { return std::span(builtin_table).first(builtin_table.size() - 1); }

void Builtins::declare_builtins() {
  Module& prelude = modules_.prelude();
  for (const Builtin& builtin : builtin_table) {
    prelude.names[builtin.name] = &prelude.symbols.emplace_back(Symbol{
        .kind = Symbol::Kind::builtin, .name = builtin.name, .is_private = builtin.help.empty(), .builtin = &builtin});
  }
}

const Node* Builtins::call_builtin(const Builtin& builtin, const Expression& call) {
  arguments_.count_arguments(call, builtin.least_arguments, builtin.most_arguments);
  const std::string_view name = builtin.name;
  if (name == "wait") {
    return tasks_.wait_in_task(call);
  }
  const Expression& first = *call.items[0].value;
  if (name == "assert") {
    return assertion(call);
  }
  if (name == "running") {
    return tasks_.is_running(first, call.span);
  }
  if (name == "hash") {
    return equality_.hash(expressions_.value(first));
  }
  if (name == "raw" || name == "from_raw") {
    const bool from_fix = name == "raw";
    return build_.convert(expressions_.convert(first, from_fix ? types_.fix : types_.integer),
                          from_fix ? types_.integer : types_.fix);
  }
  Nodes numbers;
  for (const Labelled& item : call.items) {
    numbers.push_back(numeric(*item.value));
  }
  return build_.sequence({}, on_numbers(name, numbers, call.span));
}

const Node* Builtins::on_numbers(std::string_view name, const Nodes& numbers, Span span) {
  const Node* x = numbers[0];
  if (name == "abs") {
    return build_.unary("abs"_op, x, types_.read_as(x->type));
  }
  if (name == "sign") {
    return on_numbers("clamp", {build_.convert(x, types_.integer), build_.integer(-1, span), build_.integer(1, span)},
                      span);
  }
  if (name == "clamp") {
    return numbers_.calculate(operations::minimum, numbers_.calculate(operations::maximum, x, numbers[1], span),
                              numbers[2], span);
  }
  if (name == "min" || name == "max") {
    return numbers_.calculate(name == "min" ? operations::minimum : operations::maximum, x, numbers[1], span);
  }
  return name == "floor"  ? numbers_.round_down(x)
         : name == "ceil" ? numbers_.round_up(x)
                          : numbers_.round_to_nearest(x);
}

const Node* Builtins::numeric(const Expression& expression) {
  const Node* node = expressions_.value(expression);
  if (!types_.read_as(node->type)->is_number()) {
    fail(expression.span, "expected a number, found `{}`", node->type->name);
  }
  return node;
}

const Node* Builtins::assertion(const Expression& call) {
  const Expression& claim = *call.items[0].value;
  const auto words = [&](std::string_view text) { return Piece{build_.text(text, call.span)}; };
  std::vector<Piece> message{words(fmt::format("assertion failed: {}", expressions_.quoted(claim.span)))};
  Nodes steps;
  const Node* holds = nullptr;
  if (claim.checked == nullptr && claim.kind == Expression::Kind::binary && Operators::relation_of(claim.word.text)) {
    auto [left, right] = operators_.operands(claim);
    left = build_.hold(left, steps);
    right = build_.hold(right, steps);
    holds = operators_.comparison(claim.word, left, right);
    if (Texts::can_show(left->type) && Texts::can_show(right->type)) {
      message.insert(message.end(), {words(" (left is "), {left}, words(", right is "), {right}, words(")")});
    }
  } else {
    holds = expressions_.convert(claim, types_.boolean);
  }
  if (call.items.size() == 2) {
    message.insert(message.end(), {words(": "), {expressions_.convert(*call.items[1].value, types_.str)}});
  }
  steps.push_back(
      build_.fault_if(build_.negation(holds), build_.copy(texts_.join(message, call.span, Overflow::cut), call.span)));
  return build_.block(steps, call.span);
}

}  // namespace mote::lang
