// The checker for an editor. It fills an index, and finds its way to a cursor through code that has errors.
#pragma once

#include "lang/check/checker.hpp"
#include "lang/check/rules.hpp"

namespace mote::lang {

class IndexingChecker final : public Checker, Rules, Listener {
 public:
  IndexingChecker(Sources& sources, Modules& modules, Image& image, Index& index);

  // The program, its tests, and the generics that nothing uses, so that the names in those are in the index too.
  void check_all();

  // In place of that: checks only the code that a part of the main file touches.
  void check_at_cursor(Span cursor);
  // After that: an expression's type there, and the file that it names in front of a `.`. Either may be null.
  const Type* type_at_cursor(const Expression& expression);
  const Module* file_at_cursor(const Expression& owner);
  // Whether `x.function()` could be written for an `x` of that type.
  bool takes_receiver(const Symbol& function, const Type& type);

 private:
  void named(Word name, const Referent& referent) override;
  void reached(const Statement& statement) override;
  void reached(const Expression& expression, const Type* wanted) override;

  void resolve_names_of(Module& module);
  void check_declaration_at_cursor(const Declaration& declaration);
  Symbol& with_stand_ins(Symbol& generic);

  Index& index_;
  Scope cursor_scope_;             // the nearest to the cursor so far
  uint32_t cursor_statement_ = 0;  // where the latest statement before the cursor starts
};

}  // namespace mote::lang
