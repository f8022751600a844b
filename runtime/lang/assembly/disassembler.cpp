// Bytecode to text.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "core/names.hpp"
#include "core/video_memory.hpp"
#include "lang/assembly.hpp"
#include "lang/syntax/literals.hpp"

namespace mote {
namespace {

constexpr size_t bytes_per_line = 32;

// Bare where the assembler would read it back as it is: words joined by dots.
std::string spell_name(std::string_view name) {
  for (size_t start = 0; start <= name.size();) {
    const size_t end = std::min(name.find('.', start), name.size());
    if (!is_word(name.substr(start, end - start))) {
      return lang::quote_string(name);
    }
    start = end + 1;
  }
  return std::string(name);
}

std::string spell_shape(const Shape& shape) {
  std::vector<std::string> details;
  for (const std::string& name : shape.names) {
    details.push_back(spell_name(name));
  }
  for (const Shape& part : shape.parts) {
    const std::string place =
        shape.kind != Shape::Kind::record ? "" : fmt::format("{} {} ", spell_name(part.name), part.offset);
    details.push_back(fmt::format("({}{})", place, spell_shape(part)));
  }
  return fmt::format("{} {}{}{}{}", shape_kind_names[static_cast<size_t>(shape.kind)], shape.size,
                     shape.length > 0 ? fmt::format(" {}", shape.length) : "", details.empty() ? "" : " ",
                     fmt::join(details, " "));
}

std::string spell_data(const Bytes& data) {
  std::string text;
  for (size_t start = 0; start < data.size(); start += bytes_per_line) {
    ByteView line = ByteView(data).subspan(start, std::min(bytes_per_line, data.size() - start));
    while (!line.empty() && line.back() == 0) {
      line = line.first(line.size() - 1);
    }
    if (!line.empty()) {
      text += fmt::format("bytes {}, {}\n", data_address + start, fmt::join(line, ", "));
    }
  }
  return text;
}

std::string spell_operand(const Program& program, uint32_t position, uint32_t function_start, char operand) {
  const Instruction& instruction = program.code[position];
  const auto index = static_cast<size_t>(instruction.immediate);
  switch (operand) {
    case 'A': return fmt::format("r{}", instruction.a);
    case 'B': return fmt::format("r{}", instruction.b);
    case 'C': return fmt::format("r{}", instruction.c);
    case 'I':
    case 'N':
    case 'M': return std::to_string(instruction.immediate);
    case 'G':
    case 'L': {
      const ArrayLayout& array = program.arrays[index];
      return fmt::format("array({}, {}, {})", array.offset, array.stride, array.length);
    }
    case 'F': return spell_name(program.functions[index].name);
    case 'S': return spell_name(program.system_calls[index]);
    case 'T':
    case 'J': return fmt::format("l{}", position + 1 + jump_of(instruction) - function_start);
    default: return {operand};
  }
}

std::string spell_origin(const Origin& origin) {
  return fmt::format("from {}:{}:{}{}", origin.file, origin.line, origin.column,
                     origin.inlined != 0 ? fmt::format(" in {}", origin.inlined) : "");
}

std::string spell_function(const Program& program, const Function& function) {
  const uint32_t end = function.start + function.length;
  std::set<uint32_t> targets;
  for (uint32_t position = function.start; position < end; ++position) {
    if (jumps(program.code[position].op)) {
      targets.insert(position + 1 + jump_of(program.code[position]));
    }
  }
  std::string text = fmt::format("\nfn {}{}{}\n", spell_name(function.name),
                                 function.parameters > 0 ? fmt::format("({})", function.parameters) : "",
                                 function.frame_size > 0 ? fmt::format(", {}", function.frame_size) : "");
  for (uint32_t position = function.start; position < end; ++position) {
    if (targets.contains(position)) {
      text += fmt::format("l{}:\n", position - function.start);
    }
    const Opcode& opcode = describe(program.code[position].op);
    std::string line = fmt::format("    {:<10} ", opcode.name);
    for (const char operand : opcode.operands) {
      line += spell_operand(program, position, function.start, operand);
    }
    text += fmt::format("{:<52} {}\n", line, spell_origin(program.origins[position]));
  }
  return text;
}

}  // namespace

std::string disassemble(const Program& program) {
  std::string text = fmt::format("ram {}, {}\n", program.ram_size, program.stack_address);
  for (const std::string& file : program.files) {
    text += fmt::format("file {}\n", lang::quote_string(file));
  }
  for (const SaveVariable& variable : program.save_variables) {
    text += fmt::format("save {}, {}, {}\n", spell_name(variable.name), variable.address, spell_shape(variable.shape));
  }
  for (const InlinedCall& call : program.inlined_calls) {
    text += fmt::format("inlined {} {}\n", spell_name(call.function), spell_origin(call.site));
  }
  text += spell_data(program.data);
  for (const Function& function : program.functions) {
    text += spell_function(program, function);
  }
  return text;
}

}  // namespace mote
