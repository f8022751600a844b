#include "lang/script.hpp"

#include <doctest/doctest.h>
#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <sstream>

#include "core/machine.hpp"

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
  Machine machine = power_on(cart, 0);
  Lines lines;
  for (int frame = 0; frame < frames; ++frame) {
    for (const Message& message : run_frame(cart, machine, {}).messages) {
      lines.push_back(message.text);
    }
  }
  if (machine.status == Machine::Status::faulted) {
    const auto& stack = machine.fault.stack;
    const auto own =
        std::find_if(stack.begin(), stack.end(), [&](uint32_t call) { return program.origins[call].line != 0; });
    lines.push_back(fmt::format("fault {}: {}", program.origins[*own].line, machine.fault.message));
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
