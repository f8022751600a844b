#include "lang/check/control.hpp"

#include <algorithm>

#include "lang/check/containers.hpp"
#include "lang/check/expressions.hpp"
#include "lang/check/lambdas.hpp"
#include "lang/check/matches.hpp"
#include "lang/check/names.hpp"
#include "lang/check/statements.hpp"
#include "lang/check/warnings.hpp"
#include "lang/check/written_types.hpp"
#include "lang/lower/lists.hpp"
#include "lang/lower/loops.hpp"
#include "lang/lower/optionals.hpp"

namespace mote::lang {

// An error in a condition does not hide those in the body.
const Node* Control::condition(const Expression& expression) {
  const Node* result = build_.constant(types_.boolean, 0, expression.span);
  attempt([&] { result = expressions_.convert(expression, types_.boolean); });
  return result;
}

const Node* Control::branch(const Statement& syntax, size_t first) {
  const Nesting nesting = nest(syntax.span);
  Nodes steps;
  Nodes parts;
  for (size_t position = first; position < syntax.arms.size(); ++position) {
    const Arm& arm = syntax.arms[position];
    const Expression* test = arm.conditions.empty() ? nullptr : arm.conditions[0];
    const Tests tests = test != nullptr ? binding_tests(*test) : Tests{};
    const bool binds = !tests.empty();
    if (binds && position > first) {
      parts.push_back(names_.mark(branch(syntax, position), test->span, names_.innermost_binding()));
      break;
    }
    if (tests.size() > 1) {
      return chained_branch(syntax, position, tests);
    }
    const Block names(scope_);
    Nodes body;
    if (test != nullptr) {
      const Node* holds = binds ? unwrap(*tests[0], steps, body) : condition(*test);
      parts.push_back(parts.empty() ? holds : names_.mark(holds, test->span, names_.innermost_binding()));
    }
    body.push_back(statements_.block(*arm.body));
    parts.push_back(body.size() == 1 ? body[0] : build_.block(body, arm.body->span));
  }
  steps.push_back(build_.statement(Node::Kind::branch, parts, syntax.span));
  return steps.size() == 1 ? steps[0] : build_.block(steps, syntax.span);
}

// The parts of a condition that `&&` joins, if any of them binds a name; or else none.
Control::Tests Control::binding_tests(const Expression& condition) {
  const bool opens_with_binding = condition.kind == Expression::Kind::binding;
  const Expression* rest = opens_with_binding ? condition.first : &condition;
  Tests tests;
  for (; rest->kind == Expression::Kind::binary && rest->word.text == "&&"; rest = rest->first) {
    tests.push_back(rest->second);
  }
  if (opens_with_binding) {
    Expression binding = condition;
    binding.first = rest;
    rest = expressions_.keep(std::move(binding));
  }
  tests.push_back(rest);
  std::reverse(tests.begin(), tests.end());
  const auto binds = [](const Expression* test) { return test->kind == Expression::Kind::binding; };
  return std::any_of(tests.begin(), tests.end(), binds) ? tests : Tests{};
}

// Any of the tests can lead to the later arms, so the whole lies in a loop of one round, which an arm leaves at its
// end.
const Node* Control::chained_branch(const Statement& syntax, size_t position, const Tests& tests) {
  const Span span = syntax.span;
  Node* once = build_.loop(span);
  const auto then_leave = [&](const Node* arm) {
    return can_finish(*arm) ? build_.block({arm, build_.jump(Node::Kind::leave, once, span)}, arm->span) : arm;
  };
  const Node* taken = nullptr;
  {
    const Block names(scope_);
    taken = if_all(tests, [&] { return then_leave(statements_.block(*syntax.arms[position].body)); });
  }
  const bool has_more = position + 1 < syntax.arms.size();
  const Node* otherwise = !has_more ? build_.block({}, span)
                          : syntax.arms[position + 1].conditions.empty()
                              ? statements_.block(*syntax.arms[position + 1].body)
                              : names_.mark(branch(syntax, position + 1), syntax.arms[position + 1].conditions[0]->span,
                                            names_.innermost_binding());
  once->operands[0] = build_.truth(true, span);
  once->operands[1] = build_.block({taken, then_leave(otherwise)}, span);
  once->operands[2] = build_.block({}, span);
  return once;
}

const Node* Control::if_all(std::span<const Expression* const> tests, const std::function<const Node*()>& check_body) {
  if (tests.empty()) {
    return check_body();
  }
  const Span span = tests[0]->span;
  const Nesting nesting = nest(span);
  Nodes steps;
  Nodes body;
  const Node* holds = unwrap(*tests[0], steps, body);
  body.push_back(if_all(tests.subspan(1), check_body));
  steps.push_back(build_.only_if(holds, build_.block(body, span)));
  return build_.block(steps, span);
}

// Binds the name of `var x = optional` or `ref x = optional`, and gives the test. `steps` run before it, and `body`
// after. Any other condition is only a test.
const Node* Control::unwrap(const Expression& binding, Nodes& steps, Nodes& body) {
  if (binding.kind != Expression::Kind::binding) {
    return condition(binding);
  }
  if (binding.second != nullptr) {
    return matches_.payload_test(*binding.second, *binding.first, steps, body);
  }
  const Expression& source = *binding.first;
  const bool by_reference = binding.number != 0;
  const uint32_t start = warnings_.now();
  Opened opened{build_.truth(false, binding.span)};
  const Node* named = nullptr;
  attempt([&] {
    const Node* optional = expressions_.value(source);
    if (!optional->type->is(Type::Form::optional)) {
      sources_.fail(source.span, fmt::format("expected an optional, found `{}`", optional->type->name),
                    optional->type->is(Type::Form::handle)
                        ? "look it up in its pool, as in `monsters.get(h)`"
                        : "it always has a value, so declare it on a line of its own");
    }
    opened = optionals_.open(optional, steps);
    if (by_reference && !optional->is_place() && !opened.item->is(Node::Kind::pointee)) {
      sources_.fail(source.span, "a reference names a variable, a field or an item, and this is only a value",
                    "use `var`");
    }
    named = by_reference ? build_.hold_place(opened.item, body)
                         : statements_.local_variable(nullptr, opened.item, binding.word.span, body);
    warnings_.note_held(steps);
    warnings_.note_held(body);
  });
  const Binding& bound = names_.bind(binding.word, named);
  if (named != nullptr) {
    warnings_.watch_local(bound, opened.item, by_reference, start);
    warnings_.note_source(bound, source);
  }
  return opened.present;
}

const Node* Control::loop_body(const Statement& body, const Node* loop) {
  const Override<const Node*> inside(scope_.loop, loop);
  return statements_.block(body);
}

const Node* Control::loop_exit(Node::Kind kind, const Node* loop, Span span) {
  if (loop == nullptr) {
    fail(span, "`{}` is outside a loop", sources_.text(span));
  }
  return build_.jump(kind, loop, span);
}

const Node* Control::while_loop(const Statement& syntax) {
  const Span span = syntax.span;
  const uint32_t start = warnings_.now();
  Node* loop = build_.loop(span);
  loop->operands[2] = names_.mark(build_.block({}, span), span, names_.innermost_binding());
  const Block names(scope_);
  if (const Tests tests = binding_tests(*syntax.first); !tests.empty()) {
    Nodes steps;
    for (const Expression* test : tests) {
      Nodes body;
      const Node* present = unwrap(*test, steps, body);
      steps.push_back(build_.only_if(build_.negation(present), build_.jump(Node::Kind::leave, loop, span)));
      steps.insert(steps.end(), body.begin(), body.end());
    }
    steps.push_back(loop_body(*syntax.body, loop));
    loop->operands[0] = build_.truth(true, span);
    loop->operands[1] = build_.block(steps, span);
  } else {
    loop->operands[0] = condition(*syntax.first);
    loop->operands[1] = loop_body(*syntax.body, loop);
  }
  warnings_.note_loop(start, start);
  return loop;
}

const Node* Control::for_loop(const Statement& syntax) {
  const Block names(scope_);
  const Expression& source = *syntax.first;
  const bool is_range = source.kind == Expression::Kind::range;
  const Type* members = is_range ? nullptr : written_types_.type_named_by(source);
  if (syntax.second != nullptr && !is_range) {
    fail(syntax.second->span, "only a range has a step");
  }
  if (syntax.word && (is_range || members != nullptr)) {
    fail(syntax.word.span, "only a loop over a collection has both an index and an item");
  }
  if (members != nullptr && members->is(Type::Form::variant)) {
    fail(source.span, "a loop cannot go through `{}`, because its members have payloads", members->name);
  }
  const uint32_t before = warnings_.now();
  Node* loop = build_.loop(syntax.span);
  Nodes steps;
  Nodes body;
  if (is_range) {
    through_range(syntax, *loop, steps);
  } else if (members != nullptr && members->is(Type::Kind::enumeration)) {
    const Node* counter = loops_.count_up(build_.integer(members->length, loop->span), *loop, steps);
    names_.bind(syntax.binder.name, build_.convert(counter, members), Fixed::counter);
  } else {
    through_collection(syntax, *loop, steps, body);
  }
  names_.mark(loop->operands[2], syntax.span, names_.innermost_binding());
  const uint32_t start = warnings_.now();
  body.push_back(loop_body(*syntax.body, loop));
  warnings_.note_loop(before, start);
  loop->operands[1] = build_.block(body, syntax.span);
  steps.push_back(loop);
  return build_.block(steps, syntax.span);
}

void Control::through_range(const Statement& syntax, Node& loop, Nodes& steps) {
  const Node* stride =
      syntax.second != nullptr ? expressions_.convert(*syntax.second, types_.integer) : build_.integer(1, loop.span);
  if (syntax.second != nullptr && (!stride->is_constant() || stride->value == 0)) {
    sources_.fail(syntax.second->span, "a step must be a constant other than 0", "use `while` for a step that varies");
  }
  const Node* start = expressions_.convert(*syntax.first->first, types_.integer);
  const Node* end = expressions_.convert(*syntax.first->second, types_.integer);
  names_.bind(syntax.binder.name, loops_.count_through(start, end, stride->value, loop, steps), Fixed::counter);
}

void Control::through_collection(const Statement& syntax, Node& loop, Nodes& steps, Nodes& body) {
  const Expression& source = *syntax.first;
  const uint32_t start = warnings_.now();
  const Node* whole = expressions_.value(source);
  const Type& type = *whole->type;
  if (type.item == nullptr && !type.is_container()) {
    sources_.fail(source.span, fmt::format("a loop cannot go through `{}`", type.name),
                  type.is_number() ? fmt::format("write a range: `0..{}`", sources_.text(source.span)) : "");
  }
  const Node* collection = type.is_aggregate() ? build_.hold_place(whole, steps) : build_.hold(whole, steps);
  warnings_.note_held(steps);
  const Node* items = type.is_container() ? containers_.entries_of(collection, steps) : collection;
  written_types_.lay_out(items->type->item, source.span);
  const Node* counter = loops_.count_up(lists_.count_of(build_.copy(items, loop.span)), loop, steps);
  if (type.is(Type::Form::table)) {
    containers_.revisit_gaps(items, counter, loop, steps, body);
  }
  warnings_.note_walk(syntax, type);
  if (syntax.word && !type.is_container()) {
    names_.bind(syntax.word, type.key != nullptr ? build_.convert(counter, type.key) : counter, Fixed::counter);
  }
  names_.mark(loop.operands[2], syntax.span, names_.innermost_binding());  // the item is gone by the end of a round
  const auto bind_removable = [&](Word name, const Node* node, Fixed fixed) -> const Binding& {
    Binding& binding = names_.bind(name, node, fixed);
    if ((type.is(Type::Kind::list) || type.is_container()) && collection->traits.writable) {
      binding.collection = collection;
      binding.index = counter;
      binding.loop = &loop;
    }
    return binding;
  };
  const Node* item = build_.counted_item(items, counter, source.span);
  if (type.is_container()) {
    const Containers::Entry entry = containers_.open_entry(type, item, counter, &loop, body);
    const bool names_only_key = type.is(Type::Form::table) && !syntax.word;
    if (syntax.word || names_only_key) {
      bind_removable(names_only_key ? syntax.binder.name : syntax.word, build_.variable(entry.key, body), Fixed::key);
    }
    if (names_only_key) {
      return;
    }
    item = entry.item;
  }
  warnings_.watch_item(bind_removable(syntax.binder.name, build_.hold_place(item, body), Fixed::no), item, start);
  warnings_.note_held(body);
}

const Node* Control::removal(const Statement& syntax) {
  const Binding* item = scope_.bindings.find(syntax.word.text);
  if (item == nullptr || item->collection == nullptr || lambdas_.reach(*item) != item->node) {
    sources_.fail(syntax.word.span,
                  "`remove` takes the item of a `for` loop over a list, a pool or a table that can be changed",
                  "elsewhere, write `items.remove(index)`");
  }
  if (listener_ != nullptr) {
    listener_->named(syntax.word, item->referent());
  }
  Nodes steps;
  const Node* position = build_.copy(item->index, syntax.span);
  if (item->collection->type->is_container()) {
    steps.push_back(containers_.remove_entry(item->collection, position));
  } else {
    lists_.remove_item(item->collection, position, steps);
    steps.push_back(build_.increase(item->index, -1));  // another item now has this index
  }
  steps.push_back(loop_exit(Node::Kind::repeat, item->loop, syntax.span));
  return build_.block(steps, syntax.span);
}

}  // namespace mote::lang
