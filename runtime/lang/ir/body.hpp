// The intermediate form of one routine, between the typed tree and bytecode: blocks of instructions in static single
// assignment. Every variable starts as an object in the frame, and the passes move those that they can to registers.
//
// A pass never deletes what a debugger needs. An instruction whose result is not needed stays in its block without
// being live, and a store to a variable that has moved to registers stays as a ghost. Neither becomes bytecode, but the
// debugger acts them out beside the CPU, so it knows the value of every variable at every statement.
#pragma once

#include <array>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "lang/tree/node.hpp"

namespace mote::lang {
struct SourceStatement;
}

namespace mote::lang::ir {

// The index of the instruction that gives it. The first is the constant 0, which also fills operands that are unused.
using Value = uint32_t;
using BlockId = uint32_t;
using ObjectId = uint32_t;
inline constexpr Value zero = 0;
inline constexpr uint32_t none = UINT32_MAX;

// The type of what the compiler itself keeps in memory.
inline const Type word{.kind = Type::Kind::integer};

// Where an instruction came from.
struct Site {
  Span span;
  uint32_t inlined = 0;                        // 1 + an index into Body::inlined_calls, or 0 for the routine's own code
  const SourceStatement* statement = nullptr;  // only for a debugger
};

struct Instruction {
  enum class Kind : uint8_t {
    // These two lie in no block.
    constant,  // number
    object,    // the address of byte `number` of `object`
    // Values.
    parameter,  // number
    frame,      // the address of the frame
    move,       // a
    replaced,   // the same as a, which its users are yet to be told
    phi,        // the item of `list` for the predecessor that the block was entered from
    unary,      // op of a
    binary,     // operation of a and b
    item,       // a + number + b * stride, after a fault unless b is from 0 to below length
    load,       // `width` bytes at a + number
    // Effects.
    check,       // a fault unless a is from 0 to below b
    store,       // b to `width` bytes at a + number
    copy,        // a value of `type` from the address b to the address a
    clear,       // a value of `type` at the address a
    call,        // routine(list)
    call_value,  // a(list)
    system,      // name(list)
    mark,        // the start of site.statement
    // Each block ends with one of these.
    jump,
    branch,  // to the first successor if `relation` holds of a and b, and else to the second
    give,    // returns a
    stop,    // is never reached
  };

  Kind kind{};
  Op op{};
  Relation relation{};
  uint8_t width = 0;
  bool is_live : 1 = false;    // it becomes bytecode
  bool is_ghost : 1 = false;   // a store that only a debugger makes
  bool is_safe : 1 = false;    // an item whose index is known to be in range
  bool is_steady : 1 = false;  // a load of a slice's header, or a parameter that points at a copy: neither changes
  bool is_fresh : 1 = false;   // a copy or a clear to bytes that may hold anything, so it must also write the padding
  bool is_fused : 1 = false;   // an item, and each load or store that does its work in its place
  Value a = zero;
  Value b = zero;
  int32_t number = 0;
  uint32_t list = 0;  // an index into Body::lists
  uint32_t stride = 0;
  uint32_t length = 0;
  ObjectId object = none;  // for a call, the one that was on top of the frame
  BlockId block = 0;
  union {
    const Operation* operation = nullptr;
    const Type* type;
    const Routine* routine;
    const std::string_view* name;
  };
  Site site;

  [[nodiscard]] bool is(Kind other) const { return kind == other; }
  [[nodiscard]] bool is_constant() const { return is(Kind::constant); }
  [[nodiscard]] bool floats() const { return kind <= Kind::object; }
  [[nodiscard]] bool is_access() const { return is(Kind::load) || is(Kind::store); }
  [[nodiscard]] bool is_call() const { return kind >= Kind::call && kind <= Kind::system; }
};

using Kind = Instruction::Kind;

// A branch's successors have no other predecessor, so an edge always has a block in which to put things.
struct Block {
  std::vector<Value> code;  // the phis come first
  std::vector<BlockId> predecessors;
  std::array<BlockId, 2> successors{none, none};

  // These are set by `tidy`.
  BlockId dominator = 0;
  uint32_t first_rank = 0;  // its place in a walk of the dominator tree, and the place after all that it dominates
  uint32_t end_rank = 0;
  BlockId loop = none;        // the header of the innermost loop that it is in
  BlockId outer_loop = none;  // for a header, that of the loop around its own
};

// A variable or a temporary value. Objects come and go like a stack, so those that are never together share bytes.
struct Object {
  const Type* type = nullptr;  // null for the frame of an awaited task
  uint32_t size = 0;
  ObjectId below = none;
  Value address = zero;
  const Local* local = nullptr;
  bool is_pinned = false;    // it lasts through a task's wait, so it stays in the frame
  bool is_placed = false;    // a task's parameter, whose offset is in the task's header
  bool is_scratch = false;   // it has no name and nothing refers to it
  bool is_promoted = false;  // it has moved to registers
  bool escapes = true;       // its address may be held where the passes cannot follow it
  uint32_t offset = 0;       // in the frame, or for a promoted one in the debugger's
};

struct Inlining {
  const Routine* routine = nullptr;
  Site site;
  ObjectId first_object = 0;  // where the routine's own objects start among this body's
};

// A place where a task waits.
struct Pause {
  Site site;
  ObjectId top = none;  // the objects that last through it are this one and those below
  const Routine* awaited = nullptr;
  ObjectId awaited_frame = none;
};

// An address, as a value and a constant to add.
struct Address {
  Value base = zero;
  int32_t offset = 0;
};

class Body {
 public:
  explicit Body(const Routine& source);

  const Routine* routine;
  std::vector<Value> parameters;
  std::vector<Instruction> instructions;
  std::vector<std::vector<Value>> lists{1};
  std::vector<Block> blocks;  // the first is the entry, and nothing jumps to it
  std::vector<Object> objects;
  std::vector<Inlining> inlined_calls;
  std::vector<Pause> pauses;
  uint32_t ghost_frame_size = 0;  // of the promoted objects, as a debugger lays them out

  Instruction& operator[](Value value) { return instructions[value]; }
  const Instruction& operator[](Value value) const { return instructions[value]; }
  [[nodiscard]] const Instruction& end_of(BlockId block) const { return instructions[blocks[block].code.back()]; }

  // Each of these moves the instructions, the lists or the blocks.
  Value add(const Instruction& instruction);
  Value append(BlockId block, Instruction instruction);
  Value insert_before_end(BlockId block, const Instruction& instruction);
  Value constant(int32_t number);
  uint32_t add_list(std::vector<Value> values);
  BlockId add_block();
  ObjectId add_object(Object object);

  // Its place among the predecessors of `to`, and so in the lists of that block's phis.
  [[nodiscard]] ptrdiff_t way_from(BlockId from, BlockId to) const;
  // Ends `from` with a jump.
  void jump(BlockId from, BlockId to, const Site& site);
  // Takes one predecessor from a block, and from its phis.
  void unlink(BlockId from, BlockId to);
  // Makes `to` the predecessor of all that followed `from`, which is left with no successors.
  void hand_over_successors(BlockId from, BlockId to);

  void replace(Value old, Value by) { instructions[old] = {.kind = Kind::replaced, .a = by}; }
  [[nodiscard]] Value resolved(Value value) const {
    for (; instructions[value].is(Kind::replaced); value = instructions[value].a) {
    }
    return value;
  }
  void resolve_operands(Instruction& instruction) {
    for_operands(instruction, [this](Value& operand) { operand = resolved(operand); });
  }

  void for_operands(auto& instruction, const auto& visit) {
    visit(instruction.a);
    visit(instruction.b);
    for (Value& operand : lists[instruction.list]) {
      visit(operand);
    }
  }

  [[nodiscard]] bool dominates(BlockId upper, BlockId lower) const {
    return blocks[upper].first_rank <= blocks[lower].first_rank && blocks[lower].first_rank < blocks[upper].end_rank;
  }
  [[nodiscard]] bool is_in_loop(BlockId block, BlockId header) const;
  // The one block from which the loop is entered, or `none`.
  [[nodiscard]] BlockId preheader(BlockId header) const;

 private:
  std::unordered_map<int32_t, Value> constants_;
};

// The same test with the other outcome, and with its sides swapped.
Relation opposite(Relation relation);
Relation mirrored(Relation relation);

}  // namespace mote::lang::ir
