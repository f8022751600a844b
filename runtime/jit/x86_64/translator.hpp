// Translates one function, an instruction at a time.
#pragma once

#include <optional>
#include <vector>

#include "jit/x86_64/allocation.hpp"
#include "jit/x86_64/bounds.hpp"

namespace mote::jit {

class Translator {
 public:
  Translator(Assembly& assembly, uint32_t function);
  void run();

 private:
  using Operand = asmjit::Operand;

  // An instruction that some jump leads to. Every way in has the same cycles pending.
  struct Target {
    asmjit::Label label;
    size_t first_source = 0;  // the positions of the first and the last jump that lead here
    size_t last_source = 0;
    int ways_back = 0;  // of the jumps, those that go backward
    std::optional<int32_t> pending;
    std::optional<Bounds> bounds;
  };

  // Code that is put after the function, out of the way.
  struct Exit {
    asmjit::Label label;
    Site site;
    Operand value;  // never edx
    Operand bound;  // never eax
  };

  // translator.cpp: the order of the code, jumps and calls.
  void translate(const Instruction& i);
  void meet(Target& target);
  void arrive(const Target& target);
  bool has_one_entry(size_t end);
  void settle(int32_t pending);
  void jump(const Instruction& i);
  void call(const Instruction& i);
  void call_system(const Instruction& i);
  void give(const Instruction& i);
  void store_registers(const Registers& chosen);
  void load_registers(const Registers& chosen);
  asmjit::Label exit(Trap::Kind kind, const Operand& value = {}, const Operand& bound = {});
  void note_site(Site site);

  // translate_value.cpp: registers and arithmetic.
  static x86::Mem slot(size_t index);
  [[nodiscard]] Operand place(uint8_t index) const;
  [[nodiscard]] Operand operand(const Instruction& i, size_t position) const;
  x86::Gp in_register(const Operand& source, const x86::Gp& scratch);
  [[nodiscard]] x86::Gp destination(uint8_t index) const;
  void move(const Operand& target, const Operand& source);
  void compute(const Instruction& i);
  void combine(asmjit::InstId operation, const Instruction& i, bool commutes);
  void shift(asmjit::InstId by_register, asmjit::InstId by_immediate, const Instruction& i);
  void widen(const x86::Gp& target, const Operand& source);
  void divide(const Instruction& i, bool remainder, bool fixed);
  void divide_by_constant(const Instruction& i, bool remainder);
  void to_fix(const Instruction& i);

  // translate_memory.cpp
  void check(const Instruction& i);
  x86::Mem locate(const Instruction& i);
  void access(const Instruction& i);
  x86::Mem block_at(uint8_t index, uint32_t size);
  void fill_block(const Instruction& i);

  Assembly& assembly_;
  x86::Assembler& emit_;
  const Program& program_;
  const Function& function_;
  asmjit::Label entry_;
  std::span<const Instruction> code_;
  Liveness liveness_;
  Allocation homes_;
  std::vector<uint8_t> housed_;  // the registers that have a home
  std::vector<std::optional<Target>> targets_;
  std::vector<Exit> exits_;
  size_t position_ = 0;
  int32_t pending_ = 0;  // cycles that have run and are not yet taken from the fuel
  Bounds bounds_;
  size_t scan_allowance_;  // instructions of loops that may yet be looked through, which keeps deep nests cheap
};

}  // namespace mote::jit
