#include "worlds/random_world.hpp"

#include <random>

namespace mote {
namespace {

constexpr int most_keys = 9;  // the judge's time doubles with each

// Rooms join the world one by one, each through a passage. An obstacle in it mostly has its key in an earlier room.
class WorldPainter {
 public:
  explicit WorldPainter(uint32_t seed) : random_(seed), columns_(1 + below(4)), rows_(1 + below(3)) {}

  Drawing paint() {
    add_room({below(columns_), below(rows_)});
    for (int tries = 0; tries < 40; ++tries) {
      const Spot from = any_room();
      const Spot to = beside(from);
      if (to.x >= 0 && to.y >= 0 && to.x < columns_ && to.y < rows_ && (!has_room(to) || one_in(10))) {
        join(from, to);
      }
    }
    place_reactor();
    for (int starts = one_in(25) ? 2 * below(2) : 1; starts > 0; --starts) {
      scatter('@', rooms_[0]);
    }
    for (const auto& [key, room] : keys_) {
      scatter(key, room);
    }
    for (int goals = below(3); goals > 0; --goals) {
      const char goal = pick("GGC");
      scatter(goal, any_room());
    }
    for (const Spot room : rooms_) {
      furnish(room);
    }
    return world_;
  }

 private:
  int below(size_t limit) { return static_cast<int>(random_() % limit); }
  bool one_in(int count) { return below(count) == 0; }
  char pick(std::string_view cells) { return cells[below(cells.size())]; }
  Spot any_room() { return rooms_[below(rooms_.size())]; }
  [[nodiscard]] bool has_room(Spot room) const { return std::find(rooms_.begin(), rooms_.end(), room) != rooms_.end(); }
  static Spot cell_of(Spot room, int x, int y) {
    return {room.x * Drawing::room_side + x, room.y * Drawing::room_side + y};
  }

  Spot beside(Spot room) {
    const int step = 2 * below(2) - 1;
    return one_in(2) ? Spot{room.x + step, room.y} : Spot{room.x, room.y + step};
  }

  // A box of any size around the middle, with blocks in it. Passages reach the middle.
  void add_room(Spot room) {
    rooms_.push_back(room);
    const bool is_small = one_in(4);
    const int left = 1 + below(is_small ? 6 : 2);
    const int top = 1 + below(is_small ? 6 : 2);
    const int right = 15 - below(is_small ? 6 : 2);
    const int bottom = 15 - below(is_small ? 6 : 2);
    world_.fill(cell_of(room, left, top), right - left, bottom - top, '.');
    for (int blocks = below(7); blocks > 0; --blocks) {
      const Spot corner{1 + below(12), 1 + below(12)};
      const Spot size{1 + below(3), 1 + below(3)};
      world_.fill(cell_of(room, corner.x, corner.y), size.x, size.y, pick("######x?=%+c"));
    }
  }

  void join(Spot from, Spot to) {
    const char obstacle = pick("....?ccbDDDDx+=%ggTml");
    add_key(obstacle);
    if (!has_room(to)) {
      add_room(to);
    }
    const Spot first{std::min(from.x, to.x), std::min(from.y, to.y)};
    const int width = 1 + below(3);
    const int offset = 8 - below(width + 1);
    const int level = one_in(4) ? below(4) : std::clamp(weapons_ - 1, 0, 3);
    if (from.y == to.y) {
      world_.fill(cell_of(first, 7, offset), Drawing::room_side + 2, width, '.');
      world_.fill(cell_of(first, obstacle == 'D' && level < 2 ? Drawing::room_side + level : 12 + level, offset), 1,
                  width, obstacle);
    } else {
      world_.fill(cell_of(first, offset, 7), width, Drawing::room_side + 2, '.');
      world_.fill(cell_of(first, offset, Drawing::room_side - 1), width, 1, obstacle);
    }
  }

  void add_key(char obstacle) {
    const size_t kind = std::string_view("Dx+=%gTml").find(obstacle);
    if (kind == std::string_view::npos || one_in(10)) {
      return;
    }
    const char key = "WW>PFstML"[kind];
    for (int count = obstacle == 'x' ? 3 - weapons_ : 1; count > 0 && keys_.size() < most_keys; --count) {
      keys_.emplace_back(key, one_in(8) ? Spot{below(columns_), below(rows_)} : any_room());
      weapons_ += static_cast<int>(key == 'W');
    }
  }

  void place_reactor() {
    if (!one_in(30)) {
      const Spot room = one_in(2) ? rooms_.back() : any_room();
      const Spot corner = one_in(3) ? Spot{below(15), below(15)} : Spot{5 + below(5), 5 + below(5)};
      world_.fill(cell_of(room, corner.x, corner.y), 2, 2, 'R');
    }
  }

  // On an empty cell off the rim; in a room that has none, in its rock.
  void scatter(char cell, Spot room) {
    Spot spot;
    for (int tries = 0; tries < 50 && (tries == 0 || world_.at(spot) != '.'); ++tries) {
      const Spot within{1 + below(14), 1 + below(14)};
      spot = cell_of(room, within.x, within.y);
    }
    if (world_.at(spot) == '.' || world_.at(spot) == '#') {
      world_.put(spot, cell);
    }
  }

  void furnish(Spot room) {
    for (int things = below(5); things > 0; --things) {
      scatter(pick("eeeeu/a-|onN^V!,~SSHHAE"), room);
    }
    if (one_in(2) && world_.at(cell_of(room, 0, 0)) == '#') {
      world_.put(cell_of(room, 0, 0), pick("01234*"));
    }
  }

  std::mt19937 random_;
  int columns_;
  int rows_;
  Drawing world_{columns_, rows_};
  std::vector<Spot> rooms_;
  std::vector<std::pair<char, Spot>> keys_;
  int weapons_ = 0;
};

}  // namespace

Drawing random_world(uint32_t seed) { return WorldPainter(seed).paint(); }

}  // namespace mote
