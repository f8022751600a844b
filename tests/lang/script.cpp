#include "lang/script.hpp"

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <sstream>

#include "core/snapshot.hpp"
#include "jit/jit.hpp"
#include "support/has_jit.hpp"

namespace mote::testing {

CompileRequest request_for(std::map<std::string, std::string> files) {
  return {.read = [files = std::move(files)](const std::string& path) {
    return files.contains(path) ? std::optional(files.at(path)) : std::nullopt;
  }};
}

VerifiedCart cart_of(Program program) {
  auto verified = VerifiedCart::verify({.program = std::move(program)});
  if (const Flaw* flaw = std::get_if<Flaw>(&verified)) {
    FAIL(flaw->message);
  }
  return std::get<VerifiedCart>(std::move(verified));
}

Lines run_program(const Program& program, int frames) {
  const VerifiedCart cart = cart_of(program);
  VerifiedCart translated = cart;
  if (has_jit) {
    auto jit = make_jit(cart);
    REQUIRE(jit != nullptr);
    translated.use_engine(std::move(jit));
  }
  Machine machine = power_on(cart, 0);
  Machine twin = machine;
  Lines lines;
  for (int frame = 0; frame < frames; ++frame) {
    const Output output = run_frame(cart, machine, {});
    CHECK(run_frame(translated, twin, {}).cycles == output.cycles);
    for (const Message& message : output.messages) {
      lines.push_back(message.text);
    }
  }
  CHECK(take_snapshot(twin) == take_snapshot(machine));
  for (const uint32_t call : machine.fault.stack) {
    for (const SourceFrame& frame : program.source_frames(call)) {
      if (frame.origin.line != 0) {
        lines.push_back(fmt::format("fault {}: {}", frame.origin.line, machine.fault.message));
        return lines;
      }
    }
  }
  return lines;
}

Lines run_source(const CompileRequest& request, int frames) {
  try {
    return run_program(compile(request).program, frames);
  } catch (const Refusal& refusal) {
    Lines lines;
    for (const Diagnostic& error : refusal.diagnostics) {
      lines.push_back(
          fmt::format("error {}: {}{}", error.line, error.message, error.hint.empty() ? "" : " | " + error.hint));
    }
    return lines;
  }
}

Lines run_source(const std::string& source, int frames) {
  return run_source(request_for({{"main.mote", source}}), frames);
}

std::string read_text(const std::string& path) {
  std::ostringstream text;
  text << std::ifstream(path, std::ios::binary).rdbuf();
  return text.str();
}

}  // namespace mote::testing
