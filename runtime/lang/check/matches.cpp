#include "lang/check/matches.hpp"

#include <algorithm>
#include <map>

#include "lang/check/arguments.hpp"
#include "lang/check/choices.hpp"
#include "lang/check/expressions.hpp"
#include "lang/check/literals.hpp"
#include "lang/check/names.hpp"
#include "lang/check/operators.hpp"
#include "lang/check/statements.hpp"
#include "lang/check/warnings.hpp"
#include "lang/check/written_types.hpp"
#include "lang/lower/optionals.hpp"
#include "lang/lower/texts.hpp"

namespace mote::lang {

// The values that a match's patterns have taken, as ranges that do not overlap.
class Coverage {
 public:
  // False when any of them is taken already.
  bool add(int64_t low, int64_t end) {
    const auto next = ends_.lower_bound(low);
    if ((next != ends_.end() && next->first < end) || (next != ends_.begin() && std::prev(next)->second > low)) {
      return false;
    }
    ends_[low] = end;
    return true;
  }

 private:
  std::map<int64_t, int64_t> ends_;
};

const Node* Matches::match_statement(const Statement& syntax) {
  Nodes steps;
  Nodes bodies;
  const Nodes tests = arm_tests(syntax, steps, [&](const Arm& arm, Nodes& body) {
    body.push_back(statements_.attempted_statement(*arm.body));
    bodies.push_back(build_.block(body, arm.span));
  });
  Nodes parts;
  for (size_t position = 0; position < bodies.size(); ++position) {
    if (position < tests.size()) {
      parts.push_back(tests[position]);
    }
    parts.push_back(bodies[position]);
  }
  steps.push_back(build_.statement(Node::Kind::branch, parts, syntax.span));
  return build_.block(steps, syntax.span);
}

const Node* Matches::match_value(const Statement& syntax, const Type* wanted) {
  constexpr size_t max_arms = 500;  // each lies inside the one before it
  if (syntax.arms.size() > max_arms) {
    fail(syntax.arms[max_arms].span, "a `match` that gives a value has at most {} arms", max_arms);
  }
  Nodes steps;
  std::vector<Nodes> bindings;
  Alternatives alternatives{wanted};
  const Nodes tests = arm_tests(syntax, steps, [&](const Arm& arm, Nodes& body) {
    choices_.add_alternative(alternatives, *arm.body->first);
    bindings.push_back(body);
  });
  if (tests.size() == syntax.arms.size()) {
    sources_.fail(syntax.span, "this `match` gives a value, so it needs an arm for every case",
                  "end it with `else => ...`");
  }
  const Nodes values = choices_.settled_alternatives(alternatives, syntax.span);
  const Node* result = build_.sequence(bindings.back(), values.back());
  for (size_t position = tests.size(); position-- > 0;) {
    result = build_.choice(tests[position], build_.sequence(bindings[position], values[position]), result);
  }
  return build_.sequence(steps, result);
}

const Node* Matches::payload_test(const Expression& pattern, const Expression& subject, Nodes& steps, Nodes& body) {
  const Node* whole = build_.settle(expressions_.value(subject), steps);
  if (!whole->type->is(Type::Form::variant)) {
    fail(subject.span, "expected an enum with payloads, found `{}`", whole->type->name);
  }
  if (pattern.kind != Expression::Kind::call) {
    sources_.fail(pattern.span, "this pattern gives no names", "to test for a member, compare with `==`");
  }
  const Node* member = member_pattern(*pattern.first, *whole->type);
  bind_payload(pattern, whole, body);
  return build_.compare(Relation::equal, optionals_.member_of(whole), member);
}

// A test for each arm, but for a last one that needs none. `check_arm` is called where the arm's payload is bound, with
// the steps that bind it.
Nodes Matches::arm_tests(const Statement& syntax, Nodes& steps,
                         const std::function<void(const Arm&, Nodes&)>& check_arm) {
  const Node* subject = expressions_.value(*syntax.first);
  subject = build_.settle(subject->type->is_text() ? texts_.text_of(subject) : subject, steps);
  const Node* tested = subject->type->is_aggregate() ? build_.hold(optionals_.member_of(subject), steps) : subject;
  const Type* type = types_.read_as(tested->type);
  if (type != types_.integer && type != types_.boolean && type != types_.str && !type->is(Type::Kind::enumeration)) {
    sources_.fail(syntax.first->span,
                  fmt::format("`match` takes an int, a bool, an enum or a string, not `{}`", type->name),
                  type->is(Type::Form::optional) ? "open an optional with `if var x = ...` or `??`" : "");
  }
  Coverage covered;
  Nodes tests;
  bool has_else = false;
  for (const Arm& arm : syntax.arms) {
    if (std::exchange(has_else, arm.conditions.empty())) {
      fail(arm.span, "`else` must be the last arm");
    }
    const Block names(scope_);
    Nodes alternatives;
    Nodes body;
    for (const Expression* pattern : arm.conditions) {
      if (pattern->kind == Expression::Kind::name && pattern->word.text == "_" &&
          scope_.bindings.find("_") == nullptr && names_.symbol_named_by(*pattern) == nullptr) {
        sources_.fail(pattern->span, "`_` is not a pattern", "the arm for all other values is `else => ...`");
      }
      const bool binds = subject->type->is(Type::Form::variant) && pattern->kind == Expression::Kind::call;
      if (binds && arm.conditions.size() > 1) {
        sources_.fail(pattern->span, "a pattern that names a payload needs an arm of its own",
                      "leave out the brackets");
      }
      alternatives.push_back(pattern_test(binds ? *pattern->first : *pattern, *subject->type, tested, covered));
      if (binds) {
        bind_payload(*pattern, subject, body);
      }
    }
    if (!has_else) {
      tests.push_back(any_holds(alternatives, arm.span));
    }
    check_arm(arm, body);
  }
  if (!has_else && is_exhaustive(*type, covered, syntax.span)) {
    tests.pop_back();
  }
  return tests;
}

// It is a constant if the tests are, so that a `match` on a constant can give one.
const Node* Matches::any_holds(const Nodes& tests, Span span) {
  if (std::all_of(tests.begin(), tests.end(), [](const Node* test) { return test->is_constant(); })) {
    return build_.truth(std::any_of(tests.begin(), tests.end(), [](const Node* test) { return test->value != 0; }),
                        span);
  }
  return build_.make({Node::Kind::either, types_.boolean, span}, tests);
}

const Node* Matches::pattern_test(const Expression& pattern, const Type& whole, const Node* subject,
                                  Coverage& covered) {
  const Type* type = types_.read_as(subject->type);
  const auto known_end = [&](const Expression& end) {
    const Node* known = whole.is(Type::Form::variant) ? member_pattern(end, whole) : expressions_.convert(end, type);
    if (!known->is_constant()) {
      fail(end.span, "a pattern must be a constant");
    }
    return known;
  };
  const bool is_range = pattern.kind == Expression::Kind::range && type == types_.integer;
  const Node* low = known_end(is_range ? *pattern.first : pattern);
  const Node* end = is_range ? known_end(*pattern.second) : nullptr;
  if (is_range && end->value <= low->value) {
    sources_.fail(pattern.span, "this range is empty", "a range leaves out its end");
  }
  if (!covered.add(low->value, is_range ? end->value : int64_t{low->value} + 1)) {
    fail(pattern.span, "an earlier pattern already takes this");
  }
  return is_range ? build_.logical(Node::Kind::both, build_.compare(Relation::at_least, subject, low),
                                   build_.compare(Relation::less, subject, end))
                  : operators_.comparison({"==", pattern.span}, subject, low);
}

const Node* Matches::member_pattern(const Expression& pattern, const Type& type) {
  if (listener_ != nullptr) {
    listener_->reached(pattern, &type);
  }
  if (pattern.kind != Expression::Kind::shorthand &&
      (pattern.kind != Expression::Kind::member || written_types_.type_named_by(*pattern.first, &type) != &type)) {
    fail(pattern.span, "expected a member of `{}`, such as `.{}`", type.name, type.members()->fields[0].name);
  }
  return build_.constant(type.members(), static_cast<int32_t>(expressions_.find_member(&type, pattern.word).offset),
                         pattern.span);
}

// The names are copies, so that an arm can give the subject another member and still read them.
void Matches::bind_payload(const Expression& pattern, const Node* subject, Nodes& steps) {
  const Field& whole = literals_.payload_of(*subject->type, pattern.first->word);
  const Node* payload = build_.field(subject, whole);
  const std::vector<const Expression*> names = arguments_.by_position(pattern, *whole.type->symbol);
  for (size_t position = 0; position < names.size(); ++position) {
    const Field& field = whole.type->fields[position];
    const Expression* name = names[position];
    if (name == nullptr && (pattern.items.empty() || !pattern.items.back().label)) {
      sources_.fail(pattern.span, fmt::format("this pattern leaves out `{}`", field.name),
                    "write `_` for a part that you do not need");
    }
    if (name != nullptr && name->kind != Expression::Kind::name) {
      sources_.fail(name->span, "a pattern only gives names to a payload", "test its value with `if` in the arm");
    }
    if (name != nullptr && name->word.text != "_") {
      const Node* copy = build_.variable(build_.field(payload, field), steps);
      warnings_.watch_local(names_.bind(name->word, copy, Fixed::payload), nullptr, false, warnings_.now());
    }
  }
}

// For a match with no `else`: whether its last arm needs no test. On an enum it must be so.
bool Matches::is_exhaustive(const Type& type, Coverage& covered, Span span) {
  if (!type.is(Type::Kind::enumeration)) {
    return &type == types_.boolean && !covered.add(0, 1) && !covered.add(1, 2);
  }
  for (const Field& member : type.fields) {
    if (covered.add(member.offset, member.offset + 1)) {
      sources_.fail(span, fmt::format("this `match` leaves out `.{}`", member.name),
                    "add an arm for it, or end with an `else` arm");
    }
  }
  return true;
}

}  // namespace mote::lang
