#include "core/machine.hpp"

#include <algorithm>
#include <numeric>

#include "core/engine.hpp"
#include "core/frame.hpp"

namespace mote {
namespace {

void run_hook(Context& context, std::optional<uint32_t> function) {
  if (function && !context.stopped()) {
    context.cart.engine().execute(context, *function);
  }
}

}  // namespace

Machine power_on(const VerifiedCart& cart, uint64_t seed, const SaveData& save) {
  const Program& program = cart->program;
  Machine machine{.ram = Bytes(program.ram_size), .map = cart->map, .random_state = seed};
  std::copy(program.data.begin(), program.data.end(), machine.ram.begin() + data_address);
  machine.video().banks.fill(cart->palettes[0]);
  for (Remap& remap : machine.video().remaps) {
    std::iota(remap.begin(), remap.end(), 0);
  }
  restore_save(program, save, machine.ram);
  return machine;
}

void play_frame(Context& context, const Input& input) {
  Machine& machine = context.machine;
  const VerifiedCart::Hooks& hooks = context.cart.hooks();
  machine.previous_input = machine.input;
  machine.input = input;
  for (const auto& function : {hooks.update, hooks.tasks, hooks.draw}) {
    run_hook(context, function);
  }
  render_frame(machine.beeper, context.cart->sounds, context.output.samples);
  ++machine.frame;
}

Output run_frame(const VerifiedCart& cart, Machine& machine, const Input& input, Reload reload) {
  Output output;
  Context context{cart, machine, output, cart->program.stack_address};
  if (context.stopped()) {
    return output;
  }
  if (machine.frame == 0) {
    run_hook(context, cart.hooks().init);
  } else if (reload != Reload::none) {
    context.map_changed = reload == Reload::changed_map;
    run_hook(context, cart.hooks().reloaded);
  }
  play_frame(context, input);
  return output;
}

uint16_t run_autoplay(const VerifiedCart& cart, Machine& machine) {
  // Before the first frame `init` has not run, so there is nothing to plan from.
  if (machine.frame == 0 || machine.status != Machine::Status::running) {
    return 0;
  }
  Output discarded;
  Context context{cart, machine, discarded, cart->program.stack_address};
  const uint64_t random_state = machine.random_state;
  const int32_t buttons = cart.engine().execute(context, *cart.hooks().autoplay);
  machine.random_state = random_state;
  return static_cast<uint16_t>(buttons & all_buttons);
}

Output run_test(const VerifiedCart& cart, Machine& machine, uint32_t function, const ScreenJudge& judge) {
  Output output;
  Context context{cart, machine, output, cart->program.stack_address};
  run_hook(context, cart.hooks().init);
  TestRun test{judge};
  context.test = &test;
  run_hook(context, function);
  return output;
}

std::vector<ParameterOffer> run_configure(const VerifiedCart& cart, Machine& machine, const ParameterValues& values) {
  ParameterExchange exchange{values};
  if (!values.empty()) {
    Output discarded;
    Context context{cart, machine, discarded, cart->program.stack_address};
    context.parameters = &exchange;
    run_hook(context, cart.hooks().configure);
  }
  return std::move(exchange.offers);
}

Output run_check_map(const VerifiedCart& cart, Machine& machine, MapReport& report) {
  Output output;
  Context context{cart, machine, output, cart->program.stack_address};
  report = {.cell_stages = std::vector(machine.map.cells.size(), MapReport::unreached)};
  context.map_report = &report;
  run_hook(context, cart.hooks().check_map);
  return output;
}

void run_draw_map_screen(const VerifiedCart& cart, Machine& machine, int32_t column, int32_t row) {
  Output discarded;
  Context context{cart, machine, discarded, cart->program.stack_address};
  if (machine.frame == 0) {
    run_hook(context, cart.hooks().init);
  }
  context.map_screen = {column, row};
  run_hook(context, cart.hooks().draw_map_screen);
  ++machine.frame;
}

}  // namespace mote
