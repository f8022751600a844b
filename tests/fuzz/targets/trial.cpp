#include "fuzz/targets/trial.hpp"

#include "core/engine.hpp"
#include "core/frame.hpp"
#include "core/scanout.hpp"
#include "core/snapshot.hpp"
#include "formats/refusal.hpp"
#include "fuzz/targets/samples.hpp"
#include "jit/jit.hpp"
#include "lang/assembly.hpp"
#include "player/fault_report.hpp"
#include "support/has_jit.hpp"

namespace mote::fuzzing {
namespace {

// Each step starts this far short of being stuck.
constexpr int64_t step_cycles = 30'000;

struct Play {
  Machine machine;
  Output output;
  std::vector<int64_t> cycles;  // of each step
};

Play play(const VerifiedCart& cart, const Machine& start) {
  Play play{start};
  const auto next_step = [&] {
    play.cycles.push_back(std::exchange(play.output.cycles, cycle_limit - step_cycles));
    return Context{cart, play.machine, play.output, cart->program.stack_address};
  };
  const auto call = [&](Context context, std::optional<uint32_t> hook) {
    if (hook && !context.stopped()) {
      cart.engine().execute(context, *hook);
    }
  };

  const ParameterValues parameters{{"level", 2}};
  ParameterExchange exchange{parameters};
  Context configuring = next_step();
  configuring.parameters = &exchange;
  call(configuring, cart.hooks().configure);

  MapReport report{.cell_stages = std::vector(start.map.cells.size(), MapReport::unreached)};
  Context checking = next_step();
  checking.map_report = &report;
  call(checking, cart.hooks().check_map);

  call(next_step(), cart.hooks().init);
  for (const Input& input : {Input{}, Input{all_buttons, 70, -3, 1, 'x'}}) {
    Context frame = next_step();
    play_frame(frame, input);
  }
  call(next_step(), cart.hooks().draw_map_screen);
  next_step();
  return play;
}

}  // namespace

VerifiedCart verified_or_refused(Cart cart) {
  auto verdict = VerifiedCart::verify(std::move(cart));
  if (const Flaw* flaw = std::get_if<Flaw>(&verdict)) {
    refuse_file("cart", flaw->message);
  }
  return std::get<VerifiedCart>(std::move(verdict));
}

void play_on_both_engines(const VerifiedCart& cart, const Machine& start) {
  const Play interpreted = play(cart, start);
  const Bytes snapshot = take_snapshot(interpreted.machine);
  if (has_jit) {
    auto jit = make_jit(cart);
    require(jit != nullptr, "the JIT translates every cart that the verifier takes");
    VerifiedCart other = cart;
    other.use_engine(std::move(jit));
    const Play translated = play(other, start);
    require(translated.machine.fault == interpreted.machine.fault, "the engines give the same fault");
    require(translated.cycles == interpreted.cycles, "the engines count the same cycles");
    require(take_snapshot(translated.machine) == snapshot, "the engines leave the same state");
    require(translated.output.messages == interpreted.output.messages &&
                translated.output.commit == interpreted.output.commit,
            "the engines give the same output");
  }
  require(restore_snapshot(cart, snapshot).has_value(), "any state that a cart reaches can be restored");
  require(!interpreted.output.commit || well_formed(*interpreted.output.commit), "a commit is well formed");
  scan_out(*cart, interpreted.machine);
  if (interpreted.machine.status == Machine::Status::faulted) {
    require_printable(report_fault({.cart = cart, .name = "cart"}, interpreted.machine.fault));
  }
}

void try_built_program(const Program& program) {
  without_refusal([&] {
    Cart cart = sample_assets().cart;
    cart.program = program;
    const VerifiedCart verified = verified_or_refused(std::move(cart));
    require(assemble("listing", disassemble(program)) == program, "a disassembly assembles to the same program");
    play_on_both_engines(verified, power_on(verified, 1));
  });
}

void require_printable(std::string_view text) {
  const auto steers = [](uint8_t byte) { return (byte < ' ' && byte != '\n' && byte != '\t') || byte == 0x7F; };
  require(std::none_of(text.begin(), text.end(), steers), "a message has no control characters");
}

}  // namespace mote::fuzzing
