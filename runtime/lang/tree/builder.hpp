// Makes the nodes of the typed tree, and folds those whose value is known while compiling.
#pragma once

#include <deque>
#include <set>

#include "core/arithmetic.hpp"
#include "lang/image.hpp"
#include "lang/pool.hpp"
#include "lang/tree/node.hpp"

namespace mote::lang {

namespace operations {
inline constexpr Operation add{"add"_op, "add.i"_op, true};
// The builder turns `x - 1` into an addition, so the immediate is always on the left.
inline constexpr Operation subtract{"sub"_op, "sub.from"_op};
inline constexpr Operation multiply{"mul"_op, "mul.i"_op, true};
inline constexpr Operation divide{"div"_op, "div.i"_op};
inline constexpr Operation modulo{"mod"_op, "mod.i"_op};
inline constexpr Operation fix_multiply{"fmul"_op, "fmul.i"_op, true};
inline constexpr Operation fix_divide{"fdiv"_op, "fdiv.i"_op};
inline constexpr Operation bit_and{"and"_op, "and.i"_op, true};
inline constexpr Operation bit_or{"or"_op, "or.i"_op, true};
inline constexpr Operation bit_xor{"xor"_op, "xor.i"_op, true};
inline constexpr Operation shift_left{"shl"_op, "shl.i"_op};
inline constexpr Operation shift_right{"shr"_op, "shr.i"_op};
inline constexpr Operation minimum{"min"_op, "min.i"_op, true};
inline constexpr Operation maximum{"max"_op, "max.i"_op, true};
}  // namespace operations

using Nodes = std::vector<const Node*>;

// Whether working out the value could change a variable.
bool has_effects(const Node& value);
// Whether running the statement can go on to the next.
bool can_finish(const Node& statement);
// Whether the views among the items of a collection, if any, can be kept.
bool items_last(const Node& collection);

// A node that is given no span takes that of its first operand.
class Builder {
 public:
  Builder(Sources& sources, Types& types, Image& image) : sources_(sources), types_(types), image_(image) {}

  Node* make(Node node, const Nodes& operands = {});
  Node* copy(const Node* node, Span span);

  // Constants.
  const Node* constant(const Type* type, int32_t value, Span span);
  const Node* integer(int64_t value, Span span) { return constant(types_.integer, arithmetic::wrap(value), span); }
  const Node* truth(bool value, Span span) { return constant(types_.boolean, value ? 1 : 0, span); }
  const Node* text(std::string_view text, Span span);
  const Node* data(const Type* type, Bytes bytes, Span span);
  const Node* zero(const Type* type, Span span);
  // Limits the work that a few words of source can ask for.
  void count_constants(size_t size, Span span);
  // The bytes of a known value, as RAM holds them.
  static Bytes bytes_of(const Node& known, const Type* type);

  // Places.
  Local* new_local(const Type* type);
  const Node* local(Local* local, Span span, Node::Traits traits = {.writable = true, .changeable = true});
  const Node* field(const Node* base, uint32_t offset, const Type* type, Span span);
  const Node* field(const Node* record, const Field& field) {
    return this->field(record, field.offset, field.type, record->span);
  }
  const Node* item(const Node* base, const Node* index, Span span);
  // The same, where the index is no constant and has just been found to be below the count.
  const Node* counted_item(const Node* base, const Node* index, Span span);
  const Node* pointee(const Node* pointer, const Type* type, Node::Traits traits);
  const Node* address(const Node* place);
  // A `str` or slice that points at the value, and lasts no longer than the statement or the block.
  const Node* view(const Node* value, const Type* type);
  const Node* length(const Node* collection, Span span);

  // Values.
  const Node* convert(const Node* value, const Type* type);
  const Node* unary(Op op, const Node* value, const Type* type);
  const Node* binary(const Operation& operation, const Node* left, const Node* right, const Type* type, Span span);
  const Node* plus(const Node* value, int32_t amount);
  const Node* compare(Relation relation, const Node* left, const Node* right);
  const Node* logical(Node::Kind kind, const Node* left, const Node* right);
  const Node* negation(const Node* value);
  const Node* choice(const Node* condition, const Node* if_true, const Node* if_false);
  const Node* checked(const Node* index, const Node* length, Span span);
  const Node* call(Routine& routine, const Nodes& arguments, Span span);
  const Node* system(std::string_view name, const Nodes& arguments, const Type* type, Span span);
  const Node* part(uint32_t offset, const Node* value, const Type* type);
  const Node* compose(const Type* type, const Nodes& parts, Span span);
  const Node* sequence(Nodes steps, const Node* value);

  // Statements.
  const Node* statement(Node::Kind kind, const Nodes& operands, Span span);
  const Node* block(const Nodes& statements, Span span) { return statement(Node::Kind::block, statements, span); }
  const Node* assign(const Node* place, const Node* value, Span span) {
    return statement(Node::Kind::assign, {place, value}, span);
  }
  const Node* only_if(const Node* condition, const Node* then) {
    return statement(Node::Kind::branch, {condition, then}, then->span);
  }
  // A `leave` or a `repeat`.
  const Node* jump(Node::Kind kind, const Node* loop, Span span) {
    return make({.kind = kind, .type = types_.nothing, .span = span, .target = loop});
  }
  const Node* declare(Local* local, const Node* value, Span span);
  // Its three operands are for the caller to set, since those of its body that leave it must name it.
  Node* loop(Span span) { return make({Node::Kind::loop, types_.nothing, span}, Nodes(3)); }
  const Node* increase(const Node* place, int32_t amount);
  const Node* fault_if(const Node* condition, const Node* message);

  // Adds to `steps` what it takes to work out `value` now, and gives a node that may then be used many times.
  const Node* hold(const Node* value, Nodes& steps);
  // The same for where a place is, so that the result still names that place.
  const Node* hold_place(const Node* place, Nodes& steps);
  // `hold_place` for an aggregate that is a place, and `hold` for all else.
  const Node* settle(const Node* value, Nodes& steps);
  // Settles two operands in order. The left one is copied if the right one could change it.
  void settle_both(const Node*& left, const Node*& right, Nodes& steps);
  // A new local that starts as `value`, even a known one.
  const Node* variable(const Node* value, Nodes& steps);

 private:
  Sources& sources_;
  Types& types_;
  Image& image_;
  Pool<Node> nodes_;
  Pool<const Node*> operands_;
  std::set<std::string_view> call_names_;
  std::deque<Local> locals_;
  std::deque<Bytes> constants_;
  size_t constants_size_ = 0;
};

}  // namespace mote::lang
