// The JIT against the interpreter, on random bytecode that passes the verifier.
#include <doctest/doctest.h>

#include <cstdlib>
#include <fstream>
#include <random>
#include <set>

#include "core/interpreter.hpp"
#include "core/snapshot.hpp"
#include "jit/jit.hpp"
#include "support/has_jit.hpp"

namespace mote {
namespace {

constexpr uint32_t ram_size = data_address + 2048;
constexpr uint32_t trace_address = data_address;
constexpr uint32_t function_count = 4;

class ProgramMaker {
 public:
  explicit ProgramMaker(uint32_t seed) : random_(seed), registers_(3 + below(14)), wildness_(below(3) * 12) {}

  Program make() {
    program_ = {.system_calls = {"random", "cycles_used", "rect", "copy_bytes"},
                .data = Bytes(1024),
                .stack_address = data_address + 1024,
                .ram_size = ram_size};
    std::generate(program_.data.begin(), program_.data.end(), [&] { return below(256); });
    for (uint32_t index = 0; index < function_count; ++index) {
      program_.functions.push_back({.parameters = index == 0 ? 0 : below(3), .frame_size = below(3) * 40});
    }
    for (Function& function : program_.functions) {
      write(function);
    }
    program_.origins.resize(program_.code.size());
    return program_;
  }

 private:
  uint32_t below(size_t limit) { return static_cast<uint32_t>(random_() % limit); }
  uint8_t any_register() { return static_cast<uint8_t>(below(registers_)); }
  bool wild() { return below(100) < wildness_; }

  int32_t any_number() {
    constexpr std::array edges{0, 1, -1, 2, 7, 31, 32, 32767, 32768, -32768, -32769, 65536, INT32_MAX, INT32_MIN};
    switch (below(4)) {
      case 0: return edges[below(edges.size())];
      case 1: return static_cast<int32_t>(random_());
      case 2: return static_cast<int32_t>(ram_size - below(300));
      default: return static_cast<int32_t>(below(40)) - 8;
    }
  }

  void add(Op op, uint32_t a, uint32_t b = 0, int32_t immediate = 0) {
    program_.code.push_back({op, static_cast<uint8_t>(a), static_cast<uint8_t>(b), 0, immediate});
  }

  // Every register is set at the start and stored at the end. Jumps land between groups of instructions.
  void write(Function& function) {
    function.start = static_cast<uint32_t>(program_.code.size());
    for (uint32_t index = function.parameters; index < registers_; ++index) {
      add("set"_op, index, 0, any_number());
    }
    std::vector<uint32_t> landings;
    for (uint32_t count = below(40); count > 0; --count) {
      landings.push_back(static_cast<uint32_t>(program_.code.size()));
      below(8) == 0 ? write_loop(landings, 2) : write_group();
    }
    landings.push_back(static_cast<uint32_t>(program_.code.size()));
    for (uint32_t index = 0; index < registers_; ++index) {
      if (below(4) != 0) {
        add("store32"_op, index, 0, static_cast<int32_t>(trace_address + 4 * index));
      }
    }
    add("ret"_op, any_register());
    for (uint32_t position = function.start; position < program_.code.size(); ++position) {
      if (jumps(program_.code[position].op) && !loop_ends_.contains(position)) {
        const auto first =
            below(4) == 0 ? landings.begin() : std::upper_bound(landings.begin(), landings.end(), position);
        set_jump(program_.code[position], static_cast<int32_t>(first[below(landings.end() - first)] - position - 1));
      }
    }
    function.length = static_cast<uint32_t>(program_.code.size()) - function.start;
  }

  // A counted loop as the compiler writes it, whose counter and limit are often just right or just wrong for an index.
  // Now and then a jump lands inside it.
  void write_loop(std::vector<uint32_t>& landings, int depth) {
    const uint8_t counter = any_register();
    const uint8_t limit = any_register();
    add("set"_op, limit, 0, wild() ? any_number() : static_cast<int32_t>(6 + below(4)));
    add("set"_op, counter, 0, wild() ? any_number() : static_cast<int32_t>(below(3)));
    const auto top = static_cast<int32_t>(program_.code.size());
    for (uint32_t count = 1 + below(4); count > 0; --count) {
      if (below(8) == 0) {
        landings.push_back(static_cast<uint32_t>(program_.code.size()));
      }
      if (below(2) == 0) {
        write_index_from(counter);
      } else {
        depth > 0 && below(4) == 0 ? write_loop(landings, depth - 1) : write_group();
      }
    }
    loop_ends_.insert(static_cast<uint32_t>(program_.code.size()));
    add(below(2) == 0 ? "loop"_op : "loop.i"_op, counter, limit, static_cast<int32_t>(6 + below(4)));
    set_jump(program_.code.back(), top - static_cast<int32_t>(program_.code.size()));
  }

  // Any arithmetic on small numbers, whose result then meets a check.
  void write_index_from(uint8_t source) {
    const uint8_t index = any_register();
    for (uint32_t count = below(3); count > 0; --count) {
      program_.code.push_back({static_cast<Op>(below(static_cast<size_t>("jump"_op))), index, source, any_register(),
                               wild() ? any_number() : static_cast<int32_t>(below(9)) - 1});
      source = index;
    }
    program_.arrays.push_back({data_address, 1, below(2) == 0 ? 7 + below(3) : 1 + below(1000)});
    add("load8.x"_op, any_register(), source, static_cast<int32_t>(program_.arrays.size()) - 1);
  }

  void write_group() {
    Instruction i{static_cast<Op>(below(opcodes.size())), any_register(), any_register(), any_register(), any_number()};
    const Effect effect = describe(i.op).effect;
    if (effect == Effect::give && below(4) != 0) {
      return;
    }
    if (effect == Effect::call || effect == Effect::system) {
      return write_call(i);
    }
    const bool indexed = is_indexed(i.op);
    const bool based = is_based(i.op) && (indexed || describe(i.op).width > 0);
    if (indexed) {
      const ArrayLayout tame{based ? below(16) : data_address + below(16), 1 + below(12), 8};
      program_.arrays.push_back(based && wild() ? ArrayLayout{static_cast<uint32_t>(any_number()),
                                                              static_cast<uint32_t>(any_number()), 1 + below(9)}
                                                : tame);
      i.immediate = static_cast<int32_t>(program_.arrays.size()) - 1;
      keep_small(based ? i.c : i.b);
    } else if (has_operand(i.op, 'M')) {
      i.immediate = static_cast<int32_t>(data_address + below(1000));
    } else if (has_operand(i.op, 'N')) {
      i.immediate = static_cast<int32_t>(below(2) == 0 ? below(20) : below(max_block + 1));
      point_into_ram(i.a);
    } else if (effect == Effect::check) {
      keep_small(i.a);
    }
    if (based || effect == Effect::copy) {
      point_into_ram(i.b);
      i.immediate = based && !indexed && !wild() ? static_cast<int32_t>(below(32)) : i.immediate;
    }
    program_.code.push_back(i);
  }

  void keep_small(uint8_t index) {
    if (!wild()) {
      add("and.i"_op, index, index, 7);
    }
  }

  // In each of the ways from which the JIT learns that an address is safe, and one from which it cannot.
  void point_into_ram(uint8_t index) {
    if (wild()) {
      return;
    }
    if (below(3) == 0) {
      add("frame"_op, index, 0, wild() ? any_number() : static_cast<int32_t>(below(40)));
    } else if (below(2) == 0) {
      program_.arrays.push_back({wild() ? ram_size - 28 : data_address + below(64), 4, 8});
      add("and.i"_op, index, index, 7);
      add("item"_op, index, index, static_cast<int32_t>(program_.arrays.size()) - 1);
    } else {
      add("set"_op, index, 0, static_cast<int32_t>(data_address + below(700)));
    }
  }

  void write_call(Instruction i) {
    i.a = static_cast<uint8_t>(registers_ + (below(8) == 0 ? 200 : 0));
    for (uint32_t position = 0; position < 5; ++position) {
      add(i.op == "sys"_op && !wild() ? "and.i"_op : "move"_op, i.a + position, any_register(), 63);
    }
    i.immediate = static_cast<int32_t>(below(i.op == "sys"_op ? program_.system_calls.size() : function_count));
    if (i.op == "call.r"_op && !wild()) {
      add("set"_op, i.b, 0, static_cast<int32_t>(2 + below(function_count - 1)));
    }
    program_.code.push_back(i);
    add("move"_op, any_register(), i.a);
  }

  std::mt19937 random_;
  uint32_t registers_;
  uint32_t wildness_;  // the percentage of operands that are left to chance
  Program program_;
  std::set<uint32_t> loop_ends_;
};

struct Outcome {
  int32_t result = 0;
  int64_t cycles = 0;
  Machine machine;
};

Outcome run_with(const Engine& engine, const VerifiedCart& cart, int64_t budget) {
  Outcome outcome{.machine = power_on(cart, 1)};
  Output output{.cycles = cycle_limit - budget};
  Context context{cart, outcome.machine, output, cart->program.stack_address};
  outcome.result = engine.execute(context, 0);
  outcome.cycles = output.cycles;
  return outcome;
}

void compare_with_interpreter(std::shared_ptr<const Engine> (*make_engine)(const VerifiedCart&)) {
  const char* asked = std::getenv("MOTE_TRIALS");
  const uint32_t trials = asked != nullptr ? std::stoul(asked) : 12000;
  std::set<std::string> endings;
  for (uint32_t seed = 0; seed < trials; ++seed) {
    INFO("seed ", seed);
    auto verified = VerifiedCart::verify({.program = ProgramMaker(seed).make()});
    const VerifiedCart* cart = std::get_if<VerifiedCart>(&verified);
    REQUIRE_MESSAGE(cart != nullptr, std::get<Flaw>(verified).message);
    const int64_t budget = seed % 3 == 0 ? seed % 200 : 300'000;
    const Outcome expected = run_with(cart->engine(), *cart, budget);
    endings.insert(expected.machine.fault.message.substr(0, 7));
    const auto engine = make_engine(*cart);
    REQUIRE(engine != nullptr);
    const Outcome actual = run_with(*engine, *cart, budget);
    REQUIRE(actual.machine.fault.message == expected.machine.fault.message);
    REQUIRE(actual.machine.fault.stack == expected.machine.fault.stack);
    REQUIRE(actual.cycles == expected.cycles);
    REQUIRE(actual.result == expected.result);
    REQUIRE(take_snapshot(actual.machine) == take_snapshot(expected.machine));
  }
  for (const char* ending :
       {"", "stuck: ", "divisio", "address", "called ", "a funct", "calls g", "the sta", "index 8"}) {
    CHECK_MESSAGE(endings.contains(ending), ending);
  }
}

TEST_CASE("on random programs with random budgets the JIT gives the interpreter's state, cycles and faults" *
          doctest::skip(!has_jit)) {
  compare_with_interpreter(make_jit);
}

TEST_CASE("on random programs with random budgets watching the interpreter changes no state, cycle or fault") {
  compare_with_interpreter([](const VerifiedCart& cart) -> std::shared_ptr<const Engine> {
    return make_watched_interpreter(cart->program, [](const CpuView&) {});
  });
}

TEST_CASE("a build with the JIT translates a program that has every opcode, into memory that cannot be written" *
          doctest::skip(!has_jit)) {
  std::set<Op> seen;
  for (uint32_t seed = 0; seed < 100; ++seed) {
    const auto cart = std::get<VerifiedCart>(VerifiedCart::verify({.program = ProgramMaker(seed).make()}));
    const auto engine = make_jit(cart);
    REQUIRE(engine != nullptr);
    for (const Instruction& instruction : cart->program.code) {
      seen.insert(instruction.op);
    }
    std::ifstream mappings("/proc/self/maps");
    REQUIRE(mappings.good());
    for (std::string line; std::getline(mappings, line);) {
      REQUIRE(line.find(" rwx") == std::string::npos);
    }
  }
  CHECK(seen.size() == opcodes.size());
}

}  // namespace
}  // namespace mote
