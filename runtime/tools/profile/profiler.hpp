// Counts every cycle of a cart's frames against the instruction that took it and the calls that led there.
#pragma once

#include <map>
#include <set>
#include <tuple>
#include <vector>

#include "core/interpreter.hpp"

namespace mote {

// One way of coming to a function. Recursion would make them endless, so a call of a function that is under way goes
// back to that function's path, and keeps only the set of the calls that have been made since.
struct CallPath {
  std::vector<uint32_t> calls;   // instructions, the outermost first
  std::set<uint32_t> recursion;  // the further calls that are under way
  uint32_t start = 0;            // of the function

  bool operator<(const CallPath& other) const {
    return std::tie(start, calls, recursion) < std::tie(other.start, other.calls, other.recursion);
  }
};

class Profiler {
 public:
  struct Account {
    std::vector<int64_t> cycles;  // for each of the function's instructions
    const CallPath* path = nullptr;
    std::map<std::pair<uint32_t, uint32_t>, Account*> callees;  // by the call and the start of what it called
  };

  explicit Profiler(VerifiedCart cart);
  Profiler(const Profiler&) = delete;
  Profiler& operator=(const Profiler&) = delete;

  // Runs a frame, and gives its cycles.
  int64_t run(Machine& machine, const Input& input);

  [[nodiscard]] const Program& program() const { return cart_->program; }
  [[nodiscard]] const std::map<CallPath, Account>& accounts() const { return accounts_; }

 private:
  void count(const CpuView& cpu);
  void change_call(uint32_t instruction);
  Account& open(const CallPath& path);
  [[nodiscard]] CallPath extend(const CallPath& path, uint32_t call, uint32_t start) const;

  VerifiedCart cart_;
  std::vector<uint8_t> changes_call_;  // for each instruction: whether it calls or returns
  std::map<CallPath, Account> accounts_;

  // Of the frame that is running.
  std::vector<Account*> stack_;
  int64_t* counters_ = nullptr;  // the innermost account's
  uint32_t start_ = 0;           // of its function
  uint32_t previous_ = 0;        // the instruction that has just run
  int64_t counted_ = 0;
};

}  // namespace mote
