// One run of the console, from power-on to its end. A driver, with a window or without, only has to call `step` once a
// frame until the run is over.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/diagnostic.hpp"
#include "core/machine.hpp"
#include "formats/stored/replay.hpp"
#include "player/storage/save_store.hpp"
#include "player/time/history.hpp"
#include "player/time/opened_state.hpp"
#include "player/time/recorder.hpp"
#include "tools/loading/engine_choice.hpp"
#include "tools/loading/loaded_cart.hpp"

namespace mote {

struct SessionOptions {
  uint64_t seed = 0;                            // a replay's own seed and starting save come first
  std::optional<Replay> replay;                 // gives the input until it runs out
  ParameterValues parameters;                   // over a replay's of the same name; with any, saves stay in memory
  std::optional<StateFile> state;               // to start from; it comes before a replay's
  EngineChoice engine = EngineChoice::fastest;  // for a cart that comes out of a state
  bool end_with_replay = false;
  bool autoplay = false;  // the cart's bot holds the buttons when no replay does
  bool record = false;
  bool time_travel = false;        // keeps a history to rewind through, and a recording for the sake of faults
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

  // Goes back as far as the history allows, out of a fault too, and gives the sound of the frame that it comes to. A
  // replay that is still playing goes back with it. What the cart has committed stays.
  Samples rewind(uint64_t frames);
  [[nodiscard]] bool can_rewind() const;

  [[nodiscard]] SavedState save_state() const;
  // Drops the rest of a replay, and leaves what the cart has committed. After a Refusal nothing has changed.
  void load_state(const StateFile& file);

  // Whether the cart has quit or the run has come to the end that its options set. A fault does not end it.
  [[nodiscard]] bool over() const;

  // Whether a replay or the bot gives the next frame's input.
  [[nodiscard]] bool plays_itself() const { return !cursor_.at_end() || twin_; }

  // While the cart is stopped by a fault, the report: place, cause, quoted line and call stack, in lines of text.
  [[nodiscard]] const std::optional<std::string>& fault() const { return fault_; }

  // Short messages for the player that have come since the last call, such as that progress could not be saved.
  std::vector<std::string> take_notices();
  // Tells at once of any trouble that the save store has had.
  void collect_save_notices();

  [[nodiscard]] const VerifiedCart& cart() const { return loaded_.cart; }
  [[nodiscard]] const Machine& machine() const { return machine_; }
  [[nodiscard]] const Totals& totals() const { return totals_; }
  [[nodiscard]] const LoadedCart& loaded() const { return loaded_; }
  // Null without time travel.
  [[nodiscard]] const History* history() const { return history_ ? &*history_ : nullptr; }
  // It leads to the machine as it is now, unless it ended with a change of cart.
  [[nodiscard]] const Replay& recording() const;
  // Null unless the cart has a fault that a replay can repeat.
  [[nodiscard]] const Replay* replay_of_fault() const;

 private:
  void require_bot(const LoadedCart& cart) const;
  void load_save();
  void remark_on_replay(const Replay& replay);
  void power_up();
  void take_up_machine();
  void begin_run();
  void power_cycle();
  void follow_replay_restarts();
  Input choose_input(const Input& live);
  [[nodiscard]] bool bot_has_quit() const;
  void account_for_frame();
  void stop_if_faulted(const Machine& machine);
  void give_notice(const Diagnostic& notice);

  void enter_state(const StateFile& file);
  [[nodiscard]] LoadedCart other_version(const std::string& file, VerifiedCart cart) const;
  void return_to_own_cart();
  [[nodiscard]] bool records() const { return options_.record || options_.time_travel; }
  [[nodiscard]] Replay replay_from_power_on() const;
  [[nodiscard]] Replay replay_from_here() const;
  // These four keep the history and the recording in step. `replay` leads to the machine as it is now.
  void begin_timeline(Replay replay);
  void add_jump(Replay replay);
  void add_restart();
  void add_frame(const Input& input);

  LoadedCart loaded_;
  std::optional<LoadedCart> own_cart_;  // while `loaded_` is another version, out of a state
  SessionOptions options_;
  ReplayCursor cursor_;
  SaveData save_;  // what the next power-on starts with
  Machine machine_;
  std::optional<Machine> twin_;   // where the bot runs, so that its plans never touch the played machine
  Machine before_frame_;          // while watched, as it was before its last frame
  Reload reload_ = Reload::none;  // for the next frame to tell the cart of
  Output output_;
  std::optional<History> history_;
  std::optional<Recorder> recorder_;
  std::optional<Replay> ended_recording_;
  bool save_in_doubt_ = false;  // whether `save_` may differ from what the recorded frames commit
  Totals totals_;
  std::optional<std::string> fault_;
  std::vector<std::string> notices_;
};

}  // namespace mote
