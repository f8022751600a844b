// Finds what every name means, checks types and lifetimes, and turns the syntax tree into the typed tree. Declarations
// are resolved when first used, so they may come in any order. Each group of methods below has a file of its own.
#pragma once

#include <fmt/format.h>

#include <deque>
#include <span>
#include <unordered_map>
#include <utility>

#include "lang/check/index.hpp"
#include "lang/check/modules.hpp"
#include "lang/check/scope.hpp"
#include "lang/debug/query.hpp"
#include "lang/debug/recorder.hpp"
#include "lang/tree/builder.hpp"

namespace mote::lang {

class Checker;
class Coverage;

// A function that the compiler itself spells out, because it takes several types or folds constants.
struct Builtin {
  std::string_view name;
  std::string_view signature;
  std::string_view help;
  size_t least_arguments;
  size_t most_arguments;
  const Node* (Checker::*check)(const Expression& call);
};

// What the generator and the linker need from the checker. Both lists only grow.
struct Checked {
  std::deque<Routine> routines;  // by index
  std::vector<SaveVariable> save_variables;
  std::vector<TestBlock> tests;
};

class Checker {
 public:
  Checker(Sources& sources, Modules& modules, Image& image, Index* index = nullptr);

  // Everything but the tests, which come after so that they add nothing to a program linked before them.
  void check_program();
  void check_tests();

  // For an editor, with an index, in place of those two: checks only the code that a part of the main file touches.
  void check_at_cursor(Span cursor);
  // After that: an expression's type there, and the file that it names in front of a `.`. Either may be null.
  const Type* type_at_cursor(const Expression& expression);
  const Module* file_at_cursor(const Expression& owner);

  [[nodiscard]] const Checked& result() const { return checked_; }
  // Where a variable of the prelude lies, if the cart's code uses it.
  std::optional<uint32_t> prelude_address(std::string_view name);

  static std::span<const Builtin> builtins();

  // For a debugger; in debug/check_query.cpp. `inputs` is the address of the word that points at the query's inputs.
  void record_with(Recorder* recorder) { recorder_ = recorder; }
  void resolve_mapped_variables();
  Routine check_query(const Question& question, const Expression& expression, uint32_t inputs, Query& query);
  uint32_t add_query(const Routine& routine);

 private:
  static constexpr int max_nesting = 1000;
  static constexpr size_t max_bindings = 1000;
  static constexpr size_t max_parameters = 32;
  static constexpr uint32_t max_type_depth = 32;
  // The room for a `str` in one `{...}` or one range, since its length is not known while compiling.
  static constexpr uint32_t text_allowance = 512;

  template <class... Arguments>
  [[noreturn]] void fail(Span span, fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    sources_.fail(span, fmt::format(format, std::forward<Arguments>(arguments)...));
  }
  Nesting nest(Span span) { return {depth_, max_nesting, sources_, span}; }

  // debug/check_query.cpp
  [[nodiscard]] std::string_view innermost_name() const;
  // Makes a node a place where a debugger can stop, and see the locals up to `innermost`.
  const Node* mark(const Node* node, Span span, std::string_view innermost);
  const Node* marked_statement(const Statement& syntax);
  Symbol* symbol_of_any_file(const Expression& member);

  // Each says what a name refers to, if there is an index to tell.
  void note(Word name, const auto&... referent) {
    if (index_ != nullptr) {
      index_->uses.push_back({name.span, Referent::of(referent...)});
    }
  }
  void note_local(Word name, const Binding& binding) {
    if (index_ != nullptr) {
      index_->uses.push_back({name.span, binding.referent()});
    }
  }
  void note_member(Word name, const Type& owner) {
    if (index_ != nullptr) {
      index_member(name, owner);
    }
  }

  // index.cpp
  void index_member(Word name, const Type& owner);
  void approach_cursor(const Statement& statement);
  void approach_cursor(const Expression& expression, const Type* wanted);
  void resolve_names_of(Module& module);

  // declarations.cpp
  Symbol& resolve(Symbol& symbol, Span use);
  void resolve_variable(Symbol& symbol);
  void declare_saved(const Symbol& symbol);
  void resolve_signature(Symbol& symbol);
  const Node* known_value(const Binder& binder, std::string_view what);
  Routine& require(Symbol& symbol, Span use);
  Routine& add_routine(std::string name, Span span);
  void check_bodies();
  void check_body(Routine& routine, const Symbol& symbol);
  void check_hooks();
  void check_for_misnamed_hooks();

  // written_types.cpp
  void declare_types();
  // With `laid_out` false a struct may still lack its fields, so that it can mention itself behind an address.
  const Type* type_of(const TypeSyntax& syntax, bool laid_out = true);
  Passing passing_of(const TypeSyntax* syntax, bool laid_out);
  const Type* function_type(const TypeSyntax& syntax);
  const Type* array_type(const TypeSyntax& syntax);
  const Type* named_type(const Expression& path);
  const Type* type_named_by(const Expression& expression);
  void resolve_type(Symbol& symbol);
  const Type* lay_out(const Type* type, Span use);
  uint32_t capacity(const Expression& expression);

  // statements.cpp
  const Node* statement(const Statement& syntax);
  const Node* attempted_statement(const Statement& syntax);
  const Node* block(const Statement& syntax);
  Binding& bind(Word name, const Node* node, std::string_view fixed_because = {});
  const Node* binding_statement(const Statement& syntax);
  const Node* variable(const Binder& binder, Nodes& steps);
  const Node* reference(const Binder& binder, Nodes& steps);
  const Node* assignment(const Statement& syntax);
  const Node* evaluation(const Expression& expression);
  const Node* give(const Statement& syntax);
  static bool can_finish(const Node& statement);

  // control.cpp
  const Node* branch(const Statement& syntax);
  const Node* while_loop(const Statement& syntax);
  const Node* for_loop(const Statement& syntax);
  void count_through_range(const Statement& syntax, Node& loop, Nodes& steps);
  const Node* count_up(const Node* limit, Node& loop, Nodes& steps);
  const Node* loop_body(const Statement& body, const Node* loop);
  const Node* loop_exit(Node::Kind kind, const Node* loop, Span span);
  const Node* removal(const Statement& syntax);
  const Node* condition(const Expression& expression);

  // match.cpp
  const Node* match(const Statement& syntax);
  const Node* pattern_test(const Expression& pattern, const Node* subject, Coverage& covered);
  bool is_exhaustive(const Type& type, Coverage& covered, Span span);

  // expressions.cpp. `wanted` only helps to read the expression; `convert` also insists on it.
  const Node* check(const Expression& expression, const Type* wanted = nullptr);
  const Node* value(const Expression& expression, const Type* wanted = nullptr);
  const Node* convert(const Expression& expression, const Type* type);
  const Node* changeable(const Node* place, const Expression& expression);
  const Module* file_named_by(const Expression& owner);
  Symbol* lookup(Word name);
  Symbol* symbol_named_by(const Expression& expression);
  const Node* name(const Expression& expression, const Type* wanted);
  const Node* symbol_value(Symbol& symbol, Span span);
  const Node* enum_member(const Type* type, Word name, Span span);
  [[nodiscard]] std::string member_hint(const Type& type, std::string_view name) const;
  const Node* member(const Expression& expression);
  const Node* field_of(const Node* base, const Expression& member);
  const Node* index(const Expression& expression);

  // conversions.cpp
  const Node* coerce(const Node* node, const Type* type, Span span);
  const Node* widen(const Node* node);
  const Node* round_down(const Node* node);
  const Node* slice_of(const Node* collection, const Type* type, Span span);
  const Node* make_slice(const Type* type, const Node* start, const Node* count);
  const Node* lasting(const Node* node, Span span);
  const Type* common_type(const Type* a, const Type* b);
  const Type* as_guide(const Type* type);
  [[noreturn]] void mismatch(const Type* found, const Type* wanted, Span span);

  // operators.cpp
  const Node* number(const Expression& literal, bool negated);
  const Node* unary(const Expression& expression);
  const Node* binary(const Expression& expression);
  std::pair<const Node*, const Node*> operands(const Expression& expression);
  const Node* calculate(std::string_view symbol, const Node* left, const Node* right, Span span);
  const Node* comparison(Word symbol, const Node* left, const Node* right);
  const Node* choice(const Expression& expression, const Type* wanted);
  static std::optional<Relation> relation_of(std::string_view symbol);

  // literals.cpp
  const Node* record_literal(const Expression& expression, const Type* wanted);
  const Node* array_literal(const Expression& expression, const Type* wanted);
  const Node* keyed_literal(const Expression& expression, const Type* wanted);
  const Node* repeat_literal(const Expression& expression, const Type* wanted);
  const Node* fill(const Type* item, const Nodes& items, const Type* wanted, Span span);

  // text.cpp
  struct Piece {
    const Node* value = nullptr;
    int32_t digits = -1;
  };
  std::string quoted(Span code);
  const Node* string_literal(const Expression& expression);
  enum class Overflow : uint8_t { fault, cut };
  const Node* join(const std::vector<Piece>& pieces, Span span, Overflow overflow = Overflow::fault);
  Piece showable(Piece piece, uint32_t& capacity);
  const Node* fault_past_allowance(const Node* size, uint32_t capacity, Span span);
  const Node* append(const Node* buffer, Piece piece);
  const Node* text_of(const Node* text);
  const Node* to_buffer(const Node* text, const Type* type, Span span);
  static bool can_show(const Type* type);

  // collections.cpp
  const Node* property(const Node* collection, Word name, Span span);
  const Node* method(const Expression& call, const Node* list);
  const Node* insert(const Node* list, const Node* position, const Node* item, Nodes& steps);
  void remove_item(const Node* list, const Node* position, Nodes& steps);
  const Node* move_tail(const Node* list, const Node* from, int32_t by);
  const Node* item_address(const Node* collection, const Node* position);
  const Node* portion(const Node* collection, const Expression& range);
  const Node* fault_if(const Node* condition, const Node* message);

  // calls.cpp
  const Node* call(const Expression& expression);
  const Node* call_routine(Routine& routine, const Nodes& arguments, Span span);
  const Node* result_of(const Nodes& steps, const Node* call, Passing result);
  Nodes arguments(const Expression& call, const Type& type, const Symbol* symbol, Nodes& steps,
                  bool outlive_caller = false);
  size_t parameter_position(const Symbol& function, Word label);
  std::string signature_hint(const Symbol& function);
  const Node* argument(const Expression& expression, Passing parameter, bool outlives_caller);
  const Node* cast(const Expression& call, const Type* type);
  void count_arguments(const Expression& call, size_t least, size_t most);

  // builtins.cpp
  void declare_builtins();
  const Node* numeric(const Expression& expression);
  const Node* extreme(const Operation& operation, const Node* a, const Node* b);
  const Node* builtin_abs(const Expression& call);
  const Node* builtin_min(const Expression& call);
  const Node* builtin_max(const Expression& call);
  const Node* builtin_clamp(const Expression& call);
  const Node* builtin_sign(const Expression& call);
  const Node* builtin_floor(const Expression& call);
  const Node* builtin_ceil(const Expression& call);
  const Node* builtin_round(const Expression& call);
  const Node* builtin_raw(const Expression& call);
  const Node* builtin_from_raw(const Expression& call);
  const Node* builtin_assert(const Expression& call);

  // tasks.cpp
  Symbol& task_named_by(const Expression& expression);
  const Type* task_header(const Symbol& task);
  const Node* task_start_state(const Expression& call, Symbol& task, Nodes& steps, bool detached);
  const Node* task_value(Symbol& task, Span span);
  const Node* call_prelude(std::string_view name, const Nodes& arguments, Span span);
  void insist_on_task(Span span, std::string_view what, std::string hint);
  const Node* start_task(const Statement& syntax);
  const Node* stop_task(const Statement& syntax);
  const Node* await_task(const Expression& call, Symbol& task);
  const Node* builtin_wait(const Expression& call);
  const Node* builtin_running(const Expression& call);

  Sources& sources_;
  Modules& modules_;
  Image& image_;
  Index* index_;
  Types types_;
  Builder build_;
  Checked checked_;
  Scope scope_;
  Scope cursor_scope_;             // the nearest to the index's cursor so far
  uint32_t cursor_statement_ = 0;  // where the latest statement before that cursor starts
  int depth_ = 0;
  uint64_t saved_weight_ = 0;
  Recorder* recorder_ = nullptr;
  bool in_query_ = false;
  std::unordered_map<const Type*, std::pair<const Node*, uint32_t>> member_names_;  // a table, and its longest
  std::deque<Symbol*> unchecked_;  // functions and tasks that are needed, and whose bodies wait their turn
  std::unordered_map<std::string, int> routine_names_;
  std::unordered_map<std::string_view, const Symbol*> saved_names_;
};

}  // namespace mote::lang
