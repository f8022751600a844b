#include <numeric>

#include "lang/translate/harmless_calls.hpp"
#include "lang/translate/translator.hpp"

namespace mote::lang::ir {
namespace {

using Tree = Node::Kind;

// A variable of this size goes to a call and comes back by way of a copy, so that it can stay in registers itself.
constexpr uint32_t small_size = 16;

bool is_in_variable(const Node& place) {
  return place.is(Tree::field) ? is_in_variable(place[0]) : place.is(Tree::local);
}

bool is_slice_header(const Node& place) {
  return place.is(Tree::field) ? is_slice_header(place[0])
                               : place.is(Tree::pointee) && place[0].type->is(Type::Kind::slice);
}

}  // namespace

Value ValueTranslator::value(const Node& node) {
  const auto emit = [&](const Instruction& instruction) {
    writer_.site.span = node.span;
    return writer_.emit(instruction);
  };
  switch (node.kind) {
    case Tree::constant: return writer_.constant(node.value);
    case Tree::current: return current_;
    case Tree::address: return writer_.value_of(locate(node[0]));
    case Tree::convert: return value(node[0]);
    case Tree::unary: return emit({.kind = Kind::unary, .op = node.op, .a = value(node[0])});
    case Tree::binary:
      return emit({.kind = Kind::binary, .a = value(node[0]), .b = value(node[1]), .operation = node.operation});
    case Tree::compare:
    case Tree::both:
    case Tree::either:
    case Tree::negation:
    case Tree::choice: {
      const Address result = writer_.take({.type = &word, .size = word.size, .is_scratch = true});
      choose(result, node, word);
      return writer_.load(word, result);
    }
    case Tree::checked: {
      const Value index = value(node[0]);
      emit({.kind = Kind::check, .a = index, .b = value(node[1])});
      return index;
    }
    case Tree::call:
    case Tree::call_value:
    case Tree::system: return call(node, std::nullopt);
    case Tree::sequence: return value(run_steps(node));
    default: {
      const Address address = locate(node);
      writer_.site.span = node.span;
      return writer_.load(*node.type, address, is_slice_header(node));
    }
  }
}

Address ValueTranslator::locate(const Node& node) {
  switch (node.kind) {
    case Tree::local: return {writer_.body.objects[node.local->object].address};
    case Tree::global: return {zero, node.value};
    case Tree::data: return {zero, static_cast<int32_t>(linkage_.address_of(node))};
    case Tree::field: {
      const Address whole = locate(node[0]);
      return {whole.base, whole.offset + node.value};
    }
    case Tree::item: return locate_item(node);
    case Tree::pointee: note_steady_parameter(node); return {value(node[0])};
    case Tree::sequence: return locate(run_steps(node));
    default: return temporary(node);
  }
}

// An aggregate that is passed by value never changes during the call. A function's first objects are its parameters.
void ValueTranslator::note_steady_parameter(const Node& pointee) {
  Body& body = writer_.body;
  const size_t count = body.routine->is_task() ? 0 : body.routine->parameters.size();
  if (pointee.type->is_aggregate() && !pointee.traits.changeable && pointee[0].is(Tree::local) &&
      pointee[0].type->is(Type::Kind::integer) && pointee[0].local->object < count) {
    body[body.parameters[body.parameters.size() - count + pointee[0].local->object]].is_steady = true;
  }
}

Address ValueTranslator::locate_item(const Node& node) {
  const Type& type = *node[0].type;
  Address items = type.is_aggregate() ? locate(node[0]) : Address{value(node[0])};
  const Value index = value(node[1]);
  writer_.site.span = node.span;
  const bool has_count = !type.is(Type::Kind::array);
  const bool is_slice = type.is(Type::Kind::slice);
  if (has_count && !node.is_counted) {
    const Value count = writer_.load(word, {items.base, items.offset + (is_slice ? 4 : 0)}, is_slice);
    writer_.emit({.kind = Kind::check, .a = index, .b = count});
  }
  if (is_slice) {
    items = {writer_.load(word, items, true)};
  } else if (has_count) {
    items.offset += count_size;
  }
  return {writer_.emit({.kind = Kind::item,
                        .is_safe = has_count || node.is_counted,
                        .a = items.base,
                        .b = index,
                        .number = items.offset,
                        .stride = type.item->size,
                        .length = type.is_aggregate() ? type.length : max_ram})};
}

Address ValueTranslator::temporary(const Node& node) {
  const Address address = writer_.take(*node.type);
  initialise(address, node, *node.type);
  return address;
}

void ValueTranslator::initialise(Address address, const Node& node, const Type& type) {
  if (!type.is_aggregate()) {
    writer_.store(type, address, value(node));
  } else if (node.is(Tree::compose)) {
    compose(address, node);
  } else if (node.is(Tree::sequence)) {
    initialise(address, run_steps(node), type);
  } else if (node.is(Tree::choice)) {
    choose(address, node, type);
  } else if (!node.is(Tree::call) && !node.is(Tree::call_value)) {
    writer_.copy(type, address, locate(node), true);
  } else if (type.size <= small_size && writer_.body[address.base].is(Kind::object)) {
    const ObjectId before = writer_.top;
    const Address result = writer_.take(type);
    call(node, result);
    writer_.copy(type, address, result, true);
    writer_.top = type.borrows ? writer_.top : before;
  } else {
    call(node, address);
  }
}

void ValueTranslator::compose(Address address, const Node& node) {
  const uint32_t given = std::accumulate(node.operands.begin(), node.operands.end(), 0U,
                                         [](uint32_t sum, const Node* part) { return sum + part->type->size; });
  if (given < node.type->size) {
    writer_.clear(*node.type, address, true);
  }
  for (const Node* part : node.operands) {
    initialise({address.base, address.offset + part->value}, (*part)[0], *part->type);
  }
}

// A condition's value is a choice between 1 and 0.
void ValueTranslator::choose(Address address, const Node& node, const Type& type) {
  const bool is_choice = node.is(Tree::choice);
  std::array<Exits, 2> sides;
  test(is_choice ? node[0] : node, true, sides[0], sides[1]);
  Exits ends;
  for (size_t side = 0; side < sides.size(); ++side) {
    writer_.land(sides[side]);
    is_choice ? initialise(address, node[side + 1], type)
              : writer_.store(type, address, writer_.constant(side == 0 ? 1 : 0));
    writer_.leave(ends);
  }
  writer_.land(ends);
}

// The place comes before the value. An aggregate is built apart from the place, since it may read the place.
void ValueTranslator::assign(const Node& node) {
  const Node& place = node[0];
  const Type& type = *place.type;
  const Address address = locate(place);
  if (type.is_aggregate()) {
    const bool is_zero = node[1].is(Tree::compose) && node[1].operands.empty();
    const Address source = is_zero ? Address{} : locate(node[1]);
    writer_.site.span = place.span;
    is_zero ? writer_.clear(type, address, false) : writer_.copy(type, address, source, false);
    return;
  }
  writer_.site.span = place.span;
  const Value outer = node.is(Tree::update) ? std::exchange(current_, writer_.load(type, address)) : current_;
  const Value stored = value(node[1]);
  current_ = outer;
  writer_.site.span = place.span;
  writer_.store(type, address, stored);
}

// The address for an aggregate result is the first argument.
Value ValueTranslator::call(const Node& node, std::optional<Address> result) {
  const bool is_by_value = node.is(Tree::call_value);
  Instruction made{.kind = Kind::call_value, .a = is_by_value ? value(node[0]) : zero};
  std::vector<Value> arguments(result ? 1 : 0);
  for (const Node* passed : node.operands.subspan(is_by_value ? 1 : 0)) {
    arguments.push_back(argument(*passed, node));
  }
  writer_.site.span = node.span;
  if (result) {
    arguments[0] = writer_.value_of(*result);
  }
  made.list = writer_.body.add_list(std::move(arguments));
  made.object = writer_.top;
  if (node.is(Tree::call)) {
    made.kind = Kind::call;
    made.routine = node.routine;
  } else if (node.is(Tree::system)) {
    made.kind = Kind::system;
    made.name = node.name;
  }
  const Value given = writer_.emit(made);
  if (node.is(Tree::system) && *node.name == "fail") {
    writer_.finish(Kind::stop);
  }
  return given;
}

// An aggregate goes as its address: that of a copy, if other code could change it meanwhile.
Value ValueTranslator::argument(const Node& node, const Node& call) {
  if (!node.type->is_aggregate()) {
    return value(node);
  }
  const bool is_copied =
      node.traits.changeable && ((node.type->size <= small_size && is_in_variable(node)) || !changes_nothing(call));
  return writer_.value_of(is_copied ? temporary(node) : locate(node));
}

// Runs all but the last part of a sequence, and gives that.
const Node& ValueTranslator::run_steps(const Node& sequence) {
  for (const Node* step : sequence.operands.first(sequence.operands.size() - 1)) {
    statement_(*step);
  }
  return *sequence.operands.back();
}

void ValueTranslator::test(const Node& condition, bool outcome, Exits& if_so, Exits& if_not) {
  switch (condition.kind) {
    case Tree::constant: return writer_.leave((condition.value != 0) == outcome ? if_so : if_not);
    case Tree::negation: return test(condition[0], !outcome, if_so, if_not);
    case Tree::sequence: return test(run_steps(condition), outcome, if_so, if_not);
    case Tree::both:
    case Tree::either:
      for (const Node* part : condition.operands.first(condition.operands.size() - 1)) {
        Exits unsettled;
        condition.is(Tree::either) == outcome ? test(*part, outcome, if_so, unsettled)
                                              : test(*part, outcome, unsettled, if_not);
        writer_.land(unsettled);
      }
      return test(*condition.operands.back(), outcome, if_so, if_not);
    default: {
      const bool compares = condition.is(Tree::compare);
      const Value left = value(compares ? condition[0] : condition);
      const Value right = compares ? value(condition[1]) : zero;
      const Relation relation = compares ? condition.relation : Relation::unequal;
      writer_.site.span = condition.span;
      writer_.branch(outcome ? relation : opposite(relation), left, right, if_so, if_not);
    }
  }
}

}  // namespace mote::lang::ir
