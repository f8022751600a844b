// The variables of one stop as a tree, whose branches an editor opens by number. A call is a branch too.
#pragma once

#include <deque>
#include <memory>
#include <variant>

#include "tools/debug/stop.hpp"

namespace mote::dap {

struct Item {
  struct AllFiles {};

  std::string name;
  std::variant<Value, const StackFrame*, const DebugInfo::File*, AllFiles> content;
  std::string expression;  // that gives it, if it is a value
  bool can_be_watched = true;
  std::shared_ptr<const Machine> owner;  // of an evaluated value's memory

  [[nodiscard]] const Value* value() const { return std::get_if<Value>(&content); }
};

class VariableTree {
 public:
  VariableTree(const DebugInfo& info, const Stop& stop, int first_number)
      : info_(info), stop_(stop), first_number_(first_number) {}

  // For the next stop's tree to go on from, so that a late request is refused and not answered wrongly.
  [[nodiscard]] int next_number() const;

  // The number by which to open it, or 0 when it has nothing inside.
  int number(const Item& item);
  // Throws a Refusal for a number that it has not given.
  [[nodiscard]] const Item& branch(int64_t number) const;
  // Up to `count` of them, from `start` on.
  [[nodiscard]] std::vector<Item> children(const Item& item, size_t start = 0, size_t count = max_ram) const;

 private:
  [[nodiscard]] std::vector<Item> locals(const StackFrame& frame) const;
  [[nodiscard]] std::vector<Item> globals(const DebugInfo::File& file) const;
  [[nodiscard]] std::vector<Item> files() const;

  const DebugInfo& info_;
  const Stop& stop_;
  int first_number_;
  std::deque<Item> branches_;
};

}  // namespace mote::dap
