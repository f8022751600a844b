// Writes a body's instructions in the order of the source, and keeps track of where they come from, of the block that
// is open, and of the objects in the frame.
#pragma once

#include "lang/ir/body.hpp"

namespace mote::lang::ir {

// Blocks that wait to be told where they go on.
using Exits = std::vector<BlockId>;

class Writer {
 public:
  Writer(Body& target, Sources& sources) : body(target), site{target.routine->span}, sources_(sources) {}

  Body& body;
  Site site;
  ObjectId top = none;  // setting it back frees the objects above

  Value emit(Instruction instruction);
  Value constant(int64_t number) { return body.constant(static_cast<int32_t>(number)); }
  Value value_of(Address address);
  Value load(const Type& type, Address address, bool is_steady = false);
  void store(const Type& type, Address address, Value value);
  // `is_fresh` is as in Instruction.
  void copy(const Type& type, Address to, Address from, bool is_fresh);
  void clear(const Type& type, Address address, bool is_fresh);

  // Puts it on top of the frame, and gives its address.
  Address take(Object object);
  Address take(const Type& type) { return take({.type = &type, .size = type.size}); }

  // Each of these three closes the open block.
  void branch(Relation relation, Value left, Value right, Exits& if_true, Exits& if_false);
  void leave(Exits& exits);
  void finish(Kind kind, Value result = zero);
  // Opens a block to which those exits lead, and the open one too. Code after a `return` gets one that nothing reaches.
  void land(const Exits& exits);
  // Opens a block that later exits may go back to.
  BlockId open_loop();
  void go_back(const Exits& exits, BlockId loop);

 private:
  BlockId open_block();

  Sources& sources_;
  BlockId open_ = 0;  // or `none`
  size_t count_ = 0;
};

// Fails at the routine.
[[noreturn]] void fail_too_long(Sources& sources, const Routine& routine);

}  // namespace mote::lang::ir
