// Takes each routine from its typed tree to bytecode, after those that it calls, so that it can inline them.
#pragma once

#include <deque>
#include <memory>
#include <optional>

#include "lang/code_tables.hpp"
#include "lang/debug/recorder.hpp"
#include "lang/image.hpp"
#include "lang/passes/passes.hpp"

namespace mote::lang {

namespace ir {
struct Bytecode;
}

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
};

struct RoutineCode {
  std::vector<Instruction> code;
  std::vector<Origin> origins;
  uint32_t parameters = 0;
  uint32_t frame_size = 0;
  int task_depth = 0;  // of the tasks that a task waits for, within each other
  std::vector<FrameSlot> slots;
  std::vector<Pause> pauses;
  // Only for a debugger: what the code was made from, and the positions of its instructions as in ir::Bytecode.
  std::unique_ptr<ir::Body> body;
  std::vector<uint32_t> positions;
};

class Generator {
 public:
  Generator(Sources& sources, Image& image, ir::Effort effort) : sources_(sources), image_(image), effort_(effort) {}

  void record_with(Recorder* recorder) { recorder_ = recorder; }

  // Generates those that are new since the last call. Throws a Refusal.
  void generate_all(const std::deque<Routine>& routines);
  // For a routine that only calls those. It fails as the checker does.
  RoutineCode generate(const Routine& routine, ir::Callee& callee);

  [[nodiscard]] const RoutineCode& code_of(const Routine& routine) const { return codes_[routine.index]; }
  [[nodiscard]] const CodeTables& tables() const { return tables_; }
  [[nodiscard]] const std::vector<InlinedCall>& inlined_calls() const { return inlined_calls_; }
  [[nodiscard]] Origin origin_of(Span span) const;

 private:
  ir::Body translate(const Routine& routine);
  [[nodiscard]] int task_depth(const ir::Body& body) const;
  RoutineCode finish(ir::Body body, ir::Bytecode bytecode, uint32_t frame_size);
  Origin origin_of(const ir::Body& body, const ir::Site& site, std::vector<uint32_t>& numbers);

  Sources& sources_;
  Image& image_;
  ir::Effort effort_;
  Recorder* recorder_ = nullptr;
  CodeTables tables_;
  ir::Surroundings surroundings_;
  std::deque<RoutineCode> codes_;  // by index
  std::vector<InlinedCall> inlined_calls_;
};

}  // namespace mote::lang
