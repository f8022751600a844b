// A world of Corefall's as text, a character for each cell.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

namespace mote {

struct Spot {
  int x = 0;
  int y = 0;

  bool operator==(const Spot&) const = default;
};

class Drawing {
 public:
  static constexpr int room_side = 16;

  // Solid rock.
  Drawing(int columns, int rows) : rows_(rows * room_side, std::string(size_t{room_side} * columns, '#')) {}

  [[nodiscard]] int width() const { return static_cast<int>(rows_[0].size()); }
  [[nodiscard]] int height() const { return static_cast<int>(rows_.size()); }
  [[nodiscard]] bool contains(Spot spot) const {
    return spot.x >= 0 && spot.y >= 0 && spot.x < width() && spot.y < height();
  }
  // Outside is wall.
  [[nodiscard]] char at(Spot spot) const { return contains(spot) ? rows_[spot.y][spot.x] : '#'; }

  Drawing& fill(Spot corner, int width, int height, char cell) {
    for (int y = corner.y; y < corner.y + height; ++y) {
      std::fill_n(rows_.at(y).begin() + corner.x, width, cell);
    }
    return *this;
  }
  Drawing& put(Spot spot, char cell) { return fill(spot, 1, 1, cell); }
  // Left to right.
  Drawing& write(Spot spot, std::string_view cells) {
    rows_.at(spot.y).replace(spot.x, cells.size(), cells);
    return *this;
  }
  // All of a room but its rim.
  Drawing& hollow(int column, int row) {
    return fill({column * room_side + 1, row * room_side + 1}, room_side - 2, room_side - 2, '.');
  }

  // Row by row.
  [[nodiscard]] std::vector<Spot> find(std::string_view cells) const {
    std::vector<Spot> found;
    for (int y = 0; y < height(); ++y) {
      for (int x = 0; x < width(); ++x) {
        if (cells.find(at({x, y})) != std::string_view::npos) {
          found.push_back({x, y});
        }
      }
    }
    return found;
  }

  [[nodiscard]] std::string text() const {
    std::string text;
    for (const std::string& row : rows_) {
      text += row + "\n";
    }
    return text;
  }

 private:
  std::vector<std::string> rows_;
};

}  // namespace mote
