// A cart's compiled code and data, as the compiler or the assembler leaves it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/opcodes.hpp"
#include "core/shape.hpp"

namespace mote {

inline constexpr uint32_t max_ram = 1U << 20;
inline constexpr uint32_t max_function_length = 32767;  // so that a 16-bit jump reaches all of it
inline constexpr int max_inlined_depth = 4;

// The functions that the console calls, by name. Each is optional.
namespace hook {
inline constexpr std::string_view init = "init";
inline constexpr std::string_view update = "update";
inline constexpr std::string_view tasks = "mote.run_tasks";
inline constexpr std::string_view draw = "draw";
inline constexpr std::string_view autoplay = "autoplay";
inline constexpr std::string_view reloaded = "reloaded";
inline constexpr std::string_view configure = "configure";
inline constexpr std::string_view check_map = "check_map";
inline constexpr std::string_view draw_map_screen = "draw_map_screen";
}  // namespace hook

struct Function {
  std::string name;
  uint32_t start = 0;  // each function starts where the one before it ends
  uint32_t length = 0;
  uint32_t parameters = 0;  // the registers that hold a value as it starts
  uint32_t frame_size = 0;  // bytes of the stack that a call takes

  bool operator==(const Function&) const = default;
  static void transfer(auto& archive, auto& self) {
    archive(self.name, self.start, self.length, self.parameters, self.frame_size);
  }
};

// Item i lies at offset + i * stride, for i below length.
struct ArrayLayout {
  uint32_t offset = 0;
  uint32_t stride = 0;
  uint32_t length = 0;

  auto operator<=>(const ArrayLayout&) const = default;  // NOLINT: clang-tidy 14 faults the code that it makes itself
  static void transfer(auto& archive, auto& self) { archive(self.offset, self.stride, self.length); }
};

struct SaveVariable {
  std::string name;
  uint32_t address = 0;
  Shape shape;

  bool operator==(const SaveVariable&) const = default;
  static void transfer(auto& archive, auto& self) { archive(self.name, self.address, self.shape); }
};

// Where an instruction came from. Line 0 marks the console's own code.
struct Origin {
  uint32_t file = 0;
  uint32_t line = 0;
  uint32_t column = 0;
  uint32_t inlined = 0;  // for code that stands in for a call, 1 + an index into Program::inlined_calls

  bool operator==(const Origin&) const = default;
  static void transfer(auto& archive, auto& self) { archive(self.file, self.line, self.column, self.inlined); }
};

// A call whose function's code was put in its place.
struct InlinedCall {
  std::string function;
  Origin site;  // its own `inlined` is an earlier call

  bool operator==(const InlinedCall&) const = default;
  static void transfer(auto& archive, auto& self) { archive(self.function, self.site); }
};

// A place in the source, and the function that the source shows it in.
struct SourceFrame {
  std::string_view function;
  Origin origin;
};

struct Program {
  std::vector<Instruction> code;
  std::vector<Function> functions;
  std::vector<ArrayLayout> arrays;
  std::vector<std::string> system_calls;  // by name, so that a packed cart outlives changes to the table
  Bytes data;                             // RAM from `data_address` on at power-on; the rest is zero
  uint32_t stack_address = 0;             // the stack runs from here to the end of RAM
  uint32_t ram_size = 0;
  std::vector<SaveVariable> save_variables;
  std::vector<std::string> files;  // relative to the cart's folder
  std::vector<Origin> origins;     // one for each instruction
  std::vector<InlinedCall> inlined_calls;

  bool operator==(const Program&) const = default;
  [[nodiscard]] std::optional<uint32_t> find_function(std::string_view name) const;
  [[nodiscard]] bool calls(std::string_view system_call) const;
  [[nodiscard]] const Function& function_at(uint32_t instruction) const;
  // Where the instruction came from, then each inlined call that led there.
  [[nodiscard]] std::vector<SourceFrame> source_frames(uint32_t instruction) const;

  static void transfer(auto& archive, auto& self) {
    archive(self.code, self.functions, self.arrays, self.system_calls, self.data, self.stack_address, self.ram_size,
            self.save_variables, self.files, self.origins, self.inlined_calls);
  }
};

}  // namespace mote
