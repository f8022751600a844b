// `mote profile`: a headless run, and where its cycles went.
#include "cli/run_options.hpp"
#include "platform/terminal.hpp"
#include "tools/maps/map_check.hpp"
#include "tools/profile/profiled_run.hpp"

namespace mote {
namespace {

constexpr uint64_t default_profile_frames = 600;
constexpr uint64_t default_profile_rows = 20;

}  // namespace

ExitStatus carry_out(const ProfileCommand& command) {
  RunCommand run = command.run;
  run.headless = true;
  if (!run.until && !run.replay) {
    run.frames = run.frames.value_or(default_profile_frames);
  }
  LoadedCart loaded = load_cart(run.cart);
  refuse_map_with_errors(loaded);
  RunOptions options = run_options(run);
  OutputGuard guard = output_guard_for(run, loaded);
  if (command.flame) {
    guard.claim(*command.flame, output_kind::stacks);
  }
  catch_stop_signals();

  ProfiledRun profiled(loaded);
  options.before_frame = [&](const Machine& machine, const Input& input) { profiled.add_frame(machine, input); };
  Run session(std::move(loaded), std::move(options));
  while (!session.over() && !session.fault()) {
    session.step();
  }
  const Profile profile = profiled.profile();
  print_text(profiled.report(profile, command.rows.value_or(default_profile_rows)));
  if (command.flame) {
    guard.write(*command.flame, as_bytes(folded_stacks(profile)), output_kind::stacks);
  }
  return judge_run(run, session.totals()) ? ExitStatus::done : ExitStatus::failed;
}

}  // namespace mote
