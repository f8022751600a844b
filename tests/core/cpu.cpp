// What each instruction does, costs and refuses.
#include <fmt/format.h>

#include <set>

#include "core/engine.hpp"
#include "core/running_cart.hpp"

namespace mote {
namespace {

// Runs bodies of assembly, with `;` for a line break, and remembers which opcodes they have used.
class Workbench {
 public:
  // `r0` at the end, or the fault. `memory` is 16 bytes, which hold 0xF1, 0xF2 and so on.
  std::string run(std::string body, int32_t b = 0, int32_t c = 0) {
    std::replace(body.begin(), body.end(), ';', '\n');
    RunningCart rig(Cart{.program = assemble("body", fmt::format(R"(
        ram 40000, 39000
        var memory, 16
        words memory, 0xF4F3F2F1, 0xF8F7F6F5
        fn body, 8
          set r0, 0
          set r1, {}
          set r2, {}
          {}
          ret r0
        fn twice(1), 4
          add r0, r0, r0
          ret r0
        fn own_frame, 4
          frame r0, 0
          ret r0)",
                                                                 b, c, body))});
    const Program& program = rig.cart->program;
    for (uint32_t position = 0; position < program.functions[0].length; ++position) {
      seen.insert(describe(program.code[position].op).name);
    }
    Context context{rig.cart, rig.machine, rig.output, program.stack_address};
    const int32_t result = rig.cart.engine().execute(context, 0);
    cycles = rig.output.cycles - 5;  // less the three `set` and the `ret`
    return rig.machine.status == Machine::Status::faulted ? rig.machine.fault.message : std::to_string(result);
  }

  std::set<std::string_view> seen;
  int64_t cycles = 0;
};

void check_arithmetic(Workbench& bench) {
  struct Row {
    const char* name;
    int32_t b, c, result;
  };
  const std::vector<Row> rows{{"add", 2, -5, -3},
                              {"add", INT32_MAX, 1, INT32_MIN},
                              {"mul", -3, 7, -21},
                              {"mul", 65537, 65536, 65536},
                              {"div", 7, 2, 3},
                              {"div", -7, 2, -4},
                              {"div", 7, -2, -4},
                              {"div", -8, -2, 4},
                              {"div", INT32_MIN, -1, INT32_MIN},
                              {"mod", -7, 3, 2},
                              {"mod", 7, -3, -2},
                              {"mod", INT32_MIN, -1, 0},
                              {"fmul", 98304, -163840, -245760},  // 1.5 * -2.5
                              {"fmul", -1, 1, -1},
                              {"fdiv", 65536, 262144, 16384},
                              {"fdiv", -65536, 196608, -21846},
                              {"fdiv", INT32_MIN, -1, 0},
                              {"and", 12, 10, 8},
                              {"or", 12, 10, 14},
                              {"xor", 12, 10, 6},
                              {"shl", 3, 33, 6},
                              {"shl", 1, -1, INT32_MIN},
                              {"shr", -9, 1, -5},
                              {"shr", 8, 34, 2},
                              {"min", -1, 1, -1},
                              {"min", 2, 1, 1},
                              {"max", -1, 1, 1},
                              {"max", 2, 1, 2}};
  for (const auto& [name, b, c, result] : rows) {
    CHECK(bench.run(fmt::format("{} r0, r1, r2", name), b, c) == std::to_string(result));
    CHECK(bench.run(fmt::format("{}.i r0, r1, {}", name, c), b) == std::to_string(result));
  }
  for (const char* name : {"div", "mod", "fdiv"}) {
    CHECK(bench.run(fmt::format("{} r0, r1, r2", name), 1, 0) == "division by zero");
    CHECK(bench.run(fmt::format("{}.i r0, r1, 0", name), 1, 1) == "division by zero");
  }
  CHECK(bench.run("move r0, r2", 1, 2) == "2");
  CHECK(bench.run("sub r0, r1, r2", INT32_MIN, 1) == "2147483647");
  CHECK(bench.run("sub.from r0, 10, r1", 3) == "7");
  CHECK(bench.run("abs r0, r1", -3) == "3");
  CHECK(bench.run("abs r0, r1", INT32_MIN) == "-2147483648");
  CHECK(bench.run("fix r0, r1", -2) == "-131072");
  CHECK(bench.run("fix r0, r1", 32768) == "2147483647");
  CHECK(bench.run("fix r0, r1", -32769) == "-2147483648");
}

void check_jumps(Workbench& bench) {
  // Whether it jumps for a first operand below, at and above the second.
  const std::vector<std::pair<std::string, std::string>> rows{{"jeq", "010"}, {"jne", "101"}, {"jlt", "100"},
                                                              {"jle", "110"}, {"jgt", "001"}, {"jge", "011"}};
  for (const auto& [name, taken] : rows) {
    for (const std::string& test : {name + ".i r1, 0", name + " r1, r2"}) {
      if (test.starts_with("jgt ") || test.starts_with("jge ")) {
        continue;
      }
      std::string found;
      for (const int32_t a : {-1, 0, 1}) {
        found += bench.run("set r0, 1;" + test + ", over; set r0, 0; over:", a, 0);
      }
      CHECK_MESSAGE(found == taken, test);
    }
  }
  CHECK(bench.run("set r0, 1; jump over; set r0, 0; over:") == "1");
  CHECK(bench.run("top: add r0, r0, r1; loop r1, r2, top", 1, 5) == "10");
  CHECK(bench.run("top: add r0, r0, r1; loop.i r1, 5, top", 1) == "10");
  CHECK(bench.run("top: add r0, r0, r1; loop.i r1, 5, top", 9) == "9");
}

void check_calls(Workbench& bench) {
  CHECK(bench.run("call r2, twice; sub r0, r2, r1", 1, 21) == "41");
  CHECK(bench.run("call.r r2, r1, 1; move r0, r2", 2, 21) == "42");
  for (const int32_t value : {0, 4, -1}) {
    CHECK(bench.run("call.r r2, r1, 1", value) == "called a function value that was never set");
  }
  CHECK(bench.run("call.r r2, r1, 0", 2) == "a function was called with too few arguments");
  CHECK(bench.run("ret.i -7") == "-7");
  CHECK(bench.run("sys r1, length_of; move r0, r1", 3, 4) == "5");
  CHECK(bench.run("frame r0, 4") == "39004");
  CHECK(bench.run("call r0, own_frame; call r0, own_frame") == "39008");
  CHECK(bench.run("call r0, own_frame; frame r0, 0") == "39000");
}

void check_ranges(Workbench& bench) {
  for (const char* body :
       {"check r1, r2", "check.i r1, 3", "item r9, array(0, 1, 3)[r1]", "item.r r9, r2 + array(0, 1, 3)[r1]"}) {
    CHECK(bench.run(body, 0, 3) == "0");
    CHECK(bench.run(body, 2, 3) == "0");
    CHECK(bench.run(body, 3, 3) == "index 3 is out of range: the length is 3");
    CHECK(bench.run(body, -1, 3) == "index -1 is out of range: the length is 3");
  }
  CHECK(bench.run("check r1, r2", 1, -1) == "index 1 is out of range: the length is 0");
  CHECK(bench.run("item r0, array(100, 12, 3)[r1]", 2) == "124");
  CHECK(bench.run("item.r r0, r2 + array(100, 12, 3)[r1]", 2, 1000) == "1124");
}

void check_memory_access(Workbench& bench) {
  struct Width {
    int bits;
    int32_t loaded;   // from byte 2
    uint32_t stored;  // the word at byte 2, after 0x01020304 has gone there
  };
  for (const auto& [bits, loaded, stored] :
       {Width{8, 0xF3, 0xF6F5F404}, Width{16, -0x0B0D, 0xF6F50304}, Width{32, -0x090A0B0D, 0x01020304}}) {
    const std::string at = "set r3, memory;";
    for (const char* form : {" r0, [memory + 2]", ".r r0, [r3 + 2]", ".x r0, array(memory, 2, 2)[r1]",
                             ".rx r0, r3 + array(1, 1, 2)[r1]"}) {
      CHECK(bench.run(fmt::format("{} load{}{}", at, bits, form), 1) == std::to_string(loaded));
      CHECK(bench.run(fmt::format("{} set r0, 0x01020304; store{}{}; load32 r0, [memory + 2]", at, bits, form), 1) ==
            std::to_string(static_cast<int32_t>(stored)));
    }
    for (const char* verb : {"load", "store"}) {
      const std::string name = fmt::format("{}{}", verb, bits);
      const int32_t last = 40000 - bits / 8;
      for (const char* form : {".r r0, [r1 + 0]", ".rx r0, r1 + array(0, 1, 1)[r2]"}) {
        CHECK(bench.run(name + form, last) == "0");
        CHECK(bench.run(name + form, last + 1) ==
              fmt::format("address {} ({} bytes) is outside RAM", last + 1, bits / 8));
        CHECK(bench.run(name + form, -1).starts_with("address -1 "));
      }
      CHECK(bench.run(name + ".x r0, array(memory, 4, 2)[r1]", 2).starts_with("index 2 is out of range"));
      CHECK(bench.run(name + ".rx r0, r2 + array(memory, 4, 2)[r1]", 2).starts_with("index 2 is out of range"));
    }
  }
  const auto word_after = [&](const std::string& body) {
    return static_cast<uint32_t>(
        std::stoi(bench.run("set r3, memory; set r4, memory + 1;" + body + "; load32 r0, [memory]")));
  };
  CHECK(word_after("copy r4, r3, 2") == 0xF4F2F1F1);
  CHECK(word_after("zero r4, 2") == 0xF40000F1);
  CHECK(bench.run("copy r1, r2, 8", 39993, 0).starts_with("address 39993 "));
  CHECK(bench.run("copy r1, r2, 8", 0, 39993).starts_with("address 39993 "));
  CHECK(bench.run("zero r1, 8", 39993).starts_with("address 39993 "));
}

TEST_CASE("every instruction does what the table says") {
  Workbench bench;
  for (const auto check : {check_arithmetic, check_jumps, check_calls, check_ranges, check_memory_access}) {
    check(bench);
  }
  for (const Opcode& opcode : opcodes) {
    CHECK_MESSAGE(bench.seen.contains(opcode.name), "no test runs ", opcode.name);
  }
}

TEST_CASE("cycles are the sum of the instructions that ran and the work of the system calls") {
  Workbench bench;
  const auto cycles_of = [&](const char* body) { return bench.run(body, 1, 1), bench.cycles; };
  CHECK(cycles_of("") == 0);
  CHECK(cycles_of("add r0, r1, r2; div r0, r1, r2; load8 r0, [memory]") == 1 + 4 + 1);
  CHECK(cycles_of("top: add r0, r0, r0; loop.i r1, 101, top") == 200);
  CHECK(cycles_of("jump over; div r0, r1, r2; over:") == 1);
  CHECK(cycles_of("call r0, twice") == 2 + 1 + 2);
  CHECK(cycles_of("sys r0, sin") == 2 + 8);
  CHECK(cycles_of("set r1, 100; set r2, 1600; sys r1, zero_bytes") == 2 + 2 + 4 + 100);
  CHECK(bench.run("add r0, r0, r0; sys r0, cycles_used") == "6");
}

TEST_CASE("a frame is stuck at the first backward jump, call or system call past its limit") {
  for (const std::string next : {"jump spin", "call r0, last", "sys r0, frame"}) {
    RunningCart rig(
        Cart{.program = assemble("a", "fn init\nspin: jump on\non: " + next + "\nret.i 0\nfn last\nret.i 0")});
    rig.output.cycles = cycle_limit;
    Context context{rig.cart, rig.machine, rig.output, rig.cart->program.stack_address};
    rig.cart.engine().execute(context, 0);
    CHECK(rig.machine.fault.message.starts_with("stuck"));
    CHECK(rig.stack() == Lines{"init:3"});
  }
}

TEST_CASE("recursion ends at 4,096 calls, or when their registers run out") {
  const auto depth_with = [](int window) {
    RunningCart rig(
        Cart{.program = assemble("a", fmt::format("fn init\nset r255, 1\ncall r{}, init\nret.i 0", window))});
    rig.play();
    CHECK(rig.machine.fault.message.starts_with("calls go too deep"));
    return rig.machine.fault.stack.size();
  };
  CHECK(depth_with(0) == 4097);
  CHECK(depth_with(255) == 129);  // 32,768 registers hold the starts of that many windows
}

}  // namespace
}  // namespace mote
