// The checker's rules for `if` and loops.
#include "lang/check/checker.hpp"

namespace mote::lang {
namespace {

constexpr std::string_view counter_is_fixed = "the loop sets it; use `while` to count in another way";

}  // namespace

// An error in a condition does not hide those in the body.
const Node* Checker::condition(const Expression& expression) {
  const Node* result = build_.constant(types_.boolean, 0, expression.span);
  attempt([&] { result = convert(expression, types_.boolean); });
  return result;
}

const Node* Checker::branch(const Statement& syntax) {
  Nodes parts;
  for (const Arm& arm : syntax.arms) {
    if (!arm.conditions.empty()) {
      const Node* test = condition(*arm.conditions[0]);
      parts.push_back(parts.empty() ? test : mark(test, arm.conditions[0]->span, innermost_name()));
    }
    parts.push_back(block(*arm.body));
  }
  return build_.statement(Node::Kind::branch, parts, syntax.span);
}

const Node* Checker::loop_body(const Statement& body, const Node* loop) {
  const Override<const Node*> inside(scope_.loop, loop);
  return block(body);
}

const Node* Checker::loop_exit(Node::Kind kind, const Node* loop, Span span) {
  if (loop == nullptr) {
    fail(span, "`{}` is outside a loop", sources_.text(span));
  }
  return build_.make({.kind = kind, .type = types_.nothing, .span = span, .target = loop});
}

const Node* Checker::while_loop(const Statement& syntax) {
  Node* loop = build_.loop(syntax.span);
  loop->operands[0] = condition(*syntax.first);
  loop->operands[1] = loop_body(*syntax.body, loop);
  loop->operands[2] = mark(build_.statement(Node::Kind::block, {}, syntax.span), syntax.span, innermost_name());
  return loop;
}

// Sets the loop to count from 0 to below `limit`, and gives the counter.
const Node* Checker::count_up(const Node* limit, Node& loop, Nodes& steps) {
  Local* local = build_.new_local(types_.integer);
  steps.push_back(build_.declare(local, build_.integer(0, loop.span), loop.span));
  const Node* counter = build_.local(local, loop.span, {});
  loop.operands[0] = build_.compare(Relation::less, counter, limit);
  loop.operands[2] = build_.increase(counter, 1);
  return counter;
}

void Checker::count_through_range(const Statement& syntax, Node& loop, Nodes& steps) {
  const Node* stride =
      syntax.second != nullptr ? convert(*syntax.second, types_.integer) : build_.integer(1, loop.span);
  if (syntax.second != nullptr && (!stride->is_constant() || stride->value == 0)) {
    sources_.fail(syntax.second->span, "a step must be a constant other than 0", "use `while` for a step that varies");
  }
  Local* local = build_.new_local(types_.integer);
  steps.push_back(build_.declare(local, convert(*syntax.first->first, types_.integer), loop.span));
  const Node* limit = build_.hold(convert(*syntax.first->second, types_.integer), steps);
  const Node* counter = build_.local(local, loop.span, {});
  const int32_t amount = stride->value;
  loop.operands[0] = build_.compare(amount > 0 ? Relation::less : Relation::greater, counter, limit);
  loop.operands[2] = build_.increase(counter, amount);
  if (amount > 1 || amount < -1) {
    // A longer step could wrap past the end of the ints, so it stops there.
    const Node* last = build_.integer((amount > 0 ? INT32_MAX : INT32_MIN) - amount, loop.span);
    const Node* held_back = extreme(amount > 0 ? operations::minimum : operations::maximum, counter, last);
    loop.operands[2] = build_.statement(Node::Kind::assign, {counter, build_.plus(held_back, amount)}, loop.span);
  }
  bind(syntax.binder.name, counter, counter_is_fixed);
}

const Node* Checker::for_loop(const Statement& syntax) {
  const Block names(scope_);
  const Expression& source = *syntax.first;
  const bool is_range = source.kind == Expression::Kind::range;
  const Type* members = is_range ? nullptr : type_named_by(source);
  if (syntax.second != nullptr && !is_range) {
    fail(syntax.second->span, "only a range has a step");
  }
  if (syntax.word && (is_range || members != nullptr)) {
    fail(syntax.word.span, "only a loop over a collection has both an index and an item");
  }
  Node* loop = build_.loop(syntax.span);
  Nodes steps;
  Nodes body;
  if (is_range) {
    count_through_range(syntax, *loop, steps);
  } else if (members != nullptr && members->is(Type::Kind::enumeration)) {
    const Node* counter = count_up(build_.integer(members->length, loop->span), *loop, steps);
    bind(syntax.binder.name, build_.convert(counter, members), counter_is_fixed);
  } else {
    const Node* collection = value(source);
    const Type& type = *collection->type;
    if (type.item == nullptr) {
      sources_.fail(source.span, fmt::format("a loop cannot go through `{}`", type.name),
                    type.is_number() ? fmt::format("write a range: `0..{}`", sources_.text(source.span)) : "");
    }
    lay_out(type.item, source.span);
    collection = type.is_aggregate() ? build_.hold_place(collection, steps) : build_.hold(collection, steps);
    const Node* limit =
        type.is(Type::Kind::array) ? build_.integer(type.length, loop->span) : build_.length(collection, loop->span);
    const Node* counter = count_up(limit, *loop, steps);
    if (syntax.word) {
      bind(syntax.word, type.key != nullptr ? build_.convert(counter, type.key) : counter, counter_is_fixed);
    }
    mark(loop->operands[2], syntax.span, innermost_name());  // the item is gone by the end of a round
    Binding& item =
        bind(syntax.binder.name, build_.hold_place(build_.counted_item(collection, counter, source.span), body));
    if (type.is(Type::Kind::list) && collection->traits.writable) {
      item.list = collection;
      item.index = counter;
      item.loop = loop;
    }
  }
  mark(loop->operands[2], syntax.span, innermost_name());
  body.push_back(loop_body(*syntax.body, loop));
  loop->operands[1] = build_.statement(Node::Kind::block, body, syntax.span);
  steps.push_back(loop);
  return build_.statement(Node::Kind::block, steps, syntax.span);
}

const Node* Checker::removal(const Statement& syntax) {
  const Binding* item = scope_.bindings.find(syntax.word.text);
  if (item == nullptr || item->list == nullptr) {
    sources_.fail(syntax.word.span, "`remove` takes the item of a `for` loop over a list that can be changed",
                  "elsewhere, write `items.remove(index)`");
  }
  note_local(syntax.word, *item);
  Nodes steps;
  remove_item(item->list, build_.copy(item->index, syntax.span), steps);
  steps.push_back(build_.increase(item->index, -1));
  steps.push_back(loop_exit(Node::Kind::repeat, item->loop, syntax.span));
  return build_.statement(Node::Kind::block, steps, syntax.span);
}

}  // namespace mote::lang
