#include "lang/lower/loops.hpp"

#include "lang/lower/lists.hpp"
#include "lang/lower/numbers.hpp"

namespace mote::lang {

const Node* Loops::count_up(const Node* limit, Node& loop, Nodes& steps) {
  Local* local = build_.new_local(types_.integer);
  steps.push_back(build_.declare(local, build_.integer(0, loop.span), loop.span));
  const Node* counter = build_.local(local, loop.span, {});
  loop.operands[0] = build_.compare(Relation::less, counter, limit);
  loop.operands[2] = build_.increase(counter, 1);
  return counter;
}

const Node* Loops::count_through(const Node* start, const Node* end, int32_t stride, Node& loop, Nodes& steps) {
  const Span span = loop.span;
  const Node* counter = build_.copy(build_.variable(start, steps), span);
  loop.operands[0] = build_.compare(stride > 0 ? Relation::less : Relation::greater, counter, build_.hold(end, steps));
  loop.operands[2] = build_.increase(counter, stride);
  if (stride > 1 || stride < -1) {
    // A longer step could wrap past the end of the ints, so it stops there.
    const Node* last = build_.integer((stride > 0 ? INT32_MAX : INT32_MIN) - stride, span);
    const Node* held_back =
        numbers_.calculate(stride > 0 ? operations::minimum : operations::maximum, counter, last, span);
    loop.operands[2] = build_.assign(counter, build_.plus(held_back, stride), span);
  }
  return counter;
}

void Loops::for_each_index(const Node* collection, Nodes& steps, const Round& round) {
  const Span span = collection->span;
  Node* loop = build_.loop(span);
  const Node* counter = count_up(lists_.count_of(collection), *loop, steps);
  Nodes body;
  round(counter, loop, body);
  loop->operands[1] = build_.block(body, span);
  steps.push_back(loop);
}

}  // namespace mote::lang
