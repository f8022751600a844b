// The engine that every port has, and a slow form of it through which a tool can watch each instruction.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "core/engine.hpp"

namespace mote {

namespace interpreter {
struct Run;
}

std::shared_ptr<const Engine> make_interpreter(const Program& program);

// The CPU as it is about to run an instruction. It is valid only while the watcher runs.
class CpuView {
 public:
  struct Call {
    uint32_t instruction;      // about to run
    const int32_t* registers;  // each keeps its value, read again or not, until it is written or a call takes it
    uint32_t frame_address;    // what `frame` counts from
  };

  explicit CpuView(const interpreter::Run& run) : run_(run) {}

  [[nodiscard]] Context& context() const;
  [[nodiscard]] uint32_t instruction() const;
  [[nodiscard]] int64_t cycles() const;  // of this frame, so far
  [[nodiscard]] size_t depth() const;    // 0 in the function that the console called
  [[nodiscard]] Call innermost() const;

 private:
  const interpreter::Run& run_;
};

// Calls `watcher` before each instruction. A watcher that stops the machine ends the run there.
std::shared_ptr<const Engine> make_watched_interpreter(const Program& program,
                                                       std::function<void(const CpuView&)> watcher);

}  // namespace mote
