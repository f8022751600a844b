#include "lang/lower/equality.hpp"

#include <algorithm>

#include "lang/lower/lists.hpp"
#include "lang/lower/loops.hpp"
#include "lang/lower/numbers.hpp"
#include "lang/lower/texts.hpp"

namespace mote::lang {

const Node* Equality::equal(const Node* left, const Node* right, Span span) {
  const Type& type = *left->type;
  if (type.is_text()) {
    return texts_.compare_texts(Relation::equal, left, right, span);
  }
  if (!type.is_aggregate() && type.item == nullptr) {
    return build_.compare(Relation::equal, left, right);
  }
  Nodes steps;
  build_.settle_both(left, right, steps);
  if (type.is_container()) {
    const std::string_view function = type.is(Type::Form::pool) ? "pool_equals" : "table_equals";
    return build_.sequence(steps, prelude_.call(function, {build_.address(left), build_.address(right)}, span, &type));
  }
  return build_.sequence(steps,
                         type.item != nullptr ? equal_items(left, right, span) : equal_fields(left, right, span));
}

// Whether a field of a record that is settled holds anything.
const Node* Equality::is_in_use(const Node* record, const Field& field) {
  const Type& type = *record->type;
  if (field.offset == 0 || !(type.is(Type::Form::optional) || type.is(Type::Form::variant))) {
    return build_.truth(true, record->span);
  }
  const Node* tag = build_.field(record, type.fields[0]);
  return type.is(Type::Form::optional)
             ? tag
             : build_.compare(Relation::equal, tag,
                              build_.integer(type.members()->find(field.name)->offset, tag->span));
}

const Node* Equality::equal_fields(const Node* left, const Node* right, Span span) {
  Nodes tests;
  for (const Field& field : left->type->fields) {
    // The tags have been found equal by now, so either side can tell.
    const Node* unused = build_.negation(is_in_use(left->is_known() ? left : right, field));
    if (unused->is_constant() && unused->value != 0) {
      continue;
    }
    const Node* test =
        build_.logical(Node::Kind::either, unused, equal(build_.field(left, field), build_.field(right, field), span));
    if (!test->is_constant()) {
      tests.push_back(test);
    } else if (test->value == 0) {
      return test;
    }
  }
  return tests.empty()       ? build_.truth(true, span)
         : tests.size() == 1 ? tests[0]
                             : build_.make({Node::Kind::both, types_.boolean, span}, tests);
}

const Node* Equality::equal_items(const Node* left, const Node* right, Span span) {
  Nodes steps;
  const Node* same = build_.variable(build_.truth(true, span), steps);
  loops_.for_each_index(left, steps, [&](const Node* counter, const Node* loop, Nodes& body) {
    const Node* test = equal(build_.counted_item(left, counter, span), build_.counted_item(right, counter, span), span);
    const Node* refute = build_.assign(same, build_.truth(false, span), span);
    body.push_back(build_.only_if(build_.negation(test),
                                  build_.block({refute, build_.jump(Node::Kind::leave, loop, span)}, span)));
  });
  return build_.logical(Node::Kind::both,
                        build_.compare(Relation::equal, lists_.count_of(left), lists_.count_of(right)),
                        build_.sequence(steps, same));
}

const Node* Equality::hash(const Node* value) {
  const Span span = value->span;
  Nodes steps;
  const Node* sum = build_.variable(build_.integer(0, span), steps);
  mix(sum, value, steps);
  // A product carries every bit upward only, so the high half is folded back down.
  const Node* high = numbers_.calculate(operations::shift_right, sum, build_.integer(16, span), span);
  return build_.sequence(steps, numbers_.calculate(operations::bit_xor, sum, high, span));
}

void Equality::mix(const Node* sum, const Node* value, Nodes& steps) {
  constexpr uint32_t golden_ratio = 0x9E3779B1;
  const Type& type = *value->type;
  const Span span = value->span;
  value = build_.settle(value, steps);
  if (type.item != nullptr) {
    loops_.for_each_index(value, steps, [&](const Node* counter, const Node* /*loop*/, Nodes& body) {
      mix(sum, build_.counted_item(value, counter, span), body);
    });
  } else if (!type.is_aggregate()) {
    const Node* added = numbers_.calculate(operations::add, sum, build_.convert(value, types_.integer), span);
    steps.push_back(build_.assign(
        sum, numbers_.calculate(operations::multiply, added, build_.integer(golden_ratio, span), span), span));
  } else if (!type.is_container()) {
    for (const Field& field : type.fields) {
      Nodes inner;
      mix(sum, build_.field(value, field), inner);
      const Node* used = is_in_use(value, field);
      steps.push_back(used->is_constant() && used->value != 0 ? build_.block(inner, span)
                                                              : build_.only_if(used, build_.block(inner, span)));
    }
  }
}

}  // namespace mote::lang
