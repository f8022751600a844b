// One run of the console, from power-on to its end. A driver, with a window or without, only has to call `step` once a
// frame until the run is over.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/diagnostic.hpp"
#include "core/machine.hpp"
#include "studio/loaded_cart.hpp"
#include "studio/replay.hpp"
#include "studio/save_store.hpp"

namespace mote {

struct SessionOptions {
  uint64_t seed = 0;             // a replay's own seed and starting save come first
  std::optional<Replay> replay;  // gives the input until it runs out
  SettingValues settings;        // over a replay's of the same name; with any, saves stay in memory
  bool end_with_replay = false;
  bool autoplay = false;  // the cart's bot holds the buttons when no replay does
  bool record = false;
  bool watched = false;            // lets a reload take up a cart that has faulted, at the cost of a copy in each frame
  std::optional<uint64_t> frames;  // ends the run after so many
  std::optional<std::string> until;   // ends the run with the frame that has this event
  std::function<bool()> interrupted;  // ends the run when it gives true
  SaveStore* saves = nullptr;         // must outlive the session; without one, saves stay in memory

  // Told of each frame that is about to be played, so that a tool can run it again.
  std::function<void(const Machine& machine, const Input& input)> before_frame;
  // Told of each frame with its number, from 0 and counted through restarts; of each fault; and of each notice.
  std::function<void(uint64_t frame, const Output& output)> on_frame;
  std::function<void(const std::string& report)> on_fault;
  std::function<void(const Diagnostic& notice)> on_notice;
};

class Session {
 public:
  struct Totals {
    uint64_t frames = 0;
    uint64_t frames_over_budget = 0;
    uint64_t worst_frame = 0;  // of those over the budget
    int64_t worst_cycles = 0;
    bool faulted = false;  // at any time, even if a restart followed
    bool reached_event = false;
  };

  // Throws a Refusal if the cart cannot run with these options.
  Session(LoadedCart cart, SessionOptions options);

  // Runs one frame. `live` counts only when no replay or bot gives the input. While the run is over or the cart has
  // faulted, nothing happens and the frame is silent. The result is valid until the next call.
  const Output& step(const Input& live = {});

  // Powers the cart on again with all that it has committed. This clears a fault, and drops the rest of a replay.
  void restart();

  // Goes on with a new build of the cart: after a fault, from the frame before it. Gives notes on what could not go on
  // as it was. Throws a Refusal, with nothing changed, if the build cannot run with the session's options.
  std::vector<Diagnostic> reload(LoadedCart cart);

  // Starts another cart with its own saves, for the player to play by hand. A recording ends here.
  void switch_cart(LoadedCart cart, SaveStore* saves);

  // Whether the cart has quit or the run has come to the end that its options set. A fault does not end it.
  [[nodiscard]] bool over() const;

  // While the cart is stopped by a fault, the report: place, cause, quoted line and call stack, in lines of text.
  [[nodiscard]] const std::optional<std::string>& fault() const { return fault_; }

  // Short messages for the player that have come since the last call, such as that progress could not be saved.
  std::vector<std::string> take_notices();
  // Tells at once of any trouble that the save store has had.
  void collect_save_notices();

  [[nodiscard]] const VerifiedCart& cart() const { return loaded_.cart; }
  [[nodiscard]] const Machine& machine() const { return machine_; }
  [[nodiscard]] const Totals& totals() const { return totals_; }
  [[nodiscard]] const Replay& recording() const { return recording_; }

 private:
  void require_bot(const LoadedCart& cart) const;
  void load_save();
  void begin_recording();
  void remark_on_replay(const Replay& replay);
  void power_up();
  void power_cycle();
  void follow_replay_restarts();
  Input choose_input(const Input& live);
  [[nodiscard]] bool bot_has_quit() const;
  void account_for_frame();
  void stop_if_faulted(const Machine& machine);
  void give_notice(const Diagnostic& notice);

  LoadedCart loaded_;
  SessionOptions options_;
  ReplayCursor cursor_;
  SaveData save_;  // what the next power-on starts with
  Machine machine_;
  std::optional<Machine> twin_;   // where the bot runs, so that its plans never touch the played machine
  Machine before_frame_;          // while watched, as it was before its last frame
  Reload reload_ = Reload::none;  // for the next frame to tell the cart of
  bool recorded_reload_ = false;  // so the recording no longer fits the cart
  Output output_;
  Replay recording_;
  Totals totals_;
  std::optional<std::string> fault_;
  std::vector<std::string> notices_;
};

}  // namespace mote
