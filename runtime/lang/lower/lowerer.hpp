// Lowering spells out what the language can do in the few kinds of node that the typed tree has. It knows no syntax and
// takes only nodes that have been checked. Each of its jobs has a class, and this is what they share.
#pragma once

#include <fmt/format.h>

#include "lang/tree/builder.hpp"

namespace mote::lang {

class Equality;
class Lists;
class Loops;
class Numbers;
class Optionals;
class Texts;
struct Lowering;

// The way to the functions that are written in Mote.
class PreludeCalls {
 public:
  virtual ~PreludeCalls() = default;
  // A generic function has the types and sizes of `owner`.
  virtual const Node* call(std::string_view name, const Nodes& arguments, Span span, const Type* owner) = 0;
};

class Lowerer {
 public:
  explicit Lowerer(Lowering& lowering);

 protected:
  template <class... Values>
  [[noreturn]] void fail(Span span, fmt::format_string<Values...> format, Values&&... values) {
    sources_.fail(span, fmt::format(format, std::forward<Values>(values)...));
  }

  Sources& sources_;
  Image& image_;
  Types& types_;
  Builder& build_;
  PreludeCalls& prelude_;
  Numbers& numbers_;
  Loops& loops_;
  Lists& lists_;
  Texts& texts_;
  Optionals& optionals_;
  Equality& equality_;
};

}  // namespace mote::lang
