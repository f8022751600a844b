// What a debugger needs beside a Program: its statements, variables and tasks. It keeps the compiler that made the
// program, so that an expression means to the debugger what it would mean in the source.
#pragma once

#include <memory>
#include <span>

#include "lang/compiler.hpp"
#include "lang/debug/query.hpp"
#include "lang/debug/recorder.hpp"

namespace mote {

class DebugInfo {
 public:
  // Its positions are the program's, and its parent is an index into `statements`.
  struct Statement : lang::StatementCode {
    Origin origin;
  };

  struct Global {
    std::string_view name;
    const lang::Type* type = nullptr;
    uint32_t address = 0;
  };

  struct File {
    std::string prefix;  // such as `player.`, with which an expression reaches its names from any other file
    std::vector<Global> globals;
  };

  // A place where a task waits.
  struct Pause {
    uint32_t instruction = 0;
    std::optional<uint32_t> awaited;  // the function of the task whose end it waits for
    uint32_t awaited_frame = 0;       // where in this task's frame that one's lies
  };

  // The request must be one that compiles.
  explicit DebugInfo(const CompileRequest& request);
  DebugInfo(const DebugInfo&) = delete;
  DebugInfo& operator=(const DebugInfo&) = delete;
  ~DebugInfo();

  [[nodiscard]] const Program& program() const { return program_; }
  // One for each of Program::files.
  [[nodiscard]] const std::vector<File>& files() const { return files_; }
  [[nodiscard]] const File& console() const { return console_; }
  [[nodiscard]] const std::vector<SymbolMap::TaskSlot>& task_slots() const { return task_slots_; }
  // Whether the instruction is a task's, whose frame is the one that its first register points to.
  [[nodiscard]] bool is_task(uint32_t instruction) const;
  [[nodiscard]] const std::vector<Pause>& pauses(uint32_t function) const { return pauses_[function]; }

  // In the order of their starts, outer ones first.
  [[nodiscard]] const std::vector<Statement>& statements() const { return statements_; }
  [[nodiscard]] std::span<const Statement> starting_at(uint32_t instruction) const {
    return {statements_.data() + first_start_[instruction], statements_.data() + first_start_[instruction + 1]};
  }
  // The innermost statement around the instruction, in the inlined call `inlined` or with 0 outside any. May be null.
  [[nodiscard]] const Statement* statement_around(uint32_t instruction, uint32_t inlined) const;

  // Throws a Refusal.
  lang::Query compile_query(const lang::Question& question);
  // The program with every query so far, and more RAM where there is room for it.
  Program query_program();
  // What the queries need in that RAM, from `query_address` on. Its first word is for the address of a query's inputs.
  [[nodiscard]] ByteView query_data() const;
  [[nodiscard]] uint32_t query_address() const { return query_address_; }

 private:
  struct Compiler;

  void gather(const lang::Routine& routine);

  std::unique_ptr<Compiler> compiler_;
  Program program_;
  std::vector<File> files_;
  File console_;
  std::vector<SymbolMap::TaskSlot> task_slots_;
  std::vector<std::vector<Pause>> pauses_;
  std::vector<Statement> statements_;
  std::vector<uint32_t> first_start_;  // for each instruction, the first statement that does not start before it
  uint32_t query_address_ = 0;
};

}  // namespace mote
