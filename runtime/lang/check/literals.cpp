// The checker's rules for struct and array literals.
#include <algorithm>
#include <set>

#include "lang/check/checker.hpp"

namespace mote::lang {
namespace {

bool takes_items(const Type* type) { return type != nullptr && type->item != nullptr && !type->is_text(); }

}  // namespace

const Node* Checker::record_literal(const Expression& expression, const Type* wanted) {
  const Type* type = expression.first != nullptr ? named_type(*expression.first) : wanted;
  if (type == nullptr || !type->is(Type::Kind::record)) {
    sources_.fail(
        expression.span, "no struct is expected here",
        "declare a `struct` and name it, as in `Point { x: 1 }`; for items, use `[1, 2]` or a `list[int; 32]`");
  }
  lay_out(type, expression.span);
  Nodes parts;
  std::set<const Field*> given;
  for (const auto& [label, item] : expression.items) {
    const Field* field = type->find(label.text);
    note_member(label, *type);
    if (field == nullptr) {
      sources_.fail(label.span, fmt::format("`{}` has no field `{}`", type->name, label.text),
                    member_hint(*type, label.text));
    }
    if (!given.insert(field).second) {
      fail(label.span, "`{}` is given twice", label.text);
    }
    parts.push_back(build_.part(field->offset, convert(*item, field->type), field->type));
  }
  return build_.compose(type, parts, expression.span);
}

const Node* Checker::array_literal(const Expression& expression, const Type* wanted) {
  const std::vector<Labelled>& items = expression.items;
  if (std::any_of(items.begin(), items.end(), [](const Labelled& item) { return static_cast<bool>(item.label); })) {
    return keyed_literal(expression, wanted);
  }
  const Type* item_type = takes_items(wanted) ? wanted->item : nullptr;
  if (items.empty()) {
    if (item_type == nullptr || wanted->is(Type::Kind::array)) {
      sources_.fail(expression.span, "only a list or a slice can be empty",
                    "a list has a type and a capacity, as in `var shots: list[Shot; 32]`");
    }
    return fill(item_type, {}, wanted, expression.span);
  }
  Nodes values;
  for (const Labelled& item : items) {
    // With no type to go by, the first item tells the rest which enum or struct they are.
    values.push_back(value(*item.value, takes_items(wanted) ? item_type : as_guide(item_type)));
    if (!takes_items(wanted)) {
      item_type = common_type(item_type != nullptr ? item_type : values.back()->type, values.back()->type);
    }
  }
  for (size_t position = 0; position < values.size(); ++position) {
    values[position] = coerce(values[position], item_type, items[position].value->span);
  }
  return fill(item_type, values, wanted, expression.span);
}

const Node* Checker::keyed_literal(const Expression& expression, const Type* wanted) {
  if (wanted == nullptr || wanted->key == nullptr) {
    sources_.fail(expression.span, "items have names only in an array that an enum indexes",
                  "give its type, as in `const SPEED: [fix; Kind] = [.rover: 1, .turret: 0]`");
  }
  build_.count_constants(size_t{wanted->length} * sizeof(Node), expression.span);
  Nodes values(wanted->length);
  Nodes steps;
  const Node* otherwise = nullptr;
  for (const auto& [label, item] : expression.items) {
    if (!label) {
      fail(item->span, "this item needs a name, like the others");
    }
    const Node*& slot = label.text == "else" ? otherwise : values[enum_member(wanted->key, label, label.span)->value];
    if (slot != nullptr) {
      fail(label.span, "`{}` is given twice", label.text);
    }
    slot = build_.hold(convert(*item, wanted->item), steps);
  }
  for (const Field& member : wanted->key->fields) {
    if (values[member.offset] == nullptr && otherwise == nullptr) {
      sources_.fail(expression.span, fmt::format("this table leaves out `.{}`", member.name),
                    "add it, or end with `else: value`");
    }
    values[member.offset] = values[member.offset] != nullptr ? values[member.offset] : otherwise;
  }
  return build_.sequence(steps, fill(wanted->item, values, wanted, expression.span));
}

const Node* Checker::repeat_literal(const Expression& expression, const Type* wanted) {
  const Span span = expression.span;
  const Node* item = takes_items(wanted) ? convert(*expression.first, wanted->item) : value(*expression.first);
  const Type* item_type = lay_out(takes_items(wanted) ? wanted->item : types_.read_as(item->type), span);
  const Type* key = type_named_by(*expression.second);
  const uint32_t count =
      key != nullptr && key->is(Type::Kind::enumeration) ? key->length : capacity(*expression.second);
  key = wanted != nullptr && wanted->key != nullptr && wanted->length == count ? wanted->key : key;
  const Type* type = lay_out(types_.array(item_type, count, key), span);
  if (item->is_known()) {
    build_.count_constants(item_type->size, span);
    const Bytes piece = Builder::bytes_of(*item, item_type);
    if (std::all_of(piece.begin(), piece.end(), [](uint8_t byte) { return byte == 0; }) && scope_.routine != nullptr) {
      return build_.zero(type, span);
    }
    Bytes bytes(type->size);
    for (auto place = bytes.begin(); place != bytes.end(); place += item_type->size) {
      std::copy(piece.begin(), piece.end(), place);
    }
    return build_.data(type, std::move(bytes), span);
  }
  Nodes steps;
  item = build_.hold(item, steps);
  const Node* array = build_.hold(build_.zero(type, span), steps);
  Node* loop = build_.loop(span);
  const Node* counter = count_up(build_.integer(count, span), *loop, steps);
  loop->operands[1] = build_.statement(Node::Kind::assign, {build_.item(array, counter, span), item}, span);
  steps.push_back(loop);
  return build_.sequence(steps, build_.local(array->local, span, item->traits));
}

// An array of the items, or the list or array that is wanted.
const Node* Checker::fill(const Type* item, const Nodes& items, const Type* wanted, Span span) {
  const auto count = static_cast<uint32_t>(items.size());
  const bool is_list = wanted != nullptr && wanted->is(Type::Kind::list);
  const bool is_array = wanted != nullptr && wanted->is(Type::Kind::array);
  if ((is_list && count > wanted->length) || (is_array && count != wanted->length)) {
    fail(span, "`{}` takes {}{} items, not {}", wanted->name, is_list ? "at most " : "", wanted->length, count);
  }
  if (count == 0 && !is_list) {
    return build_.zero(wanted, span);
  }
  const Type* type = is_list || is_array ? wanted : lay_out(types_.array(lay_out(item, span), count), span);
  Nodes parts;
  uint32_t offset = 0;
  if (is_list) {
    parts.push_back(build_.part(0, build_.integer(count, span), types_.integer));
    offset = count_size;
  }
  for (const Node* part : items) {
    parts.push_back(build_.part(offset, part, item));
    offset += item->size;
  }
  return build_.compose(type, parts, span);
}

}  // namespace mote::lang
