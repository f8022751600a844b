// A replay: all that a run took from outside.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "core/cart.hpp"
#include "core/input.hpp"
#include "core/parameter.hpp"
#include "core/save_data.hpp"
#include "formats/stored/state_file.hpp"

namespace mote {

struct Replay {
  // The same input for some frames. A stretch of no frames is a restart.
  struct Stretch {
    uint64_t frames = 0;
    Input input;

    bool operator==(const Stretch&) const = default;
    [[nodiscard]] bool is_restart() const { return frames == 0; }
  };

  std::optional<uint64_t> cart_hash;
  std::optional<uint64_t> map_hash;
  std::optional<uint64_t> seed;
  std::optional<SaveData> save;
  std::vector<Stretch> stretches;
  ParameterValues parameters;
  std::optional<SavedState> state;           // where it starts, in place of power-on
  std::map<size_t, SaveData> restart_saves;  // by stretch, for the restarts that bring a save of their own

  bool operator==(const Replay&) const = default;
  void add_frame(const Input& input);
  void add_restart(const std::optional<SaveData>& own_save = std::nullopt);
  // A step is a frame or a restart. There must be so many.
  void drop_last(uint64_t steps);
};

// Reads a replay's stretches a frame at a time.
class ReplayCursor {
 public:
  ReplayCursor() = default;
  explicit ReplayCursor(Replay replay)
      : stretches_(std::move(replay.stretches)), restart_saves_(std::move(replay.restart_saves)) {}

  [[nodiscard]] bool at_end() const { return index_ == stretches_.size(); }
  // Passes a restart if one comes next.
  bool take_restart();
  // Of the restart that has just been passed; null when it brings none.
  [[nodiscard]] const SaveData* restart_save() const;
  // A frame must come next.
  Input take_frame();
  // Over frames and restarts that have been taken.
  void go_back(uint64_t steps);

 private:
  std::vector<Replay::Stretch> stretches_;
  std::map<size_t, SaveData> restart_saves_;
  size_t index_ = 0;
  uint64_t frames_taken_ = 0;  // of the stretch at `index_`
};

// What a replay's header holds of a cart. The first leaves out the map, names, and where in the source code lies.
uint64_t replay_cart_hash(const Cart& cart);
uint64_t replay_map_hash(const Cart& cart);

}  // namespace mote
