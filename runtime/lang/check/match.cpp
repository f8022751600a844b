// The checker's rules for `match`, which becomes a chain of branches.
#include <map>

#include "lang/check/checker.hpp"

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

const Node* Checker::pattern_test(const Expression& pattern, const Node* subject, Coverage& covered) {
  const Type* type = types_.read_as(subject->type);
  const auto known_end = [&](const Expression& end) {
    const Node* known = convert(end, type);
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
                  : comparison({"==", pattern.span}, subject, low);
}

// For a match with no `else`: whether its last arm needs no test. On an enum it must be so.
bool Checker::is_exhaustive(const Type& type, Coverage& covered, Span span) {
  if (!type.is(Type::Kind::enumeration)) {
    return &type == types_.boolean && !covered.add(0, 1) && !covered.add(1, 2);
  }
  for (const Field& member : type.fields) {
    if (covered.add(member.offset, member.offset + 1)) {
      sources_.fail(span, fmt::format("this `match` leaves out `.{}`", member.name),
                    "add an arm for it, or end with `else => {}`");
    }
  }
  return true;
}

const Node* Checker::match(const Statement& syntax) {
  Nodes steps;
  const Node* subject = value(*syntax.first);
  subject = build_.hold(subject->type->is_text() ? text_of(subject) : subject, steps);
  const Type* type = types_.read_as(subject->type);
  if (type != types_.integer && type != types_.boolean && type != types_.str && !type->is(Type::Kind::enumeration)) {
    fail(syntax.first->span, "`match` takes an int, a bool, an enum or a string, not `{}`", type->name);
  }
  Coverage covered;
  Nodes parts;
  for (const Arm& arm : syntax.arms) {
    if (parts.size() % 2 == 1) {
      fail(arm.span, "`else` must be the last arm");
    }
    Nodes tests;
    for (const Expression* pattern : arm.conditions) {
      tests.push_back(pattern_test(*pattern, subject, covered));
    }
    if (!tests.empty()) {
      parts.push_back(build_.make({Node::Kind::either, types_.boolean, arm.span}, tests));
    }
    const Block names(scope_);
    Nodes body;
    body.push_back(attempted_statement(*arm.body));
    parts.push_back(build_.statement(Node::Kind::block, body, arm.span));
  }
  if (parts.size() % 2 == 0 && is_exhaustive(*type, covered, syntax.span)) {
    parts.erase(parts.end() - 2);
  }
  steps.push_back(build_.statement(Node::Kind::branch, parts, syntax.span));
  return build_.statement(Node::Kind::block, steps, syntax.span);
}

}  // namespace mote::lang
