// Generates every routine that the checker has found, and lays out the program's code and RAM.
#pragma once

#include <deque>

#include "lang/check/checker.hpp"
#include "lang/code_tables.hpp"
#include "lang/generate/generator.hpp"

namespace mote::lang {

class Linker {
 public:
  Linker(Sources& sources, Image& image) : sources_(sources), image_(image) {}

  // May be called again after the checker has found more.
  Program link(Checker& checker, Modules& modules);
  // The same, but leaves out the layout of RAM.
  Program link_code(Checker& checker, Modules& modules);
  void record_with(Recorder* recorder) { recorder_ = recorder; }
  [[nodiscard]] Origin origin_of(Site site) const;

  // For the generator.
  Sources& sources() { return sources_; }
  CodeTables& tables() { return tables_; }
  Recorder* recorder() { return recorder_; }
  const RoutineCode& code_of(const Routine& routine, Span use);
  // False once the program has had all the inlining that it may, since a few lines can ask for a great deal.
  bool take_inlining_room(size_t nodes);
  // Gives its number, for Site::inlined.
  uint32_t add_inlined_call(const std::string& function, Site site);
  // Where a constant aggregate lies. It takes RAM only once some code needs that.
  uint32_t address_of(const Node& data);

 private:
  struct Slot {
    bool begun = false;
    std::optional<RoutineCode> code;
  };

  void lay_out_ram(Checker& checker, Program& program);

  Sources& sources_;
  Image& image_;
  CodeTables tables_;
  std::deque<Slot> routines_;
  std::vector<InlinedCall> inlined_calls_;
  Recorder* recorder_ = nullptr;
  size_t inlining_room_ = 1'000'000;  // in nodes
  int depth_ = 0;
};

}  // namespace mote::lang
