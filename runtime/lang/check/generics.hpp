// Makes the instances of generic structs, enums, functions and tasks. Each is checked as a declaration of its own, in
// which the generic's names stand for types and constants.
#pragma once

#include <deque>
#include <map>

#include "lang/check/rules.hpp"

namespace mote::lang {

class Generics : Rules {
 public:
  using Rules::Rules;

  void check_generic_names(const Symbol& generic);
  // Says that one of a generic's names stands for `type`, or for `size` if that is null.
  Symbol* argument_for(const Binder& name, const Type* type, int32_t size = 0);
  // `Heap[int; 8]`. A variable or a function may share its name with `pool`, `handle` or `table`.
  const Type* instance_type(const TypeSyntax& syntax);
  // The type that a declaration's bare name stands for.
  const Type* with_defaults(Symbol& symbol, const Type* wanted, Span span);
  // An instance of one of the prelude's generics that take one type.
  const Type* prelude_type(std::string_view name, const Type* argument, Span span);
  const Type* optional_of(const Type* type, Span span);
  // A null argument takes its default.
  Symbol& instantiate(Symbol& generic, std::vector<Symbol*> given, Span use);
  // The function again, for a call that passes it closures or views that last.
  Symbol& specialise(Symbol& function, std::vector<const Type*> closures, uint32_t lasting_views, Span use);
  // A function of the prelude. A generic one has the types and sizes of `owner`.
  const Node* prelude_call(std::string_view name, const Nodes& passed, Span span, const Type* owner = nullptr);
  // Where to show the errors of an instance that is needed here.
  [[nodiscard]] Word origin_for(Word use) const;

 private:
  using Key = std::tuple<const Symbol*, std::vector<Symbol*>, std::vector<const Type*>, uint32_t>;

  Symbol* renamed_argument(const Binder& name, const Symbol& argument);
  Symbol* written_argument(const Binder& name, const TypeSyntax& syntax);
  std::string heading(const Symbol& generic);
  Symbol& find_or_add(Symbol instance, Span use);
  std::string instance_name(const Symbol& instance);

  std::map<Key, Symbol*> instances_;
  std::map<std::tuple<const Binder*, const Type*, int32_t>, Symbol> arguments_;
  std::deque<Symbol> type_instances_;
  std::deque<std::string> instance_names_;
};

}  // namespace mote::lang
