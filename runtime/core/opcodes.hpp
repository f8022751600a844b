// The instruction set. This table is its only declaration: the verifier, assembler, disassembler, cycle counter and
// reference page all read it. An opcode's number is its row, and packed carts store it, so new rows go at the end.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

namespace mote {

enum class Op : uint8_t {};

struct Instruction {
  Op op{};
  uint8_t a = 0;
  uint8_t b = 0;
  uint8_t c = 0;
  int32_t immediate = 0;

  bool operator==(const Instruction&) const = default;
  [[nodiscard]] constexpr int32_t short_jump() const { return static_cast<int16_t>(b | c << 8); }
  static void transfer(auto& archive, auto& self) { archive(self.op, self.a, self.b, self.c, self.immediate); }
};
static_assert(sizeof(Instruction) == 8);

// `operands` is the instruction's assembly syntax. Each capital letter is an operand:
//   A B C  the register in that field
//   I      the immediate, as a number
//   N      the immediate, as a count of bytes up to `max_block`
//   M      the immediate, as an address that the verifier checks
//   G      the immediate, as the index of an array layout at a fixed address, which the verifier checks
//   L      the immediate, as the index of an array layout that is added to a register
//   F S    the immediate, as the index of a function or of a system call
//   T      the immediate, as a jump counted from the next instruction
//   J      the same in 16 bits, held in the fields b and c
struct Opcode {
  std::string_view name;
  std::string_view operands;
  uint8_t cycles;
  std::string_view help;
  uint8_t width = 0;  // bytes of RAM that it reads or writes
};

inline constexpr int32_t max_block = 256;

inline constexpr auto opcodes = std::to_array<Opcode>({
    {"move", "A, B", 1, "A = B"},
    {"set", "A, I", 1, "A = I"},
    {"add", "A, B, C", 1, "A = B + C, wrapping"},
    {"add.i", "A, B, I", 1, "A = B + I"},
    {"sub", "A, B, C", 1, "A = B - C, wrapping"},
    {"sub.from", "A, I, B", 1, "A = I - B"},
    {"mul", "A, B, C", 1, "A = B * C, wrapping"},
    {"mul.i", "A, B, I", 1, "A = B * I"},
    {"div", "A, B, C", 4, "A = B / C, rounded down; faults when C is 0"},
    {"div.i", "A, B, I", 4, "A = B / I"},
    {"mod", "A, B, C", 4, "A = the remainder of B / C, with the sign of C; faults when C is 0"},
    {"mod.i", "A, B, I", 4, "A = the remainder of B / I"},
    {"fmul", "A, B, C", 1, "A = B * C in 16.16 fixed point, rounded down"},
    {"fmul.i", "A, B, I", 1, "A = B * I in fixed point"},
    {"fdiv", "A, B, C", 4, "A = B / C in 16.16 fixed point, rounded down; faults when C is 0"},
    {"fdiv.i", "A, B, I", 4, "A = B / I in fixed point"},
    {"and", "A, B, C", 1, "A = B & C"},
    {"and.i", "A, B, I", 1, "A = B & I"},
    {"or", "A, B, C", 1, "A = the bits set in B or C"},
    {"or.i", "A, B, I", 1, "A = the bits set in B or I"},
    {"xor", "A, B, C", 1, "A = B ^ C"},
    {"xor.i", "A, B, I", 1, "A = B ^ I"},
    {"shl", "A, B, C", 1, "A = B << (C & 31)"},
    {"shl.i", "A, B, I", 1, "A = B << (I & 31)"},
    {"shr", "A, B, C", 1, "A = B >> (C & 31), keeping the sign"},
    {"shr.i", "A, B, I", 1, "A = B >> (I & 31), keeping the sign"},
    {"min", "A, B, C", 1, "A = the lesser of B and C"},
    {"min.i", "A, B, I", 1, "A = the lesser of B and I"},
    {"max", "A, B, C", 1, "A = the greater of B and C"},
    {"max.i", "A, B, I", 1, "A = the greater of B and I"},
    {"abs", "A, B", 1, "A = B without its sign"},
    {"fix", "A, B", 1, "A = the whole number B in fixed point, or the nearest value that fits"},

    {"jump", "T", 1, "Go to T"},
    {"jeq", "A, B, T", 1, "Go to T if A == B"},
    {"jne", "A, B, T", 1, "Go to T if A != B"},
    {"jlt", "A, B, T", 1, "Go to T if A < B"},
    {"jle", "A, B, T", 1, "Go to T if A <= B"},
    {"jeq.i", "A, I, J", 1, "Go to J if A == I"},
    {"jne.i", "A, I, J", 1, "Go to J if A != I"},
    {"jlt.i", "A, I, J", 1, "Go to J if A < I"},
    {"jle.i", "A, I, J", 1, "Go to J if A <= I"},
    {"jgt.i", "A, I, J", 1, "Go to J if A > I"},
    {"jge.i", "A, I, J", 1, "Go to J if A >= I"},
    {"loop", "A, B, T", 1, "Add 1 to A, and go to T if A < B"},
    {"loop.i", "A, I, J", 1, "Add 1 to A, and go to J if A < I"},

    {"call", "A, F", 2, "Call F. Its registers start at A: the arguments go there, and the result comes back in A"},
    {"call.r", "A, B", 3, "Call the function whose index plus 1 is in B"},
    {"sys", "A, S", 2, "Make system call S. The arguments start at A, and the result comes back in A"},
    {"ret", "A", 2, "Return A"},

    {"frame", "A, I", 1, "A = the address of byte I in this call's part of the stack"},
    {"check", "A, B", 1, "Fault unless 0 <= A < B"},
    {"check.i", "A, I", 1, "Fault unless 0 <= A < I"},
    {"item", "A, G[B]", 1, "A = the address of item B of an array"},
    {"item.r", "A, B + L[C]", 1, "A = the address of item C of an array at B"},
    {"copy", "A, B, N", 4, "Copy N bytes from address B to address A"},
    {"zero", "A, N", 4, "Set N bytes at address A to 0"},

    {"load8", "A, [M]", 1, "A = the unsigned byte at M", 1},
    {"load8.r", "A, [B + I]", 1, "A = the unsigned byte at B + I", 1},
    {"load8.x", "A, G[B]", 1, "A = item B of an array of unsigned bytes", 1},
    {"load8.rx", "A, B + L[C]", 1, "A = item C of an array of unsigned bytes at B", 1},
    {"load16", "A, [M]", 1, "A = the signed 16 bits at M", 2},
    {"load16.r", "A, [B + I]", 1, "A = the signed 16 bits at B + I", 2},
    {"load16.x", "A, G[B]", 1, "A = item B of an array of signed 16-bit numbers", 2},
    {"load16.rx", "A, B + L[C]", 1, "A = item C of an array of signed 16-bit numbers at B", 2},
    {"load32", "A, [M]", 1, "A = the 32 bits at M", 4},
    {"load32.r", "A, [B + I]", 1, "A = the 32 bits at B + I", 4},
    {"load32.x", "A, G[B]", 1, "A = item B of an array of 32-bit numbers", 4},
    {"load32.rx", "A, B + L[C]", 1, "A = item C of an array of 32-bit numbers at B", 4},
    {"store8", "A, [M]", 1, "Store the low byte of A at M", 1},
    {"store8.r", "A, [B + I]", 1, "Store the low byte of A at B + I", 1},
    {"store8.x", "A, G[B]", 1, "Store the low byte of A in item B of an array", 1},
    {"store8.rx", "A, B + L[C]", 1, "Store the low byte of A in item C of an array at B", 1},
    {"store16", "A, [M]", 1, "Store the low 16 bits of A at M", 2},
    {"store16.r", "A, [B + I]", 1, "Store the low 16 bits of A at B + I", 2},
    {"store16.x", "A, G[B]", 1, "Store the low 16 bits of A in item B of an array", 2},
    {"store16.rx", "A, B + L[C]", 1, "Store the low 16 bits of A in item C of an array at B", 2},
    {"store32", "A, [M]", 1, "Store A at M", 4},
    {"store32.r", "A, [B + I]", 1, "Store A at B + I", 4},
    {"store32.x", "A, G[B]", 1, "Store A in item B of an array", 4},
    {"store32.rx", "A, B + L[C]", 1, "Store A in item C of an array at B", 4},
});

constexpr const Opcode& describe(Op op) { return opcodes[static_cast<size_t>(op)]; }

constexpr bool has_operand(Op op, char letter) { return describe(op).operands.find(letter) != std::string_view::npos; }

// The row with that name, or the number of rows when there is none.
constexpr size_t find_opcode(std::string_view name) {
  return static_cast<size_t>(
      std::find_if(opcodes.begin(), opcodes.end(), [&](const Opcode& row) { return row.name == name; }) -
      opcodes.begin());
}

// `"add"_op` is that opcode. A name that is not in the table does not compile.
consteval Op operator""_op(const char* name, size_t length) {
  const size_t row = find_opcode({name, length});
  return opcodes[row].cycles > 0 ? static_cast<Op>(row) : Op{};
}

// How far `instruction` jumps, counted from the one after it. It must have a T or J operand.
constexpr int32_t jump_of(const Instruction& instruction) {
  return has_operand(instruction.op, 'J') ? instruction.short_jump() : instruction.immediate;
}

constexpr void set_jump(Instruction& instruction, int32_t distance) {
  if (has_operand(instruction.op, 'J')) {
    instruction.b = static_cast<uint8_t>(distance);
    instruction.c = static_cast<uint8_t>(distance >> 8);
  } else {
    instruction.immediate = distance;
  }
}

constexpr bool jumps(Op op) { return has_operand(op, 'T') || has_operand(op, 'J'); }

}  // namespace mote
