#include "lang/check/collections.hpp"

#include <fmt/ranges.h>

#include "lang/check/arguments.hpp"
#include "lang/check/builtins.hpp"
#include "lang/check/calls.hpp"
#include "lang/check/containers.hpp"
#include "lang/check/conversions.hpp"
#include "lang/check/expressions.hpp"
#include "lang/check/names.hpp"
#include "lang/check/warnings.hpp"
#include "lang/lower/lists.hpp"
#include "lang/lower/numbers.hpp"

namespace mote::lang {

std::string_view Collections::cure_for(const Type& receiver, std::string_view method) {
  if (receiver.is(Type::Form::task) && method == "stop") {
    return "`stop` is a statement: write `stop handle`";
  }
  if (receiver.item == nullptr && !receiver.is_container()) {
    return {};
  }
  if (method == "contains" || method == "includes" || method == "has") {
    return "write `x in items`";
  }
  if (method == "find" && !receiver.is_container()) {
    return "`index_of(x)` gives the index of an item, or `none`";
  }
  if (method != "push" && method != "add" && method != "append") {
    return {};
  }
  return receiver.is(Type::Form::pool)    ? "add to a pool with `add(item)`"
         : receiver.is(Type::Form::table) ? "add to a table with `items[key] = value`"
         : receiver.is(Type::Kind::list)  ? "add to a list with `push(item)`"
                                          : "";
}

const Node* Collections::property(const Node* collection, Word name, Span span) {
  const Type& type = *collection->type;
  const Method* found = find_method(type, name.text);
  if (found == nullptr || found->arguments) {
    std::vector<std::string> all;
    for (const Method& method : methods_of(type)) {
      all.push_back(fmt::format("`{}{}`", method.name, method.arguments ? "()" : ""));
    }
    sources_.fail(name.span,
                  fmt::format("`{}` has no `{}`{}", type.name, name.text, found != nullptr ? " to read" : ""),
                  fmt::format("it has {}{}", fmt::join(all, ", "),
                              all.size() == 1 ? "; only a list or a string buffer grows and shrinks" : ""));
  }
  if (type.is_container()) {
    return containers_.container_property(collection, name.text, span);
  }
  return name.text == "len" ? build_.sequence({}, build_.length(collection, span)) : lists_.is_full(collection, span);
}

const Node* Collections::method_call(const Expression& call, const Node* collection) {
  const Expression& callee = *call.first;
  const Method* method = find_method(*collection->type, callee.word.text);
  if (method == nullptr || !method->arguments) {
    return nullptr;
  }
  names_.note_member(callee.word, *collection->type);
  arguments_.count_arguments(call, *method->arguments, *method->arguments);
  if (method->name != "get") {
    expressions_.changeable(collection, *callee.first);
  }
  const Node* result = collection->type->is_container() ? containers_.container_method(method->name, call, collection)
                                                        : list_method(method->name, call, collection);
  if (result->type == types_.nothing || method->name == "push") {
    warnings_.note_change(*callee.first, *collection);
  }
  return result;
}

const Node* Collections::list_method(std::string_view name, const Expression& call, const Node* list) {
  const Span span = call.span;
  Nodes steps;
  list = build_.copy(build_.hold_place(list, steps), call.first->first->span);
  const auto position = [&] { return build_.hold(expressions_.convert(*call.items[0].value, types_.integer), steps); };
  const auto item = [&] {
    const Expression& last = *call.items.back().value;
    return build_.hold(conversions_.lasting(expressions_.convert(last, list->type->item), last.span), steps);
  };
  if (name == "push") {
    const Node* added = lists_.insert_item(list, expressions_.quoted(list->span), nullptr, item(), steps);
    return build_.pointee(build_.sequence(steps, build_.address(added)), added->type, added->traits);
  }
  if (name == "try_push" || name == "pop") {
    const Node* result = name == "pop" ? lists_.pop_item(list, expressions_.quoted(list->span), span, steps)
                                       : lists_.try_push(list, item(), span);
    return build_.sequence(steps, result);
  }
  if (name == "insert") {
    const Node* at = position();
    lists_.insert_item(list, expressions_.quoted(list->span), at, item(), steps);
  } else if (name == "remove") {
    lists_.remove_item(list, position(), steps);
  } else {
    steps.push_back(build_.assign(build_.length(list, span), build_.integer(0, span), span));
  }
  return build_.block(steps, span);
}

const Node* Collections::membership(const Expression& expression) {
  const Expression* sought = expression.first;
  const Expression& source = *expression.second;
  if (source.kind == Expression::Kind::range) {
    Nodes steps;
    const Node* number = build_.hold(builtins_.numeric(*sought), steps);
    const Node* above = numbers_.compare_numbers(Relation::at_least, number, builtins_.numeric(*source.first));
    const Node* below = numbers_.compare_numbers(Relation::less, number, builtins_.numeric(*source.second));
    return build_.sequence(steps, build_.logical(Node::Kind::both, above, below));
  }
  const Type* guide = nullptr;
  if (!needs_context(*sought) || needs_context(source)) {
    sought = expressions_.remember(*sought, expressions_.value(*sought));
    const Type* item = types_.read_as(sought->checked->type);
    const bool is_literal = source.kind == Expression::Kind::array;
    guide = is_literal && (item == types_.fix || Conversions::as_guide(item) != nullptr) ? types_.slice(item, false)
                                                                                         : nullptr;
  }
  const Node* collection = expressions_.value(source, guide);
  if (collection->type->is_container()) {
    return containers_.container_has(collection, *sought, expression.span);
  }
  if (collection->type->item == nullptr) {
    fail(source.span, "`in` looks through a collection, text or a range, not `{}`", collection->type->name);
  }
  const bool is_text = collection->type->is_text() && sought->checked != nullptr && sought->checked->type->is_text();
  const Expression call{.kind = Expression::Kind::call,
                        .span = expression.span,
                        .first = &expression,
                        .items = {{.value = sought}, {.value = expressions_.remember(source, collection)}}};
  return calls_.call_function(*modules_.prelude().find(is_text ? "is_in_text" : "is_in"), call, nullptr);
}

}  // namespace mote::lang
