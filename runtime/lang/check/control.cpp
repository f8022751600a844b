#include "lang/check/control.hpp"

#include "lang/check/containers.hpp"
#include "lang/check/expressions.hpp"
#include "lang/check/lambdas.hpp"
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
    const bool binds = test != nullptr && test->kind == Expression::Kind::binding;
    if (binds && position > first) {
      parts.push_back(names_.mark(branch(syntax, position), test->span, names_.innermost_binding()));
      break;
    }
    const Block names(scope_);
    Nodes body;
    if (test != nullptr) {
      const Node* holds = binds ? unwrap(*test, steps, body) : condition(*test);
      parts.push_back(parts.empty() ? holds : names_.mark(holds, test->span, names_.innermost_binding()));
    }
    body.push_back(statements_.block(*arm.body));
    parts.push_back(body.size() == 1 ? body[0] : build_.block(body, arm.body->span));
  }
  steps.push_back(build_.statement(Node::Kind::branch, parts, syntax.span));
  return steps.size() == 1 ? steps[0] : build_.block(steps, syntax.span);
}

// Binds the name of `var x = optional` or `ref x = optional`, and gives the test. `steps` run before it, and `body`
// after.
const Node* Control::unwrap(const Expression& binding, Nodes& steps, Nodes& body) {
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
  if (syntax.first->kind == Expression::Kind::binding) {
    Nodes steps;
    Nodes body;
    const Node* present = unwrap(*syntax.first, steps, body);
    steps.push_back(build_.only_if(build_.negation(present), build_.jump(Node::Kind::leave, loop, span)));
    steps.insert(steps.end(), body.begin(), body.end());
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
  }
  // The items of a pool never move; elsewhere another item now has this index.
  if (!item->collection->type->is(Type::Form::pool)) {
    steps.push_back(build_.increase(item->index, -1));
  }
  steps.push_back(loop_exit(Node::Kind::repeat, item->loop, syntax.span));
  return build_.block(steps, syntax.span);
}

}  // namespace mote::lang
