// The typed tree that the checker builds and the generator turns into bytecode. It has few kinds of node: loops over
// collections, lists, strings, matches and references have all been spelled out in these.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/opcodes.hpp"
#include "lang/source.hpp"
#include "lang/tree/types.hpp"

namespace mote::lang {

// An operation on two numbers. The constant folder uses its opcode's own arithmetic.
struct Operation {
  Op with_register;
  Op with_immediate;
  bool commutes = false;
};

struct Local {
  const Type* type = nullptr;
  bool changed = false;             // some code assigns to it, or passes it by `ref`
  const Type* refers_to = nullptr;  // for an int that holds the address of a place
  uint32_t object = 0;              // its number in the routine's intermediate form, which the translator sets
};

struct Routine;

struct Node {
  enum class Kind : uint8_t {
    // Places.
    local,    // local
    global,   // at the address `value`
    data,     // a constant aggregate, from byte `value` of `bytes`
    field,    // at byte `value` of operand 0
    item,     // item operand 1 of the array, list, slice or string that is operand 0
    pointee,  // at the address that is operand 0
    // Values.
    constant,    // value
    current,     // what the place of the enclosing `update` holds
    address,     // of operand 0, which is first put in the frame if it is no place
    convert,     // the bits of operand 0, as another type
    unary,       // op
    binary,      // operation
    compare,     // relation
    both,        // &&
    either,      // ||
    negation,    // !
    choice,      // operand 0 ? operand 1 : operand 2
    checked,     // operand 0, after a fault unless it is from 0 to below operand 1
    call,        // routine(operands)
    call_value,  // operand 0(the other operands)
    system,      // name(operands)
    compose,     // an aggregate that is zero but for its operands, each a `part`
    part,        // operand 0, at byte `value`
    sequence,    // runs the operands; the last gives the value
    // Statements.
    block,    // operands; their locals end with it
    declare,  // local = operand 0; with no operand its bytes are left as they are
    assign,   // operand 0 = operand 1
    update,   // the same, where operand 1 reads `current`
    branch,   // pairs of a condition and a statement, then perhaps a statement for otherwise
    loop,     // while operand 0 { operand 1; `repeat` comes here: operand 2 }
    leave,    // ends the loop `target`
    repeat,   // goes on with the loop `target`
    give,     // returns operand 0, if there is one
    wait,     // operand 0 frames
    await,    // runs the task `routine` to its end, from the start of a frame that is operand 0
  };

  // What may be done with a place, and how long a value's borrowed parts stay good.
  struct Traits {
    bool writable = false;
    bool changeable = false;  // other code may write it, so passing it by value takes a copy
    bool permanent = false;   // it lies in a global or a constant
    bool fleeting = false;    // a str or slice in it may point into a frame
    bool items_last = false;  // a slice that is fleeting itself, but whose items are not
  };

  Kind kind{};
  const Type* type = nullptr;
  Span span;
  int32_t value = 0;
  Traits traits;
  Op op{};
  Relation relation{};
  bool is_counted = false;  // an `item` whose index is known to be below the count
  // A large cart has millions of nodes, and a kind needs only one of these.
  union {
    const Operation* operation = nullptr;
    Local* local;
    Routine* routine;
    const Node* target;
    const Bytes* bytes;
    const std::string_view* name;
  };
  std::span<const Node*> operands;  // the builder owns them

  [[nodiscard]] bool is(Kind other) const { return kind == other; }
  [[nodiscard]] bool is_place() const { return kind <= Kind::pointee; }
  [[nodiscard]] bool is_constant() const { return is(Kind::constant); }
  [[nodiscard]] bool is_known() const { return is_constant() || is(Kind::data); }
  const Node& operator[](size_t index) const { return *operands[index]; }
};

// A function, task or test.
struct Routine {
  std::string name;
  Span span;
  uint32_t index = 0;
  bool is_started = false;  // a task that some `start` names, so a task slot must hold its frame
  // A task's frame opens with this record: where to resume, then the parameters.
  const Type* task_header = nullptr;
  Passing result;
  std::vector<Local*> parameters;
  const Node* body = nullptr;

  [[nodiscard]] bool is_task() const { return task_header != nullptr; }
};

}  // namespace mote::lang
