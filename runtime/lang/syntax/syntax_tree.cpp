#include "lang/syntax/syntax_tree.hpp"

namespace mote::lang {

bool needs_context(const Expression& expression) {
  using Kind = Expression::Kind;
  switch (expression.kind) {
    case Kind::shorthand:
    case Kind::lambda: return true;
    case Kind::name: return expression.word.text == "none";
    case Kind::call: return expression.first->kind == Kind::shorthand;
    case Kind::record: return expression.first == nullptr;
    case Kind::array: return expression.items.empty() || needs_context(*expression.items[0].value);
    case Kind::choice: return needs_context(*expression.second) && needs_context(*expression.third);
    default: return false;
  }
}

}  // namespace mote::lang
