// What an editor asks of the checker: what each name in the source refers to. A plain compile has no index to fill.
#pragma once

#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "lang/check/modules.hpp"

namespace mote::lang {

// A method or a property of a collection.
struct Method {
  std::string_view name;
  std::string_view signature;  // after the name
  std::string_view help;
  std::optional<size_t> arguments;  // none for a property
};

// Those that a value of this type has.
std::span<const Method> methods_of(const Type& type);
const Method* find_method(const Type& type, std::string_view name);

// What a name refers to.
struct Referent {
  enum class Kind : uint8_t {
    symbol,  // symbol
    part,    // binder: a field, a member or a parameter of `symbol`
    local,   // type, which is null after an error in the declaration
    method,  // method, of a collection of `type`
    file,    // `declared` is its start
  };

  Kind kind{};
  std::string_view name;
  std::optional<Span> declared;  // none for what is built in
  const Symbol* symbol = nullptr;
  const Binder* binder = nullptr;
  const Type* type = nullptr;
  const Method* method = nullptr;

  static Referent of(const Symbol& symbol);
  static Referent of(const Symbol& owner, const Binder& part);
  static Referent of(const Type& collection, const Method& method);
  static Referent of(const Module& module, std::string_view name);

  [[nodiscard]] bool is_same_as(const Referent& other) const;
};

struct Use {
  Span span;
  Referent referent;
};

struct Index {
  std::vector<Use> uses;  // in no order, and some twice

  // Only for `IndexingChecker::check_at_cursor`.
  std::optional<Span> cursor;
  std::vector<Referent> locals;                               // in scope there, the innermost last
  std::unordered_map<const Expression*, const Type*> wanted;  // what each expression around it should be, or null
};

}  // namespace mote::lang
