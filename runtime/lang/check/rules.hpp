// The checker is a set of small classes, each with the rules for one part of the language. This is what they share: the
// place that checking has come to, and the way to one another and to lowering.
#pragma once

#include "lang/check/listener.hpp"
#include "lang/check/modules.hpp"
#include "lang/check/scope.hpp"
#include "lang/lower/lowerer.hpp"

namespace mote::lang {

class Arguments;
class Builtins;
class Calls;
class Choices;
class Collections;
class Containers;
class Control;
class Conversions;
class Declarations;
class Defaults;
class Expressions;
class Generics;
class Inference;
class Lambdas;
class Literals;
class Matches;
class Names;
class Operators;
class Statements;
class Tasks;
class Warnings;
class WrittenTypes;
struct CheckerParts;

class Rules : protected Lowerer {
 public:
  explicit Rules(CheckerParts& parts);

 protected:
  static constexpr int max_nesting = 1000;
  static constexpr size_t max_parameters = 32;

  Nesting nest(Span span) { return {depth_, max_nesting, sources_, span}; }
  [[nodiscard]] bool in_prelude() const { return scope_.module == &modules_.prelude(); }
  // Says what a name refers to, if anything listens.
  void note(Word name, const auto&... referent) {
    if (listener_ != nullptr) {
      listener_->named(name, Referent::of(referent...));
    }
  }

  Modules& modules_;
  Scope& scope_;
  Listener*& listener_;
  int& depth_;
  Declarations& declarations_;
  Names& names_;
  WrittenTypes& written_types_;
  Defaults& defaults_;
  Generics& generics_;
  Inference& inference_;
  Lambdas& lambdas_;
  Statements& statements_;
  Control& control_;
  Matches& matches_;
  Expressions& expressions_;
  Conversions& conversions_;
  Choices& choices_;
  Operators& operators_;
  Literals& literals_;
  Collections& collections_;
  Containers& containers_;
  Calls& calls_;
  Arguments& arguments_;
  Builtins& builtins_;
  Tasks& tasks_;
  Warnings& warnings_;
};

}  // namespace mote::lang
