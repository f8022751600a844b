// The target for the engines and the system calls. Few strings of bytes pass the verifier, so it reads its input as a
// sketch of a program, and mends each operand to fit. The `cart` target gives the verifier unmended ones.
#include "core/system_call.hpp"
#include "fuzz/targets/samples.hpp"
#include "fuzz/targets/trial.hpp"

namespace mote::fuzzing {
namespace {

constexpr uint8_t register_count = 16;
constexpr std::array function_names{hook::update, hook::check_map, hook::configure, hook::draw_map_screen};
constexpr Op next_function{UINT8_MAX};
constexpr uint32_t sketch_ram_size = data_address + 2048;
constexpr uint32_t sketch_stack_address = data_address + 1024;

// The input opens with the registers' first values, and the rest is instructions. All of it is the cart's data too.
using FirstValues = std::array<int32_t, register_count>;

std::vector<std::string> all_system_calls() {
  std::vector<std::string> names;
  for (const auto device : devices()) {
    for (const SystemCall& call : device().calls) {
      names.emplace_back(call.name());
    }
  }
  return names;
}

class SketchMender {
 public:
  explicit SketchMender(ByteView input) {
    program_.data.assign(input.begin(), input.end());
    program_.data.resize(sketch_stack_address - data_address);
    first_values_ = peek<FirstValues>(program_.data.data());
    size_t offset = sizeof first_values_;
    for (const std::string_view name : function_names) {
      begin_function(name);
      for (; offset + sizeof(Instruction) <= input.size(); offset += sizeof(Instruction)) {
        const auto sketch = peek<Instruction>(&input[offset]);
        if (sketch.op == next_function) {
          offset += sizeof(Instruction);
          break;
        }
        mend(sketch);
      }
      end_function();
    }
    program_.origins.resize(program_.code.size());
  }

  Program take() { return std::move(program_); }

 private:
  [[nodiscard]] uint32_t here() const { return static_cast<uint32_t>(program_.code.size()); }

  void add(Op op, uint32_t a, uint32_t b = 0, int32_t immediate = 0) {
    program_.code.push_back({op, static_cast<uint8_t>(a), static_cast<uint8_t>(b), 0, immediate});
  }

  void begin_function(std::string_view name) {
    program_.functions.push_back({.name = std::string(name), .start = here(), .frame_size = 64});
    landings_.clear();
    for (uint32_t index = 0; index < register_count; ++index) {
      add("set"_op, index, 0, first_values_[index]);
    }
  }

  // Half of the registers are stored, so that the others may be dead.
  void end_function() {
    Function& function = program_.functions.back();
    landings_.push_back(here());
    for (uint32_t index = 0; index < register_count / 2; ++index) {
      add("store32"_op, index, 0, static_cast<int32_t>(data_address + 4 * index));
    }
    add("ret"_op, 0);
    function.length = here() - function.start;
    for (uint32_t position = function.start; position < here(); ++position) {
      if (Instruction& jump = program_.code[position]; jumps(jump.op)) {
        const uint32_t landing = landings_[static_cast<uint32_t>(jump_of(jump)) % landings_.size()];
        set_jump(jump, static_cast<int32_t>(landing - position - 1));
      }
    }
  }

  void mend(Instruction sketch) {
    landings_.push_back(here());
    sketch.op = static_cast<Op>(static_cast<size_t>(sketch.op) % opcodes.size());
    Instruction mended = sketch;
    for (const char operand : describe(sketch.op).operands) {
      mend_operand(mended, operand);
    }
    const Effect effect = describe(sketch.op).effect;
    if (effect != Effect::call && effect != Effect::system) {
      program_.code.push_back(mended);
      return;
    }
    const int arguments =
        effect == Effect::system ? find_system_call(program_.system_calls[mended.immediate])->argument_count : 0;
    for (int position = 0; position < arguments; ++position) {
      add("move"_op, register_count + position, (sketch.c + position) % register_count);
    }
    add(mended.op, register_count, mended.b, mended.op == "call.r"_op ? 0 : mended.immediate);
    add("move"_op, mended.a, register_count);
  }

  void mend_operand(Instruction& instruction, char operand) {
    const auto number = static_cast<uint32_t>(instruction.immediate);
    const auto keep_below = [&](size_t limit) { instruction.immediate = static_cast<int32_t>(number % limit); };
    switch (operand) {
      case 'A': instruction.a %= register_count; break;
      case 'B': instruction.b %= register_count; break;
      case 'C': instruction.c %= register_count; break;
      case 'N': keep_below(max_block + 1); break;
      case 'M': keep_below(sketch_ram_size - describe(instruction.op).width + 1); break;
      case 'F': keep_below(function_names.size()); break;
      case 'S': keep_below(program_.system_calls.size()); break;
      case 'G':
      case 'L': {
        const auto first_value = [&](int shift) {
          return static_cast<uint32_t>(first_values_[(number >> shift) % register_count]);
        };
        const ArrayLayout inside{(number >> 16) % (sketch_ram_size - 256), number % 16, (number >> 4) % 16};
        const ArrayLayout wild{first_value(0), first_value(4), first_value(8)};
        instruction.immediate = static_cast<int32_t>(program_.arrays.size());
        program_.arrays.push_back(operand == 'G' ? inside : wild);
        break;
      }
      default: break;
    }
  }

  Program program_{.system_calls = all_system_calls(),
                   .stack_address = sketch_stack_address,
                   .ram_size = sketch_ram_size,
                   .save_variables = {{.name = "first", .address = data_address}}};
  FirstValues first_values_{};
  std::vector<uint32_t> landings_;  // where each instruction of the function's sketch starts
};

void run_bytecode(ByteView input) {
  Cart cart = sample_assets().cart;
  cart.program = SketchMender(input).take();
  const VerifiedCart verified = without_refusal([&] { return verified_or_refused(std::move(cart)); });
  play_on_both_engines(verified, power_on(verified, 1));
}

// Each opcode and each system call alone: with small numbers, with the addresses of a text and a slice, and with the
// ends of the range.
Seeds bytecode_seeds() {
  constexpr int32_t text = data_address;
  constexpr int32_t slice = data_address + 4;
  constexpr FirstValues small{1, 2, 3, 5, 8, 13, 21, 34, 55, 1, 1, 1, 1, 1, 1, 1};
  constexpr FirstValues addresses{8, text, 4, slice, text, 9, 9, 1, 1, 1, 1, 1, 1, 1, 1, 1};
  constexpr FirstValues ends{0, INT32_MIN, INT32_MAX, INT32_MAX, INT32_MIN, -1, INT32_MAX, 65536, INT32_MIN};
  std::vector<Instruction> instructions;
  for (size_t op = 0; op < opcodes.size(); ++op) {
    instructions.push_back({static_cast<Op>(op), 4, 1, 2, 1});
  }
  for (size_t call = all_system_calls().size(); call-- > 0;) {
    instructions.push_back({"sys"_op, 0, 0, 1, static_cast<int32_t>(call)});
  }
  Seeds seeds;
  for (const FirstValues& values : {small, addresses, ends}) {
    for (const Instruction& instruction : instructions) {
      ArchiveWriter sketch;
      sketch(values, instruction);
      seeds.push_back(sketch.take());
    }
  }
  return seeds;
}

}  // namespace

Target bytecode_target() { return {"bytecode", run_bytecode, bytecode_seeds}; }

}  // namespace mote::fuzzing
