// `mote test`: a cart's `test` blocks, each on a fresh machine.
#include <fmt/format.h>

#include "cli/commands.hpp"
#include "cli/reference_pictures.hpp"
#include "formats/refusal.hpp"
#include "platform/terminal.hpp"
#include "player/fault_report.hpp"

namespace mote {
namespace {

// A report looks through the source for its line, so reporting every test of a large cart would take quadratic time.
constexpr int max_reported_failures = 200;

void report_failure(const LoadedCart& loaded, const TestBlock& test, const Machine& machine) {
  if (machine.status == Machine::Status::faulted) {
    return tell_rendered(report_fault(loaded, machine.fault));
  }
  // Whatever the test would have asserted after that point was never checked.
  const Program& program = loaded.cart->program;
  tell(diagnose_instruction(program, loaded.sources, program.functions[test.function].start, loaded.name,
                            "the cart quit before this test had ended"));
}

bool passes(const LoadedCart& loaded, const TestBlock& test, ReferencePictures& pictures, bool reports) {
  Machine machine = power_on(loaded.cart, 0);
  const auto judge = [&](const Machine& shown, std::string_view picture) { return pictures.judge(shown, picture); };
  for (const Message& message : run_test(loaded.cart, machine, test.function, judge).messages) {
    if (message.kind == Message::Kind::print) {
      print_line(message.text);
    }
  }
  const bool passed = machine.status == Machine::Status::running;
  print_line((passed ? "ok      " : "FAILED  ") + test.name);
  if (!passed && reports) {
    report_failure(loaded, test, machine);
  }
  for (const Diagnostic& remark : pictures.take_remarks()) {
    tell(remark);
  }
  flush_output();
  return passed;
}

}  // namespace

ExitStatus carry_out(const TestCommand& command) {
  const LoadedCart loaded = load_cart(command.cart, Purpose::test);
  tell_all(loaded.warnings);
  ReferencePictures pictures(loaded, locate_cart(command.cart.cart).folder, command.accept);
  int passed = 0;
  int failed = 0;
  for (const TestBlock& test : loaded.tests) {
    if (test.name.find(command.filter) != std::string::npos) {
      ++(passes(loaded, test, pictures, failed < max_reported_failures) ? passed : failed);
    }
  }
  if (passed + failed == 0 && !command.filter.empty()) {
    refuse_file(loaded.name, "no test has `" + command.filter + "` in its name");
  }
  if (failed > max_reported_failures) {
    tell(as_note(
        fmt::format("only the first {} failures are explained; name a test to see its cause", max_reported_failures)));
  }
  print_line(fmt::format("{} passed, {} failed", passed, failed));
  return failed == 0 ? ExitStatus::done : ExitStatus::failed;
}

}  // namespace mote
