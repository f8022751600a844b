#include "tools/profile/profiler.hpp"

#include <algorithm>

namespace mote {

Profiler::Profiler(VerifiedCart cart) : cart_(std::move(cart)) {
  cart_.use_engine(make_watched_interpreter(cart_->program, [this](const CpuView& cpu) { count(cpu); }));
  for (const Instruction& instruction : cart_->program.code) {
    const Effect effect = describe(instruction.op).effect;
    changes_call_.push_back(effect == Effect::call || effect == Effect::give ? 1 : 0);
  }
}

int64_t Profiler::run(Machine& machine, const Input& input) {
  stack_.clear();
  counters_ = nullptr;
  counted_ = 0;
  const int64_t cycles = run_frame(cart_, machine, input).cycles;
  if (counters_ != nullptr) {
    counters_[previous_ - start_] += cycles - counted_;
  }
  return cycles;
}

// What an instruction costs is known when the next is about to run.
void Profiler::count(const CpuView& cpu) {
  const uint32_t instruction = cpu.instruction();
  if (counters_ != nullptr) [[likely]] {
    const int64_t cycles = cpu.cycles();
    counters_[previous_ - start_] += cycles - std::exchange(counted_, cycles);
  }
  if (counters_ == nullptr || changes_call_[previous_] != 0) {
    change_call(instruction);
  }
  previous_ = instruction;
}

void Profiler::change_call(uint32_t instruction) {
  if (!stack_.empty() && describe(program().code[previous_].op).effect == Effect::call) {
    Account*& callee = stack_.back()->callees[{previous_, instruction}];
    if (callee == nullptr) {
      callee = &open(extend(*stack_.back()->path, previous_, instruction));
    }
    stack_.push_back(callee);
  } else if (stack_.size() > 1) {
    stack_.pop_back();
  } else {
    stack_ = {&open({.start = instruction})};
  }
  counters_ = stack_.back()->cycles.data();
  start_ = stack_.back()->path->start;
}

Profiler::Account& Profiler::open(const CallPath& path) {
  auto& [key, account] = *accounts_.try_emplace(path).first;
  account.path = &key;
  account.cycles.resize(program().function_at(path.start).length);
  return account;
}

CallPath Profiler::extend(const CallPath& path, uint32_t call, uint32_t start) const {
  CallPath longer{path.calls, path.recursion, start};
  longer.calls.push_back(call);
  const auto again = std::find_if(longer.calls.begin(), longer.calls.end(),
                                  [&](uint32_t earlier) { return program().function_at(earlier).start == start; });
  longer.recursion.insert(again, longer.calls.end());
  longer.calls.erase(again, longer.calls.end());
  return longer;
}

}  // namespace mote
