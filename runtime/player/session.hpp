// One cart being played, from power-on to its end: its machine, its progress and its timeline, which move together.
// Every front end plays through one. tools/run/run.hpp adds what authors need, by way of the virtual functions.
#pragma once

#include <functional>
#include <memory>

#include "player/playable_cart.hpp"
#include "player/storage/progress.hpp"
#include "player/time/opened_state.hpp"
#include "player/time/timeline.hpp"

namespace mote {

// Any of these may be left out.
struct SessionListener {
  // Frames are counted from 0, and on through restarts.
  std::function<void(uint64_t frame, const Output& output)> on_frame;
  std::function<void(const std::string& line)> on_print;  // without control characters
  std::function<void(const std::string& report)> on_fault;
  std::function<void(const Diagnostic& notice)> on_notice;
};

class Session {
 public:
  using CartPointer = std::shared_ptr<const PlayableCart>;

  // `saves` must outlive the session. Without them, progress stays in memory.
  Session(CartPointer cart, Timeline::Options options, SaveStore* saves, SessionListener listener);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  virtual ~Session() = default;

  // Runs one frame. While the run is over or the cart has faulted, nothing happens and the frame is silent. The result
  // is valid until the next call.
  const Output& step(const Input& live = {});
  // Powers the cart on again with all that it has committed, which clears a fault.
  void restart();
  // For the next restart. A session that records must keep its seed.
  void reseed(uint64_t seed) { timeline_.reseed(seed); }
  // Sets the save aside, and restarts with this one.
  void restart_with(const SaveData& save);
  // Starts another cart with its own saves.
  void start(CartPointer cart, Timeline::Options options, SaveStore* saves);

  // Goes back as far as the history allows, out of a fault too, and gives the sound of the frame that it comes to.
  Samples rewind(uint64_t frames);
  [[nodiscard]] SavedState save_state() const;
  // After a Refusal nothing has changed.
  void load_state(const StateFile& file);
  // For a front end that keeps states itself. The machine must be one of this cart's.
  void load_machine(Machine machine);

  // Whether the cart has quit. A fault does not end the session.
  [[nodiscard]] virtual bool over() const { return machine_.status == Machine::Status::quit; }
  // Whether something other than the player gives the next frame's input.
  [[nodiscard]] virtual bool plays_itself() const { return false; }
  // While the cart is stopped by a fault, the report: place, cause, quoted line and call stack, in lines of text.
  [[nodiscard]] const std::optional<std::string>& fault() const { return fault_; }
  // The last line that the cart has printed.
  [[nodiscard]] const std::string& last_printed() const { return last_printed_; }
  // Short messages for the player that have come since the last call, such as that progress could not be saved.
  std::vector<std::string> take_notices();
  // Tells at once of any trouble that the save store has had.
  void collect_save_notices();

  // The one that runs, which is another version of the session's own after a state of that version was loaded.
  [[nodiscard]] const PlayableCart& playing() const { return *playing_; }
  [[nodiscard]] const VerifiedCart& cart() const { return playing_->cart; }
  [[nodiscard]] const Machine& machine() const { return machine_; }
  [[nodiscard]] const Timeline& timeline() const { return timeline_; }
  Progress& progress() { return progress_; }
  // Null unless the cart has a fault that a replay can repeat.
  [[nodiscard]] const Replay* replay_of_fault() const;

 protected:
  // Nothing, to play no frame after all.
  virtual std::optional<Input> choose_input(const Input& live) { return live; }
  virtual void after_frame(const Output& /*output*/, Reload /*reload*/) {}
  // The machine has been replaced by one that no frame led to.
  virtual void after_jump() {}
  // The player has gone back so many steps, or, without them, has restarted or loaded a state.
  virtual void after_detour(std::optional<uint64_t> /*steps_back*/) {}
  // Readies a cart that has come out of a state, or throws a Refusal.
  virtual void admit(const std::string& /*state_file*/, PlayableCart& /*cart*/) const {}

  // Begins the timeline again, at power-on with that save or at that state.
  void begin_with(const SaveData& save);
  void begin_at(const StateFile& file);
  // A restart that is not the player's. It may bring a save of its own.
  void power_cycle(const SaveData* save);
  // Goes on with a new build of the cart: from a machine that was carried over to it, or else from power-on.
  void change_build(CartPointer cart, std::optional<Machine> carried, Reload reload);
  void stop_if_faulted(const Machine& machine);
  void give_notice(const Diagnostic& notice);
  [[nodiscard]] Reload pending_reload() const { return reload_; }

 private:
  void enter_state(const StateFile& file, bool begins_timeline);
  void leave_line_of_play(AsideReason reason);
  void power_up();
  void begin_at_power_on();
  void take_up_machine();

  CartPointer own_;
  CartPointer playing_;
  SessionListener listener_;
  Progress progress_{nullptr};
  Timeline timeline_{{}};
  Machine machine_;
  Reload reload_ = Reload::none;  // for the next frame to tell the cart of
  Output output_;
  uint64_t frames_played_ = 0;
  std::string last_printed_;
  std::optional<std::string> fault_;
  std::vector<std::string> notices_;
};

}  // namespace mote
