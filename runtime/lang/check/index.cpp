#include "lang/check/index.hpp"

#include <algorithm>
#include <array>

#include "lang/check/scope.hpp"

namespace mote::lang {
namespace {

// Every collection has the first.
constexpr auto list_methods = std::to_array<Method>({
    {"len", ": int", "How many items it has."},
    {"full", ": bool", "Whether it has as many items as it can hold."},
    {"push", "(item)", "Adds at the end, and gives the new item's place. A fault when full.", 1},
    {"try_push", "(item) -> bool", "Adds at the end if there is room, and says whether it did.", 1},
    {"pop", "()",
     "Takes out the last item, or a buffer's last character, and gives it or its first byte. A fault when empty.", 0},
    {"insert", "(index: int, item)", "Puts an item at that index, and moves the later ones up.", 2},
    {"remove", "(index: int)", "Takes out that item, and moves the later ones down.", 1},
    {"clear", "()", "Takes out every item.", 0},
});

constexpr auto pool_methods = std::to_array<Method>({
    list_methods[0],
    list_methods[1],
    {"add", "(item) -> handle", "Adds an item, and gives a handle to it. A fault when full.", 1},
    {"try_add", "(item) -> handle?", "Adds an item if there is room, and gives a handle to it or `none`.", 1},
    {"get", "(handle) -> item?", "The item's place, or `none` once it has been removed.", 1},
    {"remove", "(handle) -> bool", "Takes out that item, and says whether it was there.", 1},
    list_methods.back(),
});

constexpr auto table_methods = std::to_array<Method>({
    list_methods[0],
    list_methods[1],
    {"get", "(key) -> value?", "The place of the value for that key, or `none`.", 1},
    {"remove", "(key) -> bool", "Takes out that key, and says whether it was there.", 1},
    list_methods.back(),
});

}  // namespace

std::span<const Method> methods_of(const Type& type) {
  if (type.is_container()) {
    return type.is(Type::Form::pool) ? std::span<const Method>(pool_methods) : table_methods;
  }
  const bool grows = type.is(Type::Kind::list) || type.is(Type::Kind::buffer);
  return std::span(list_methods).first(grows ? list_methods.size() : type.item != nullptr ? 1 : 0);
}

const Method* find_method(const Type& type, std::string_view name) {
  const std::span<const Method> all = methods_of(type);
  const auto found = std::find_if(all.begin(), all.end(), [&](const Method& method) { return method.name == name; });
  return found == all.end() ? nullptr : &*found;
}

// An instance stands for its generic, and a generic's own names are like locals.
Referent Referent::of(const Symbol& symbol) {
  if (symbol.generic != nullptr) {
    return of(*symbol.generic);
  }
  const Declaration* declaration = symbol.declaration;
  if (declaration == nullptr && symbol.origin) {
    return {.kind = Kind::local, .name = symbol.name, .declared = symbol.origin.span, .type = symbol.type};
  }
  return {Kind::symbol, symbol.name,
          declaration != nullptr ? std::optional(declaration->binder.name.span) : std::nullopt, &symbol};
}

Referent Referent::of(const Symbol& owner, const Binder& part) {
  return {Kind::part, part.name.text, part.name.span, owner.generic != nullptr ? owner.generic : &owner, &part};
}

Referent Referent::of(const Type& collection, const Method& method) {
  return {.kind = Kind::method, .name = method.name, .type = &collection, .method = &method};
}

Referent Referent::of(const Module& module, std::string_view name) { return {Kind::file, name, Span{module.file}}; }

bool Referent::is_same_as(const Referent& other) const {
  return declared ? declared == other.declared : !other.declared && symbol == other.symbol && method == other.method;
}

Referent Binding::referent() const {
  return {
      .kind = Referent::Kind::local, .name = name, .declared = span, .type = node != nullptr ? node->type : nullptr};
}

}  // namespace mote::lang
