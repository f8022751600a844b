// Turns one routine's typed tree into bytecode. Registers and frame bytes are both handed out like a stack.
// A task keeps every local in its frame, whose address is its one argument, so nothing is lost when it waits.
#pragma once

#include <optional>
#include <vector>

#include "lang/debug/recorder.hpp"
#include "lang/tree/node.hpp"

namespace mote::lang {

class Linker;

// A place in the source, and the inlined call that brought it here, counted as Origin::inlined is.
struct Site {
  Span span;
  uint32_t inlined = 0;
};

// Something that a task keeps in its frame.
struct FrameSlot {
  uint32_t offset = 0;
  Passing held;
  std::optional<uint32_t> below;  // the slot that was on top when this one was taken
};

// A place where a task waits.
struct Pause {
  std::optional<uint32_t> top_slot;
  const Routine* awaited = nullptr;
  uint32_t awaited_frame = 0;
  size_t position = 0;  // of an instruction of the statement that waits
};

struct RoutineCode {
  std::vector<Instruction> code;
  std::vector<Site> sites;
  uint32_t parameters = 0;
  uint32_t frame_size = 0;
  std::vector<FrameSlot> slots;
  std::vector<Pause> pauses;
};

class Generator {
 public:
  Generator(Linker& linker, const Routine& routine);
  RoutineCode run();

 private:
  using Register = int;
  using Jumps = std::vector<size_t>;  // instructions that wait for their target

  // Locals past this many live in the frame, to leave registers for working.
  static constexpr Register max_local_registers = 160;

  // base + offset + index * stride, where the index must be below `length`.
  struct Location {
    std::optional<Register> base;
    uint32_t offset = 0;
    std::optional<Register> index;
    uint32_t stride = 0;
    uint32_t length = 0;
  };

  // A loop that is being generated.
  struct OpenLoop {
    const Node* node = nullptr;
    Jumps leaves;
    Jumps repeats;
  };

  // A call that is being inlined. Its result goes to one of `target`, `location` and `jumps`, or nowhere.
  struct Inlined {
    std::optional<Register> target;
    const Location* location = nullptr;
    Jumps* jumps = nullptr;  // taken when the result is `outcome`
    bool outcome = false;
    const Routine* routine = nullptr;
    uint32_t number = 0;
    const Node* last = nullptr;  // the routine's last statement
    Jumps ends;
  };

  // What inlining needs to know of a routine.
  struct Outline {
    int limit = 0;
    int size = 0;
    std::vector<Local*> locals;
    std::vector<const Local*> written;
  };

  // generator.cpp: instructions and statements.
  size_t emit(Op op, Register a = 0, Register b = 0, Register c = 0, int64_t immediate = 0);
  size_t emit_immediate(Op op, Register a, int64_t immediate) { return emit(op, a, 0, 0, immediate); }
  void aim(size_t jump, size_t target);
  void land(const Jumps& jumps);
  Register take_register();
  uint32_t take_frame(uint32_t size);
  void enter();
  void shelter_parameters(const Routine& routine);
  [[nodiscard]] uint32_t inlined_number() const { return inlined_.empty() ? 0 : inlined_.back().number; }
  RecordedCode record(const Node& node);
  void statement(const Node& node);
  void declare(const Node& node);
  void assign(const Node& node);
  void branch(const Node& node);
  void loop(const Node& node);
  void hold_frame_address(const Node& loop);
  bool counted_repeat(const Node& loop, size_t top);
  void give(const Node& node);

  // tasks.cpp
  void copy_changed_arguments();
  uint32_t take_slot(const Type& type, const Type* refers_to = nullptr);
  void drop_freed_slots();
  void mark_resumption(const Routine* awaited = nullptr, uint32_t awaited_frame = 0);
  void wait(const Node& node);
  void await(const Node& node);

  // values.cpp. Only the last instruction of a value writes its target, so it may be any register.
  void value(const Node& node, Register target);
  Register push(const Node& node);
  Register push_argument(const Node& node, const Node& call);
  static std::optional<int32_t> constant_of(const Node& node);
  Register operand(const Node& node);
  void binary(const Node& node, Register target);
  void choice(const Node& node, Register target);
  void check_index(Register index, const Node& length, Span span);
  Register call(const Node& node, const Location* result = nullptr);
  const Node& run_steps(const Node& sequence);
  void jump_if(const Node& condition, bool outcome, Jumps& jumps);
  void compare(const Node& node, bool outcome, Jumps& jumps);

  // inlining.cpp
  static void survey(const Node& node, Outline& outline);
  bool inline_call(const Node& node, Inlined destination);
  static std::optional<Register> register_passed(const Node& argument, const Node& call);
  std::vector<Local> pass_inline(const Node& call, const Outline& outline);
  void give_inline(const Node& node);

  // memory.cpp
  static std::optional<Register> register_of(const Node& node);
  Location in_frame(uint32_t offset);
  Location locate(const Node& node);
  Location locate_item(const Node& node);
  Location temporary(const Node& node);
  Location flattened(const Location& location);
  void address(const Location& location, Register target);
  Register push_address(const Location& location);
  Register address_operand(const Location& location);
  void access(Op direct, Register value, const Location& location);
  void load(const Type& type, Register target, const Location& location);
  void store(const Type& type, Register source, const Location& location);
  void initialise(const Location& location, const Node& node, const Type& type);
  void compose(const Location& location, const Node& node);
  void copy(const Location& target, const Location& source, uint32_t size);
  void zero(const Location& target, uint32_t size);

  Linker& linker_;
  const Routine& routine_;
  RoutineCode result_;
  Span span_;  // of what is being generated
  Register free_register_ = 0;
  uint32_t free_frame_ = 0;
  std::optional<uint32_t> top_slot_;
  Register current_ = 0;
  std::optional<Register> frame_register_;  // holds the frame's address, through a loop that has variables there
  std::vector<OpenLoop> loops_;
  std::vector<Inlined> inlined_;
  std::vector<size_t> resumptions_;  // where a task goes on from state 1, 2, ...
};

}  // namespace mote::lang
