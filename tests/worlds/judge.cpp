#include "worlds/judge.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <set>
#include <tuple>

namespace mote {
namespace {

using Deeds = uint64_t;  // a bit for each thing that has been taken, beaten or thrown

std::array<Spot, 4> neighbours(Spot spot) {
  return {{{spot.x + 1, spot.y}, {spot.x - 1, spot.y}, {spot.x, spot.y + 1}, {spot.x, spot.y - 1}}};
}

bool on_rim(Spot spot) { return (spot.x + 1) % Drawing::room_side < 2 || (spot.y + 1) % Drawing::room_side < 2; }

class Judge {
 public:
  explicit Judge(const Drawing& world) : world_(world), things_(world.find("W>PFGCMLst")) {
    for (const Spot door : world.find("D")) {
      const char below = world.at({door.x, door.y + 1});
      if (world.at({door.x, door.y - 1}) != 'D' && (below == '.' || below == '~')) {
        world_.put({door.x, door.y + 1}, 'D');
      }
    }
  }

  Verdict decide() {
    if (world_.find("@").size() != 1 || world_.find("R").empty()) {
      return Verdict::malformed;
    }
    start_ = world_.find("@")[0];
    try_every_order(0);
    return !can_win_ ? Verdict::unwinnable : can_strand_ ? Verdict::can_strand : Verdict::sound;
  }

 private:
  [[nodiscard]] int count(char kind, Deeds deeds) const {
    int total = 0;
    for (size_t i = 0; i < things_.size(); ++i) {
      total += static_cast<int>((deeds >> i & 1) != 0 && world_.at(things_[i]) == kind);
    }
    return total;
  }

  [[nodiscard]] bool has_all(char kind, Deeds deeds) const { return count(kind, ~deeds) == 0; }

  // Of two that are as near, the one in the earlier room, and then the earlier in that room.
  [[nodiscard]] bool has_nearest(char kind, Spot gate, Deeds deeds) const {
    std::vector<std::tuple<int, int, int, size_t>> ranked;
    for (size_t i = 0; i < things_.size(); ++i) {
      const auto [x, y] = things_[i];
      if (world_.at(things_[i]) == kind) {
        ranked.emplace_back((x - gate.x) * (x - gate.x) + (y - gate.y) * (y - gate.y), y / Drawing::room_side,
                            x / Drawing::room_side, i);
      }
    }
    return !ranked.empty() && (deeds >> std::get<3>(*std::min_element(ranked.begin(), ranked.end())) & 1) != 0;
  }

  [[nodiscard]] bool is_passable(Spot spot, Deeds deeds, bool escaping) const {
    switch (world_.at(spot)) {
      case 'D': return count('W', deeds) > spot.x % 4;
      case 'x': return count('W', deeds) >= 3;
      case '+': return count('>', deeds) > 0;
      case '=': return count('P', deeds) > 0;
      case '%': return count('F', deeds) > 0;
      case 'g': return escaping || has_nearest('s', spot, deeds);
      case 'T': return escaping || has_nearest('t', spot, deeds);
      case 'm': return escaping || (count('M', deeds) > 0 && has_all('M', deeds));
      case 'l': return escaping || (count('L', deeds) > 0 && has_all('L', deeds));
      case 'b':
      case 'R': return escaping;
      case 'c': return !escaping;
      default: return std::string_view("#01234*").find(world_.at(spot)) == std::string_view::npos;
    }
  }

  // Gives the world with `!` in each cell that can be flown to, and `#` elsewhere.
  [[nodiscard]] Drawing flood(std::vector<Spot> todo, const auto& is_open) const {
    Drawing reached(world_.width() / Drawing::room_side, world_.height() / Drawing::room_side);
    while (!todo.empty()) {
      const Spot spot = todo.back();
      todo.pop_back();
      if (reached.at(spot) == '#' && is_open(spot)) {
        reached.put(spot, '!');
        const auto next = neighbours(spot);
        todo.insert(todo.end(), next.begin(), next.end());
      }
    }
    return reached;
  }

  void try_every_order(Deeds deeds) {
    if (!tried_.insert(deeds).second) {
      return;
    }
    const Drawing reached = flood({start_}, [&](Spot spot) { return is_passable(spot, deeds, false); });
    if (has_all('G', deeds) && has_all('C', deeds)) {
      try_reactor(deeds, reached);
    }
    for (size_t i = 0; i < things_.size(); ++i) {
      if (reached.at(things_[i]) == '!') {
        try_every_order(deeds | Deeds{1} << i);
      }
    }
  }

  void try_reactor(Deeds deeds, const Drawing& reached) {
    const std::vector<Spot> block = world_.find("R");
    const bool can_begin = std::any_of(block.begin(), block.end(), [&](Spot cell) {
      const auto next = neighbours(cell);
      return std::any_of(next.begin(), next.end(),
                         [&](Spot spot) { return reached.at(spot) == '!' && !on_rim(spot) && world_.at(spot) != '+'; });
    });
    if (!can_begin) {
      return;
    }
    can_win_ = true;
    const Drawing arena = flood(
        block, [&](Spot spot) { return !on_rim(spot) && (world_.at(spot) == 'R' || is_passable(spot, deeds, false)); });
    const Drawing safe = flood({start_}, [&](Spot spot) { return is_passable(spot, deeds, true); });
    for (const Spot spot : arena.find("!")) {
      // Rubble spares the cell that the player is in, so what counts is whether they can leave it.
      const auto next = neighbours(spot);
      can_strand_ |= std::none_of(next.begin(), next.end(), [&](Spot beside) { return safe.at(beside) == '!'; });
    }
  }

  Drawing world_;
  std::vector<Spot> things_;
  Spot start_;
  std::set<Deeds> tried_;
  bool can_win_ = false;
  bool can_strand_ = false;
};

}  // namespace

Verdict judge(const Drawing& world) { return Judge(world).decide(); }

}  // namespace mote
