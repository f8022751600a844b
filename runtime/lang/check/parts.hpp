// Owns the parts of the checker.
#pragma once

#include "lang/check/arguments.hpp"
#include "lang/check/builtins.hpp"
#include "lang/check/calls.hpp"
#include "lang/check/choices.hpp"
#include "lang/check/collections.hpp"
#include "lang/check/containers.hpp"
#include "lang/check/control.hpp"
#include "lang/check/conversions.hpp"
#include "lang/check/declarations.hpp"
#include "lang/check/defaults.hpp"
#include "lang/check/expressions.hpp"
#include "lang/check/generics.hpp"
#include "lang/check/inference.hpp"
#include "lang/check/lambdas.hpp"
#include "lang/check/literals.hpp"
#include "lang/check/matches.hpp"
#include "lang/check/names.hpp"
#include "lang/check/operators.hpp"
#include "lang/check/statements.hpp"
#include "lang/check/tasks.hpp"
#include "lang/check/warnings.hpp"
#include "lang/check/written_types.hpp"
#include "lang/lower/lowering.hpp"

namespace mote::lang {

struct CheckerParts final : PreludeCalls {
  CheckerParts(Sources& sources, Modules& all_modules, Image& image)
      : lowering{sources, image, *this}, modules(all_modules) {}

  const Node* call(std::string_view name, const Nodes& passed, Span span, const Type* owner) override {
    return generics.prelude_call(name, passed, span, owner);
  }

  Lowering lowering;
  Modules& modules;
  Scope scope;
  Listener* listener = nullptr;
  int depth = 0;
  bool drops_errors = false;
  Declarations declarations{*this};
  Names names{*this};
  WrittenTypes written_types{*this};
  Defaults defaults{*this};
  Generics generics{*this};
  Inference inference{*this};
  Lambdas lambdas{*this};
  Statements statements{*this};
  Control control{*this};
  Matches matches{*this};
  Expressions expressions{*this};
  Conversions conversions{*this};
  Choices choices{*this};
  Operators operators{*this};
  Literals literals{*this};
  Collections collections{*this};
  Containers containers{*this};
  Calls calls{*this};
  Arguments arguments{*this};
  Builtins builtins{*this};
  Tasks tasks{*this};
  Warnings warnings{*this};
};

}  // namespace mote::lang
