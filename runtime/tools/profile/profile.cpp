#include "tools/profile/profile.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/diagnostic.hpp"

namespace mote {
namespace {

// All that is under way when an instruction runs.
class Chain {
 public:
  explicit Chain(const Program& program) : program_(&program) {}

  void add_call(uint32_t instruction) {
    std::vector<SourceFrame> frames = program_->source_frames(instruction);
    std::reverse(frames.begin(), frames.end());
    for (const auto& [function, origin] : frames) {
      add_function(std::string(function));
      if (origin.line != 0) {
        lines_.insert(line_ = {origin.file, origin.line});
      }
    }
  }

  void add_function(const std::string& name) {
    functions_.insert(function_ = name);
    stack_ += (stack_.empty() ? "" : ";") + name;
  }

  // It counts in totals, but has no place in the stack.
  void add_recursion(uint32_t instruction) {
    Chain other(*program_);
    other.add_call(instruction);
    functions_.merge(other.functions_);
    lines_.merge(other.lines_);
  }

  void charge(int64_t cycles, Profile& profile) const {
    profile.cycles += cycles;
    profile.stacks[stack_] += cycles;
    profile.functions[function_].own += cycles;
    for (const std::string& function : functions_) {
      profile.functions[function].total += cycles;
    }
    profile.lines[line_].own += cycles;
    for (const Profile::Line& line : lines_.empty() ? std::set{line_} : lines_) {
      profile.lines[line].total += cycles;
    }
  }

 private:
  const Program* program_;
  std::string function_;  // the innermost
  Profile::Line line_;
  std::set<std::string> functions_;
  std::set<Profile::Line> lines_;
  std::string stack_;
};

}  // namespace

Profile summarise(const Profiler& profiler) {
  const Program& program = profiler.program();
  Profile profile;
  for (const auto& [path, account] : profiler.accounts()) {
    Chain callers(program);
    for (const uint32_t call : path.calls) {
      callers.add_call(call);
    }
    for (const uint32_t call : path.recursion) {
      callers.add_recursion(call);
    }
    // Neighbours mostly come from one line, and are charged together.
    std::map<std::tuple<uint32_t, uint32_t, int32_t>, std::pair<uint32_t, int64_t>> groups;
    for (uint32_t position = path.start; position < path.start + account.cycles.size(); ++position) {
      if (const int64_t cycles = account.cycles[position - path.start]; cycles > 0) {
        const Instruction& instruction = program.code[position];
        const Origin& origin = program.origins[position];
        auto& [example, sum] =
            groups[{origin.inlined, origin.line, instruction.op == "sys"_op ? instruction.immediate : -1}];
        example = position;
        sum += cycles;
      }
    }
    for (const auto& [key, group] : groups) {
      Chain chain = callers;
      chain.add_call(group.first);
      if (const int32_t system_call = std::get<2>(key); system_call >= 0) {
        chain.add_function("mote." + program.system_calls[system_call]);
      }
      chain.charge(group.second, profile);
    }
  }
  return profile;
}

std::string folded_stacks(const Profile& profile) {
  std::string text;
  for (const auto& [stack, cycles] : profile.stacks) {
    text += fmt::format("{} {}\n", printable(stack), cycles);
  }
  return text;
}

}  // namespace mote
