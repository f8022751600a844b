// How a machine came to be as it is: the history to rewind through, and the recording that leads to it. It keeps the
// two in step. Each call takes the machine as that step has left it.
#pragma once

#include <optional>

#include "player/time/history.hpp"
#include "player/time/recorder.hpp"

namespace mote {

class Timeline {
 public:
  struct Options {
    uint64_t seed = 0;
    ParameterValues parameters;
    bool record = false;       // keeps the whole recording
    bool time_travel = false;  // keeps a history, and enough of a recording to repeat a fault
  };

  struct Rewound {
    uint64_t steps = 0;
    Samples sound{};  // of the frame that it has come to
  };

  explicit Timeline(Options options) : options_(std::move(options)) {}

  // These two forget all that came before.
  void begin_at_power_on(const Cart& cart, const Machine& machine, const SaveData& save);
  // `replay` leads to the machine. Without one, the recording starts from a state.
  void begin_at(const Cart& cart, const Machine& machine, std::optional<Replay> replay = std::nullopt);

  void add_frame(const Cart& cart, const Machine& machine, const Output& output);
  void add_restart(const Cart& cart, const Machine& machine, const SaveData& save);
  void add_load(const Cart& cart, const Machine& machine, std::optional<Replay> replay);
  // The save has come from elsewhere than the recorded frames, so each later restart records it.
  void doubt_save() { save_in_doubt_ = true; }

  void reseed(uint64_t seed) { options_.seed = seed; }

  // It leaves out the oldest moment, which may be the blank one before the first frame.
  [[nodiscard]] bool can_rewind() const { return history_ && history_->newest() > history_->oldest() + 1; }
  // Goes back as far as it can, to a machine that is running. It must be able to.
  Rewound rewind(const VerifiedCart& cart, uint64_t frames, Machine& machine);

  // The seed is that of the run that the machine belongs to.
  [[nodiscard]] const Options& options() const { return options_; }
  // Each is null unless the options ask for it.
  [[nodiscard]] const History* history() const { return history_ ? &*history_ : nullptr; }
  [[nodiscard]] const Replay* recording() const { return recorder_ ? &recorder_->replay() : nullptr; }
  // The recording as a save state holds it; empty if it is long, or starts from a state itself.
  [[nodiscard]] std::string recording_for_state() const;

 private:
  [[nodiscard]] bool records() const { return options_.record || options_.time_travel; }
  [[nodiscard]] Replay replay_from_power_on(const Cart& cart, const SaveData& save) const;
  [[nodiscard]] Replay replay_from_state(const Cart& cart, const Machine& machine) const;
  Replay adopt(const Cart& cart, const Machine& machine, std::optional<Replay> replay);
  void begin(const Machine& machine, Replay replay);

  Options options_;
  std::optional<History> history_;
  std::optional<Recorder> recorder_;
  bool save_in_doubt_ = false;
};

}  // namespace mote
