#include "lang/generate/selection.hpp"

#include <algorithm>
#include <utility>

#include "lang/ir/effects.hpp"
#include "lang/tree/builder.hpp"

namespace mote::lang::ir {
namespace {

// An access can do an item's work itself. That saves an instruction, and checks the index again.
constexpr uint32_t most_fused_accesses = 2;
constexpr int most_held_before_loop = 2;

void fuse_items(Body& body) {
  // For each item, its uses; a use of another kind counts as too many.
  std::vector<uint32_t> uses(body.instructions.size());
  for (const Block& block : body.blocks) {
    for (const Value value : block.code) {
      const Instruction& user = body[value];
      body.for_operands(user, [&](const Value& operand) {
        const bool can_fuse = user.is_access() && &operand == &user.a &&
                              body.blocks[user.block].loop == body.blocks[body[operand].block].loop;
        uses[operand] += !user.is_live ? 0 : can_fuse ? 1 : most_fused_accesses + 1;
      });
    }
  }
  for (const Block& block : body.blocks) {
    // A check that may fail can wait for its access only while nothing else happens.
    Value last_effect = none;
    for (const Value value : block.code) {
      Instruction& user = body[value];
      if (Instruction& item = body[user.a]; user.is_live && user.is_access() && item.is(Kind::item) &&
                                            uses[user.a] <= most_fused_accesses &&
                                            (item.is_safe || !item.is_live || last_effect == user.a)) {
        item.is_live = false;
        item.is_fused = user.is_fused = true;
      } else if (user.is_live && user.is_access()) {
        uses[user.a] = most_fused_accesses + 1;
      }
      last_effect = has_effect(body, user) ? value : last_effect;
    }
  }
}

class Selector {
 public:
  Selector(Body& body, uint32_t data_end) : body_(body), data_end_(data_end), frames_(body.blocks.size(), none) {}

  void run() {
    for (BlockId block = 0; block < body_.blocks.size(); ++block) {
      block_ = block;
      last_held_ = zero;
      held_before_ = 0;
      for (const Value value : std::exchange(body_.blocks[block].code, {})) {
        if (Instruction instruction = body_[value]; instruction.is_live || instruction.is_fused) {
          select(instruction);
          body_[value] = instruction;
        }
        body_.blocks[block].code.push_back(value);
      }
    }
  }

 private:
  void select(Instruction& instruction) {
    site_ = instruction.site;
    const bool left_is_known = body_[instruction.a].is_constant();
    switch (instruction.kind) {
      case Kind::binary:
        if (instruction.operation == &operations::subtract) {
          hold(instruction.b);
          return hold_object(instruction.a);
        }
        hold(instruction.a);
        return hold_object(instruction.b);
      case Kind::branch:
        if (left_is_known) {
          std::swap(instruction.a, instruction.b);
          instruction.relation = mirrored(instruction.relation);
        }
        [[fallthrough]];
      case Kind::check: hold(instruction.a); return hold_object(instruction.b);
      case Kind::item:
      case Kind::store: hold(instruction.b); [[fallthrough]];
      case Kind::load: return select_address(instruction);
      case Kind::copy: hold(instruction.b); [[fallthrough]];
      case Kind::unary:
      case Kind::clear:
      case Kind::call_value: hold(instruction.a); break;
      case Kind::give: return hold_object(instruction.a);
      default: break;
    }
    last_held_ = instruction.is_call() ? zero : last_held_;
  }

  // Puts an operand that floats in a register. What every round of a short loop needs is put there before the loop.
  void hold(Value& operand) {
    if (body_[operand].floats() && (last_held_ == zero || body_[last_held_].a != operand)) {
      const bool is_header = body_.blocks[block_].loop == block_ && body_.preheader(block_) != none;
      const bool goes_before = is_header && ++held_before_ <= most_held_before_loop;
      last_held_ = put({.kind = Kind::move, .a = operand}, goes_before ? body_.preheader(block_) : block_);
    }
    operand = body_[operand].floats() ? last_held_ : operand;
  }

  // Before the instruction that is being selected, or else last in an earlier block.
  Value put(Instruction instruction, BlockId block) {
    instruction.is_live = true;
    instruction.site = site_;
    return block == block_ ? body_.append(block, instruction) : body_.insert_before_end(block, instruction);
  }

  void hold_object(Value& operand) {
    if (body_[operand].is(Kind::object)) {
      hold(operand);
    }
  }

  void select_address(Instruction& access) {
    if (const Instruction base = body_[access.a]; base.floats()) {
      const uint32_t start = base.is_constant() ? 0 : body_.objects[base.object].offset;
      access.number = arithmetic::wrap(int64_t{access.number} + base.number + start);
      access.a = base.is_constant() ? zero : frame();
    }
    if (access.a == zero) {
      keep_in_data(access);
    }
  }

  // The verifier insists that a fixed address lies in RAM. One that does not is behind a check that must fail, and the
  // items of a slice end where the data does.
  void keep_in_data(Instruction& access) {
    const int64_t room = int64_t{data_end_} - static_cast<uint32_t>(access.number);
    if (room < (access.is(Kind::item) ? access.stride : access.width)) {
      hold(access.a);
    } else if (access.is(Kind::item)) {
      access.length = std::min(access.length, static_cast<uint32_t>(room) / access.stride);
    }
  }

  // All the accesses in a loop share one register for the frame's address, and a task has that as its parameter.
  Value frame() {
    if (body_.routine->is_task()) {
      return body_.parameters[0];
    }
    BlockId home = block_;
    for (BlockId loop = body_.blocks[home].loop; loop != none; loop = body_.blocks[loop].outer_loop) {
      home = body_.preheader(loop) == none ? home : body_.preheader(loop);
    }
    if (frames_[home] == none) {
      frames_[home] = put({.kind = Kind::frame}, home);
    }
    return frames_[home];
  }

  Body& body_;
  uint32_t data_end_;
  std::vector<Value> frames_;  // for each block
  BlockId block_ = 0;
  Site site_;
  Value last_held_ = zero;
  int held_before_ = 0;
};

}  // namespace

uint64_t lay_out_frame(Body& body) {
  std::vector<uint64_t> ends(body.objects.size());
  uint64_t size = 0;
  for (ObjectId id = 0; id < body.objects.size(); ++id) {
    Object& object = body.objects[id];
    const uint32_t room = (object.size + 3) / 4 * 4;
    const uint64_t start = object.below == none ? 0 : ends[object.below];
    ends[id] = start + (object.is_promoted ? 0 : room);
    if (object.is_promoted && !object.is_scratch) {
      object.offset = std::exchange(body.ghost_frame_size, body.ghost_frame_size + room);
    } else if (!object.is_placed) {
      object.offset = static_cast<uint32_t>(start);
    }
    size = std::max(size, ends[id]);
  }
  return size;
}

void select_instructions(Body& body, uint32_t data_end) {
  if (body.routine->is_task()) {
    body[body.parameters[0]].is_live = true;  // its frame
  }
  fuse_items(body);
  Selector(body, data_end).run();
  make_moves_early(body);
}

}  // namespace mote::lang::ir
