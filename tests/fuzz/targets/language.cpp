// The targets for source and assembly.
#include "fuzz/targets/samples.hpp"
#include "fuzz/targets/trial.hpp"
#include "lang/assembly.hpp"
#include "lang/formatter.hpp"
#include "platform/files.hpp"

namespace mote::fuzzing {
namespace {

// Nothing for a syntax error.
std::optional<std::string> formatted_for_good(std::string_view source) {
  std::string formatted;
  try {
    formatted = format_source("main.mote", source);
  } catch (const Refusal&) {
    return std::nullopt;
  }
  require(without_refusal([&] { return format_source("main.mote", formatted); }) == formatted,
          "formatting again changes nothing");
  return formatted;
}

void run_source(ByteView input) {
  const std::string_view source = as_text(input);
  const std::optional<std::string> formatted = formatted_for_good(source);
  const Program program = compile_alone(source, source.find("test ") != std::string_view::npos).program;
  require(formatted.has_value(), "what compiles can be formatted");
  if (*formatted != source) {
    without_refusal([&] { return compile_alone(*formatted); });
  }
  try_built_program(program);
}

void run_assembly(ByteView input) { try_built_program(assemble("main.asm", as_text(input))); }

Seeds assembly_seeds() {
  Seeds seeds = files_in("cart", ".asm");
  for (const Program& program : script_programs()) {
    seeds.push_back(bytes_of(disassemble(program)));
  }
  return seeds;
}

}  // namespace

Target source_target() { return {"source", run_source, script_sources}; }
Target assembly_target() { return {"assembly", run_assembly, assembly_seeds}; }

}  // namespace mote::fuzzing
