// Assembly as people write it. That every disassembly assembles again is checked with the scripts.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include "core/machine.hpp"
#include "lang/assembly.hpp"
#include "lang/script.hpp"

namespace mote::testing {
namespace {

Lines assembly_errors(const std::string& text) {
  Lines lines;
  try {
    assemble("game.txt", text);
  } catch (const Refusal& refusal) {
    for (const Diagnostic& error : refusal.diagnostics) {
      lines.push_back(fmt::format("{}:{}: {}{}", error.line, error.column, error.message,
                                  error.hint.empty() ? "" : " | " + error.hint));
    }
  }
  return lines;
}

Machine after_one_frame(const std::string& text) {
  const VerifiedCart cart = cart_of(assemble("game.txt", text));
  Machine machine = power_on(cart, 0);
  run_frame(cart, machine, {});
  return machine;
}

TEST_CASE("assembly has constants, variables, strings, labels and functions in any order") {
  CHECK(run_program(assemble("game.txt", R"(
    const ROUNDS, 3
    var line, 16            // a buffer
    string prefix, "n=\x41"
    fn init
        set r0, 0
    top: move r1, r0
        call r1, show.number
        loop.i r0, ROUNDS - 1, top
        ret r0
    fn show.number(1)       /* labels are a function's own */
    top:
        set r1, line
        zero r1, 4
        set r2, 12
        set r3, prefix
        sys r1, append_text
        set r1, line
        set r2, 12
        move r3, r0
        set r4, 0
        sys r1, append_int
        set r1, line
        sys r1, print
        ret r0)")) == Lines{"n=A0", "n=A1"});
}

TEST_CASE("assembly names the console's variables, unless it declares the name itself") {
  const Machine machine = after_one_frame(R"(
    const raster, 9
    fn draw
        set r0, raster
        store8 r0, [screen + 130]
        set r1, 2
        store32.x r0, array(sprites + 4, 20, 128)[r1]
        ret r0)");
  CHECK(machine.video().screen[130] == 9);
  CHECK(machine.video().sprites[2].y == 9);
}

TEST_CASE("`bytes` and `words` set RAM, from numbers in any form") {
  const Machine machine =
      after_one_frame("var table, 12\nbytes table, 255, -2, 'A', 0b11\nwords table + 4, -1.5, 0x01020304");
  CHECK(Bytes(machine.ram.begin() + data_address, machine.ram.begin() + data_address + 12) ==
        Bytes{255, 254, 65, 3, 0, 0x80, 0xFE, 0xFF, 4, 3, 2, 1});
}

TEST_CASE("a shape in assembly is the one that the compiler gives that type") {
  const char* source =
      "enum Kind { rover, mine }\nstruct All { k: Kind, row: [u8; 3], few: list[int; 2], name: string[4] }\nsave var "
      "all: All";
  const char* text =
      "var all, 24\nsave all, all, struct 24 (k 0 enum 1 rover mine) (row 1 array 3 3 (u8 1)) "
      "(few 4 list 12 2 (int 4)) (name 16 string 8 4)";
  CHECK(assemble("game.txt", text).save_variables ==
        compile(request_for({{"main.mote", source}})).program.save_variables);
}

TEST_CASE("a fault in assembly is on its own line, or where `from` says") {
  CHECK(run_program(assemble("game.txt", "fn init\nset r0, 0\ndiv r0, r0, r0\nret r0")) ==
        Lines{"fault 3: division by zero"});
  CHECK(run_program(assemble("game.txt", "file \"a.mote\"\nfn init\nset r0, 0\ndiv r0, r0, r0 from 0:77:1\nret r0")) ==
        Lines{"fault 77: division by zero"});
}

TEST_CASE("each line of assembly with a mistake gives one error") {
  CHECK(assembly_errors("set r0, 1\n"
                        "fn init\n"
                        "mvoe r0, r1\n"
                        "move r0, r256\n"
                        "add r0, r1\n"
                        "ret r0, r1\n"
                        "jump nowhere\n"
                        "call r0, nothing\n"
                        "sys r0, prnit\n"
                        "set r0, later\n"
                        "set r0, 4294967296\n"
                        "load8 r0, 16\n"
                        "; another assembler's comment\n"
                        "const later, 1\n"
                        "var later, 4\n"
                        "bytes 0, 1\n"
                        "bytes 40000, 256\n"
                        "\n"
                        "fn init\n"
                        "save best, 40000, float 4\n") ==
        Lines{"1:1: an instruction must be inside a function | start one with `fn update`",
              "3:1: unknown instruction `mvoe` | did you mean `move`?",
              "4:10: expected a register from `r0` to `r255`, found `r256`", "5:9: expected `,` after this",
              "6:7: expected the end of the line, found `,`", "7:6: there is no label `nowhere`",
              "8:10: there is no function `nothing`", "9:9: there is no system call `prnit` | did you mean `print`?",
              "10:9: expected a number, or a name declared above, found `later`",
              "11:9: expected a number that fits in 32 bits, found `4294967296`", "12:11: expected `[`, found `16`",
              "13:1: expected a name, found `;`", "15:5: `later` is already declared",
              "16:7: data goes at addresses from 37392 to 1048575",
              "17:14: 256 does not fit in a byte | `words` stores 32 bits at a time",
              "19:4: `init` is already declared", "20:19: expected the kind of a value, such as `int`, found `float`"});
}

TEST_CASE("a variable in assembly must fit in RAM") {
  CHECK(assembly_errors("var huge, 2000000").at(0).starts_with("1:5: this needs 2000000 bytes of RAM"));
}

TEST_CASE("what the verifier refuses is blamed on its line of assembly") {
  CHECK(assembly_errors("fn init\n  set r0, 1") == Lines{"2:3: `init` must end with `ret` or `jump`"});
  CHECK(assembly_errors("file \"a\"\nfn init\nload8 r0, [999999] from 0:9:9\nret r0") ==
        Lines{"3:1: bad `load8` in `init`: its address is outside RAM"});
  CHECK(assembly_errors("fn init\njump out\nout:") == Lines{"2:1: bad `jump` in `init`: it jumps out of its function"});
  CHECK(assembly_errors("fn init\nret.i 0\nfn draw") ==
        Lines{"3:4: the function `draw` is empty, too long or out of place"});
  CHECK(assembly_errors("fn f(1)\njeq.i r0, 0, over\nset r1, 1\nover: ret r1") ==
        Lines{"4:7: `f` reads r1, which is no parameter and may not have been set"});
  CHECK(assembly_errors("fn f\nset r1, 1\ncall r0, f\nret r1") ==
        Lines{"4:1: `f` reads r1, which a call may have overwritten"});
  CHECK(assembly_errors("fn f\nset r255, 1\nsys r255, pixel\nret.i 0") ==
        Lines{"3:1: the arguments of a call in `f` go past r255"});
  CHECK(assembly_errors("\ninlined f from 0:1:1") ==
        Lines{"2:9: an inlined call is too deep, or its place is not listed"});
  CHECK(assembly_errors("\nram 100, 50") == Lines{"2:5: its data and stack do not fit in its RAM"});
  CHECK(assembly_errors("save a, 16, int 4\nsave b, 16, int 3") ==
        Lines{"2:6: the save variable `b` is malformed or outside RAM"});
}

TEST_CASE("assembly with a byte-order mark and Windows line ends gives the same program") {
  CHECK(assemble("a",
                 "\xEF\xBB\xBF"
                 "fn init\r\n\tret.i 0\r\n") == assemble("a", "fn init\n\tret.i 0\n"));
}

TEST_CASE("a saved field with an empty name keeps its offset through a disassembly") {
  const Program program = assemble("main.asm", "save s, 0, struct 8 (\"\" 4 int 4)");
  CHECK(program.save_variables.at(0).shape.parts.at(0).offset == 4);
  CHECK(assemble("listing", disassemble(program)) == program);
}

}  // namespace
}  // namespace mote::testing
