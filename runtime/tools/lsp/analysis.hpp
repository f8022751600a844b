// A cart as the compiler's front end sees it, errors and all. No code is generated.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "lang/index/indexing_checker.hpp"

namespace mote::lsp {

class Analysis {
 public:
  static constexpr uint32_t prelude_file = 0;
  static constexpr uint32_t main_file = 1;

  // Of the whole cart; or, with a cursor, of just the code that it touches in the main file.
  explicit Analysis(const CompileRequest& request, std::optional<lang::Span> cursor = std::nullopt);

  // What `mote check` would say, short of the limits that only generated code can meet.
  [[nodiscard]] const std::vector<Diagnostic>& diagnostics() const { return diagnostics_; }
  // There are none while there are errors.
  [[nodiscard]] std::vector<Diagnostic> warnings() const {
    return diagnostics_.empty() ? sources_.warnings() : std::vector<Diagnostic>();
  }
  [[nodiscard]] const lang::Sources& sources() const { return sources_; }
  [[nodiscard]] const lang::Index& index() const { return index_; }

  // Null for a file that is no part of the cart, and for every file when one was refused outright or the cart
  // is too large.
  const lang::Module* find_module(std::string_view name);
  const lang::Module* find_module(uint32_t file);

  // The name that holds that place, or ends there.
  [[nodiscard]] const lang::Use* use_at(uint32_t file, uint32_t offset) const;
  // In the order of the source, the declaration among them.
  [[nodiscard]] std::vector<lang::Span> uses_of(const lang::Referent& referent) const;

  // The smallest expression that ends where the cursor does, if any.
  const lang::Expression* expression_at_cursor();
  // What that expression or one around it is there; null for an error. Its names get into the index.
  const lang::Type* type_at_cursor(const lang::Expression& expression);
  // The file that it names in front of a `.`, if any.
  const lang::Module* file_at_cursor(const lang::Expression& owner);
  // Whether a function is called as `x.f()`, so that `x` is its first argument, as against `file.f()`.
  [[nodiscard]] bool has_receiver(const lang::Expression& callee) const;
  // Whether `x.function()` could be written there for an `x` of that type.
  bool takes_receiver(const lang::Symbol& function, const lang::Type& type);

 private:
  void keep_errors(const auto& step);
  void index_declarations(const lang::Module& module);
  void index_generic_names(const lang::Module& module);

  lang::Sources sources_;
  lang::Image image_{sources_};
  lang::Index index_;
  std::optional<lang::Modules> modules_;  // it needs the request only while it is being made
  std::optional<lang::IndexingChecker> checker_;
  std::vector<Diagnostic> diagnostics_;
};

}  // namespace mote::lsp
