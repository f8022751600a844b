// What a debugger needs beside a Program: its statements, variables and tasks. It keeps the compiler that made the
// program, so that an expression means to the debugger what it would mean in the source.
#pragma once

#include <memory>

#include "lang/compiler.hpp"
#include "lang/debug/query.hpp"
#include "lang/generate/generator.hpp"

namespace mote {

class DebugInfo {
 public:
  struct Global {
    std::string_view name;
    const lang::Type* type = nullptr;
    uint32_t address = 0;
  };

  struct File {
    std::string prefix;  // such as `player.`, with which an expression reaches its names from any other file
    std::vector<Global> globals;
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
  [[nodiscard]] const lang::RoutineCode& code_of(uint32_t function) const;
  [[nodiscard]] const std::deque<lang::SourceStatement>& statements() const;
  [[nodiscard]] Origin origin_of(lang::Span span) const;
  // Past the end of RAM, the variables that live in registers have addresses from this one on.
  [[nodiscard]] uint32_t ghost_address() const { return ghost_address_; }

  // Throws a Refusal.
  lang::Query compile_query(const lang::Question& question);
  // The program with every query so far, and more RAM where there is room for it.
  Program query_program();
  // What the queries need in that RAM, from `query_address` on. Its first word is for the address of a query's inputs.
  [[nodiscard]] ByteView query_data() const;
  [[nodiscard]] uint32_t query_address() const { return query_address_; }

 private:
  struct Compiler;

  std::unique_ptr<Compiler> compiler_;
  Program program_;
  std::vector<File> files_;
  File console_;
  std::vector<SymbolMap::TaskSlot> task_slots_;
  uint32_t ghost_address_ = 0;
  uint32_t query_address_ = 0;
};

}  // namespace mote
