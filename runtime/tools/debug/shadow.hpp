// Acts out the intermediate form of each call in step with the CPU, with the instructions that the passes left out of
// the bytecode. So it meets every statement, in the order of the source, and has the variables that live in registers
// or nowhere at all, in a memory of its own.
#pragma once

#include <functional>

#include "core/interpreter.hpp"
#include "lang/debug/debug_info.hpp"

namespace mote {

// One call, or one task that waits.
struct Activation {
  const lang::ir::Body* body = nullptr;
  const lang::ir::Site* site = nullptr;
  uint32_t frame_address = 0;  // of the call's frame, or of the task's
  uint32_t ghost_address = 0;

  [[nodiscard]] uint32_t address_of(const lang::ir::Object& object) const {
    return (object.is_promoted ? ghost_address : frame_address) + object.offset;
  }
};

class Shadow {
 public:
  // Told of each mark, and of each write just after it is made. It gives false to end the frame there.
  using Listener = std::function<bool(const lang::ir::Instruction& instruction)>;

  Shadow(const DebugInfo& info, Listener listener) : info_(info), listener_(std::move(listener)) {}

  void start_frame();
  // Call it before each instruction of the CPU.
  void follow(const CpuView& cpu);

  // The innermost first.
  [[nodiscard]] std::vector<Activation> activations() const;
  [[nodiscard]] Activation innermost() const { return calls_.back().activation(); }
  // Null outside both RAM and the shadow's own memory.
  [[nodiscard]] const uint8_t* bytes_at(uint32_t address, uint32_t size) const;
  // What the ghost store that was last told of has replaced.
  [[nodiscard]] int32_t overwritten() const { return overwritten_; }
  // A copy of RAM, with the shadow's own memory after it.
  [[nodiscard]] Bytes whole_memory() const;

 private:
  struct Call : Activation {
    const std::vector<uint32_t>* positions = nullptr;
    uint32_t start = 0;  // of its bytecode
    size_t first_value = 0;
    lang::ir::BlockId block = 0;
    const lang::ir::Value* next = nullptr;
    bool is_running = false;  // the CPU has come to that instruction

    [[nodiscard]] Activation activation() const { return {body, &(*body)[*next].site, frame_address, ghost_address}; }
  };

  void enter(const CpuView& cpu);
  bool perform(Call& call, const CpuView& cpu);
  void go_to(Call& call, lang::ir::BlockId block);
  [[nodiscard]] int32_t value_of(const Call& call, lang::ir::Value value) const;

  const DebugInfo& info_;
  Listener listener_;
  const Machine* machine_ = nullptr;
  std::vector<Call> calls_;
  std::vector<int32_t> values_;  // of each call's instructions
  std::vector<int32_t> phis_;
  Bytes memory_;  // from DebugInfo::ghost_address on
  int32_t overwritten_ = 0;
};

}  // namespace mote
