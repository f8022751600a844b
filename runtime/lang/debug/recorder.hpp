// Notes, while a cart is checked and generated, where each statement's code lies and which local names it can see. It
// only listens, so the bytecode is the same with it and without.
#pragma once

#include <map>
#include <optional>
#include <unordered_map>
#include <vector>

#include "lang/tree/node.hpp"

namespace mote::lang {

// A local name in one copy of a function's code. Its home is its own from its declaration to the end of its block.
struct Variable {
  enum class Home : uint8_t {
    in_register,  // the register `at`
    in_frame,     // at byte `at` of the call's or the task's frame
    in_ram,       // at the address `at`
    constant,     // `at` is the value
    table,        // from byte `at` of `bytes`
  };

  std::string_view name;
  const Type* type = nullptr;
  Home home{};
  int32_t at = 0;
  const Bytes* bytes = nullptr;
  bool indirect = false;            // the home holds the address of the value
  const Variable* outer = nullptr;  // the one that was declared before it and is still in scope
};

// The code of a statement, of an `else if` test, or of a loop's step and test. It is never empty.
struct StatementCode {
  uint32_t start = 0;
  uint32_t end = 0;
  std::optional<uint32_t> parent;  // the statement around it, which may be in the caller of an inlined function
  Span span;
  uint32_t inlined = 0;                 // as in Origin
  const Variable* variables = nullptr;  // the innermost of those that it sees
  bool returns = false;
};

class Recorder {
 public:
  // For the checker. A local is known by where its name stands in the source; `outer` is the one before it, if any.
  void bind(std::string_view name, const Node* node, std::string_view outer);
  // The first mark of a node stands.
  void mark(const Node* statement, Span span, std::string_view innermost);

  // For the generator. `open` gives false for a node that is not marked, or is open already.
  bool open(const Routine& routine, const Node& node, size_t position, uint32_t inlined);
  void close(size_t position);

  // In the order of their starts, outer ones first. Positions and parents count from the routine's first.
  const std::vector<StatementCode>& statements_of(const Routine& routine) { return statements_[&routine]; }

 private:
  struct Name {
    std::string_view text;
    const Node* node = nullptr;
    const char* outer = nullptr;
  };
  struct Mark {
    Span span;
    const char* innermost = nullptr;
  };
  struct Open {
    const Routine* routine = nullptr;
    const Node* node = nullptr;
    uint32_t index = 0;
  };

  const Variable* variable_for(const char* name, uint32_t inlined);

  std::unordered_map<const char*, Name> names_;
  std::unordered_map<const Node*, Mark> marks_;
  std::map<std::pair<const char*, uint32_t>, Variable> variables_;
  std::unordered_map<const Routine*, std::vector<StatementCode>> statements_;
  std::vector<Open> open_;  // of several routines, since a task that awaits another has it generated on the way
};

// The code that is generated while this lives belongs to the node. `recorder` may be null.
class RecordedCode {
 public:
  RecordedCode(Recorder* recorder, const Routine& routine, const Node& node, const std::vector<Instruction>& code,
               uint32_t inlined)
      : recorder_(recorder != nullptr && recorder->open(routine, node, code.size(), inlined) ? recorder : nullptr),
        code_(code) {}
  RecordedCode(const RecordedCode&) = delete;
  RecordedCode& operator=(const RecordedCode&) = delete;
  ~RecordedCode() {
    if (recorder_ != nullptr) {
      recorder_->close(code_.size());
    }
  }

 private:
  Recorder* recorder_;
  const std::vector<Instruction>& code_;
};

}  // namespace mote::lang
