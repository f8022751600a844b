// The instruction set. This table is its only declaration: the verifier, both engines, the constant folder, the
// assembler, the disassembler and the reference page all read it. An opcode's number is its row, and packed carts store
// it, so new rows go at the end.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

#include "core/arithmetic.hpp"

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

// What kind of thing an instruction does. Its row's other columns say the rest.
enum class Effect : uint8_t {
  compute,
  jump,
  branch,
  loop,
  call,
  system,
  give,
  frame,
  check,
  item,
  copy,
  zero,
  load,
  store
};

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
  Effect effect;
  std::string_view name;
  std::string_view operands;
  uint8_t cycles;
  std::string_view help;
  uint8_t width = 0;                               // bytes of RAM that it loads or stores
  int32_t (*compute)(int32_t, int32_t) = nullptr;  // of the second and third operands
  bool divides = false;                            // faults when the third operand is 0
  Relation relation = Relation::less;              // of the first two operands, for a branch or a loop

  // The letter of the operand at that position, or 0.
  [[nodiscard]] constexpr char operand(size_t position) const {
    for (const char letter : operands) {
      if (letter >= 'A' && letter <= 'Z' && position-- == 0) {
        return letter;
      }
    }
    return 0;
  }
};

namespace row {

using Text = std::string_view;

constexpr Opcode computes(int32_t (*compute)(int32_t, int32_t), Text name, Text operands, Text help) {
  return {Effect::compute, name, operands, 1, help, 0, compute};
}
template <int32_t (*transform)(int32_t)>
constexpr Opcode transforms(Text name, Text operands, Text help) {
  return computes([](int32_t value, int32_t /*none*/) { return transform(value); }, name, operands, help);
}
constexpr Opcode divides(int32_t (*compute)(int32_t, int32_t), Text name, Text operands, Text help) {
  return {Effect::compute, name, operands, 4, help, 0, compute, true};
}
constexpr Opcode branches(Relation relation, Text name, Text operands, Text help) {
  return {Effect::branch, name, operands, 1, help, 0, nullptr, false, relation};
}
constexpr Opcode loads(uint8_t width, Text name, Text operands, Text help) {
  return {Effect::load, name, operands, 1, help, width};
}
constexpr Opcode stores(uint8_t width, Text name, Text operands, Text help) {
  return {Effect::store, name, operands, 1, help, width};
}

}  // namespace row

inline constexpr int32_t max_block = 256;

inline constexpr auto opcodes = std::to_array<Opcode>({
    row::transforms<arithmetic::identity>("move", "A, B", "A = B"),
    row::transforms<arithmetic::identity>("set", "A, I", "A = I"),
    row::computes(arithmetic::add, "add", "A, B, C", "A = B + C, wrapping"),
    row::computes(arithmetic::add, "add.i", "A, B, I", "A = B + I"),
    row::computes(arithmetic::subtract, "sub", "A, B, C", "A = B - C, wrapping"),
    row::computes(arithmetic::subtract, "sub.from", "A, I, B", "A = I - B"),
    row::computes(arithmetic::multiply, "mul", "A, B, C", "A = B * C, wrapping"),
    row::computes(arithmetic::multiply, "mul.i", "A, B, I", "A = B * I"),
    row::divides(arithmetic::divide, "div", "A, B, C", "A = B / C, rounded down; faults when C is 0"),
    row::divides(arithmetic::divide, "div.i", "A, B, I", "A = B / I"),
    row::divides(arithmetic::modulo, "mod", "A, B, C",
                 "A = the remainder of B / C, with the sign of C; faults when C is 0"),
    row::divides(arithmetic::modulo, "mod.i", "A, B, I", "A = the remainder of B / I"),
    row::computes(arithmetic::fix_multiply, "fmul", "A, B, C", "A = B * C in 16.16 fixed point, rounded down"),
    row::computes(arithmetic::fix_multiply, "fmul.i", "A, B, I", "A = B * I in fixed point"),
    row::divides(arithmetic::fix_divide, "fdiv", "A, B, C",
                 "A = B / C in 16.16 fixed point, rounded down; faults when C is 0"),
    row::divides(arithmetic::fix_divide, "fdiv.i", "A, B, I", "A = B / I in fixed point"),
    row::computes(arithmetic::bit_and, "and", "A, B, C", "A = B & C"),
    row::computes(arithmetic::bit_and, "and.i", "A, B, I", "A = B & I"),
    row::computes(arithmetic::bit_or, "or", "A, B, C", "A = the bits set in B or C"),
    row::computes(arithmetic::bit_or, "or.i", "A, B, I", "A = the bits set in B or I"),
    row::computes(arithmetic::bit_xor, "xor", "A, B, C", "A = B ^ C"),
    row::computes(arithmetic::bit_xor, "xor.i", "A, B, I", "A = B ^ I"),
    row::computes(arithmetic::shift_left, "shl", "A, B, C", "A = B << (C & 31)"),
    row::computes(arithmetic::shift_left, "shl.i", "A, B, I", "A = B << (I & 31)"),
    row::computes(arithmetic::shift_right, "shr", "A, B, C", "A = B >> (C & 31), keeping the sign"),
    row::computes(arithmetic::shift_right, "shr.i", "A, B, I", "A = B >> (I & 31), keeping the sign"),
    row::computes(arithmetic::minimum, "min", "A, B, C", "A = the lesser of B and C"),
    row::computes(arithmetic::minimum, "min.i", "A, B, I", "A = the lesser of B and I"),
    row::computes(arithmetic::maximum, "max", "A, B, C", "A = the greater of B and C"),
    row::computes(arithmetic::maximum, "max.i", "A, B, I", "A = the greater of B and I"),
    row::transforms<arithmetic::absolute>("abs", "A, B", "A = B without its sign"),
    row::transforms<arithmetic::to_fix>("fix", "A, B",
                                        "A = the whole number B in fixed point, or the nearest value that fits"),

    {Effect::jump, "jump", "T", 1, "Go to T"},
    row::branches(Relation::equal, "jeq", "A, B, T", "Go to T if A == B"),
    row::branches(Relation::unequal, "jne", "A, B, T", "Go to T if A != B"),
    row::branches(Relation::less, "jlt", "A, B, T", "Go to T if A < B"),
    row::branches(Relation::at_most, "jle", "A, B, T", "Go to T if A <= B"),
    row::branches(Relation::equal, "jeq.i", "A, I, J", "Go to J if A == I"),
    row::branches(Relation::unequal, "jne.i", "A, I, J", "Go to J if A != I"),
    row::branches(Relation::less, "jlt.i", "A, I, J", "Go to J if A < I"),
    row::branches(Relation::at_most, "jle.i", "A, I, J", "Go to J if A <= I"),
    row::branches(Relation::greater, "jgt.i", "A, I, J", "Go to J if A > I"),
    row::branches(Relation::at_least, "jge.i", "A, I, J", "Go to J if A >= I"),
    {Effect::loop, "loop", "A, B, T", 1, "Add 1 to A, and go to T if A < B"},
    {Effect::loop, "loop.i", "A, I, J", 1, "Add 1 to A, and go to J if A < I"},

    {Effect::call, "call", "A, F", 2,
     "Call F. Its registers start at A: the arguments go there, and the result comes back in A"},
    {Effect::call, "call.r", "A, B, I", 3, "Call the function whose index plus 1 is in B, with I arguments"},
    {Effect::system, "sys", "A, S", 2, "Make system call S. The arguments start at A, and the result comes back in A"},
    {Effect::give, "ret", "A", 2, "Return A"},
    {Effect::give, "ret.i", "I", 2, "Return I"},

    {Effect::frame, "frame", "A, I", 1, "A = the address of byte I in this call's part of the stack"},
    {Effect::check, "check", "A, B", 1, "Fault unless 0 <= A < B"},
    {Effect::check, "check.i", "A, I", 1, "Fault unless 0 <= A < I"},
    {Effect::item, "item", "A, G[B]", 1, "A = the address of item B of an array"},
    {Effect::item, "item.r", "A, B + L[C]", 1, "A = the address of item C of an array at B"},
    {Effect::copy, "copy", "A, B, N", 4, "Copy N bytes from address B to address A"},
    {Effect::zero, "zero", "A, N", 4, "Set N bytes at address A to 0"},

    row::loads(1, "load8", "A, [M]", "A = the unsigned byte at M"),
    row::loads(1, "load8.r", "A, [B + I]", "A = the unsigned byte at B + I"),
    row::loads(1, "load8.x", "A, G[B]", "A = item B of an array of unsigned bytes"),
    row::loads(1, "load8.rx", "A, B + L[C]", "A = item C of an array of unsigned bytes at B"),
    row::loads(2, "load16", "A, [M]", "A = the signed 16 bits at M"),
    row::loads(2, "load16.r", "A, [B + I]", "A = the signed 16 bits at B + I"),
    row::loads(2, "load16.x", "A, G[B]", "A = item B of an array of signed 16-bit numbers"),
    row::loads(2, "load16.rx", "A, B + L[C]", "A = item C of an array of signed 16-bit numbers at B"),
    row::loads(4, "load32", "A, [M]", "A = the 32 bits at M"),
    row::loads(4, "load32.r", "A, [B + I]", "A = the 32 bits at B + I"),
    row::loads(4, "load32.x", "A, G[B]", "A = item B of an array of 32-bit numbers"),
    row::loads(4, "load32.rx", "A, B + L[C]", "A = item C of an array of 32-bit numbers at B"),
    row::stores(1, "store8", "A, [M]", "Store the low byte of A at M"),
    row::stores(1, "store8.r", "A, [B + I]", "Store the low byte of A at B + I"),
    row::stores(1, "store8.x", "A, G[B]", "Store the low byte of A in item B of an array"),
    row::stores(1, "store8.rx", "A, B + L[C]", "Store the low byte of A in item C of an array at B"),
    row::stores(2, "store16", "A, [M]", "Store the low 16 bits of A at M"),
    row::stores(2, "store16.r", "A, [B + I]", "Store the low 16 bits of A at B + I"),
    row::stores(2, "store16.x", "A, G[B]", "Store the low 16 bits of A in item B of an array"),
    row::stores(2, "store16.rx", "A, B + L[C]", "Store the low 16 bits of A in item C of an array at B"),
    row::stores(4, "store32", "A, [M]", "Store A at M"),
    row::stores(4, "store32.r", "A, [B + I]", "Store A at B + I"),
    row::stores(4, "store32.x", "A, G[B]", "Store A in item B of an array"),
    row::stores(4, "store32.rx", "A, B + L[C]", "Store A in item C of an array at B"),
});

constexpr const Opcode& describe(Op op) { return opcodes[static_cast<size_t>(op)]; }

// For each opcode, a bit for each letter among its operands.
inline constexpr auto operand_letters = [] {
  std::array<uint32_t, opcodes.size()> letters{};
  for (size_t row = 0; row < opcodes.size(); ++row) {
    for (size_t position = 0; opcodes[row].operand(position) != 0; ++position) {
      letters[row] |= 1U << (opcodes[row].operand(position) - 'A');
    }
  }
  return letters;
}();

constexpr bool has_operand(Op op, char letter) {
  return (operand_letters[static_cast<size_t>(op)] >> (letter - 'A') & 1) != 0;
}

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

// How a load, a store or an `item` finds its address: from a register, and through an array layout.
constexpr bool is_based(Op op) { return describe(op).operand(1) == 'B'; }
constexpr bool is_indexed(Op op) { return has_operand(op, 'G') || has_operand(op, 'L'); }

constexpr bool jumps(Op op) { return has_operand(op, 'T') || has_operand(op, 'J'); }

}  // namespace mote
