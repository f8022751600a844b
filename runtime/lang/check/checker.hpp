// Finds what every name means, checks types and lifetimes, and turns the syntax tree into the typed tree. This is the
// way in; `rules.hpp` says how the work is divided.
#pragma once

#include <deque>
#include <memory>
#include <span>

#include "lang/check/modules.hpp"
#include "lang/tree/builder.hpp"

namespace mote::lang {

struct CheckerParts;

// A function that the compiler itself spells out, because it takes several types or folds constants.
struct Builtin {
  std::string_view name;
  std::string_view signature;
  std::string_view help;
  size_t least_arguments;
  size_t most_arguments;
};

// What the generator and the linker need from the checker. The lists only grow.
struct Checked {
  std::deque<Routine> routines;  // by index
  std::vector<SaveVariable> save_variables;
  std::vector<TestBlock> tests;
};

class Checker {
 public:
  Checker(Sources& sources, Modules& modules, Image& image);
  Checker(const Checker&) = delete;
  Checker& operator=(const Checker&) = delete;
  ~Checker();

  // Everything but the tests, which come after so that they add nothing to a program linked before them.
  void check_program();
  // After this the sources have the warnings too.
  void check_tests();

  [[nodiscard]] const Checked& result() const;
  // Where a variable of the prelude lies, if the cart's code uses it.
  std::optional<uint32_t> prelude_address(std::string_view name);

  static std::span<const Builtin> builtins();

 protected:
  CheckerParts& parts() { return *parts_; }

 private:
  bool redirect(Span& span, std::string& message);

  std::unique_ptr<CheckerParts> parts_;
};

}  // namespace mote::lang
