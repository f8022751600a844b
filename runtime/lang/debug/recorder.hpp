// Notes, while a cart is checked and translated, the statements at which a debugger can stop, and the local names that
// each can see. It only listens, so the bytecode is the same with it and without.
#pragma once

#include <deque>
#include <unordered_map>
#include <vector>

#include "lang/tree/node.hpp"

namespace mote::lang {

// A local name. It stands for a constant, or for a place that is found from a local's object or from address 0.
struct Variable {
  std::string_view name;
  const Type* type = nullptr;
  const Node* known = nullptr;  // a constant or a table
  const Local* local = nullptr;
  uint32_t object = 0;  // the local's, among those of its own routine
  // The first is added to that start, and each of the others to the address that is stored at the place so far.
  std::vector<int32_t> offsets;
  const Variable* outer = nullptr;  // the one that was declared before it and is still in scope

  bool operator==(const Variable&) const = default;
};

// A statement, an `else if` test, or a loop's step and test.
struct SourceStatement {
  const Node* node = nullptr;
  Span span;
  const Variable* variables = nullptr;  // the innermost of those that it sees
};

class Recorder {
 public:
  // For the checker. A local is known by where its name stands in the source; `outer` is the one before it, if any.
  void bind(std::string_view name, const Node* node, std::string_view outer);
  // The first mark of a node stands.
  void mark(const Node* statement, Span span, std::string_view innermost);

  // For the translator. Null for a node that is not marked, or that is the statement which is `open` already.
  const SourceStatement* statement_for(const Node& node, const SourceStatement* open);

  [[nodiscard]] const std::deque<SourceStatement>& statements() const { return statements_; }

 private:
  struct Name {
    std::string_view text;
    const Node* node = nullptr;
    Name* outer = nullptr;
    const Variable* variable = nullptr;  // as it was last translated
  };
  struct Mark {
    Span span;
    Name* innermost = nullptr;
  };

  const Variable* variable_for(Name* name);

  std::deque<Name> names_;
  std::unordered_map<const char*, Name*> latest_;  // each instance of a generic function binds its names again
  std::unordered_map<const Node*, Mark> marks_;
  std::deque<Variable> variables_;
  std::deque<SourceStatement> statements_;
};

}  // namespace mote::lang
