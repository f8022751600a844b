#include "formats/maps/map_text.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "formats/pictures/png_chunks.hpp"
#include "formats/plain_text.hpp"
#include "formats/refusal.hpp"

namespace mote {
namespace {

// Every row is a view into the text, which is how a mistake finds its place.
class MapTextParser {
 public:
  MapTextParser(const std::string& file, std::string_view text, const Legend& legend)
      : file_(file), text_(text), legend_(legend) {}

  Map parse() {
    if (text_.starts_with(png_signature)) {
      refuse_file(file_, "this is not a map as text", "it is a PNG; `mote map dump` turns one into text");
    }
    insist_on_text(file_, text_, "a map as text");
    const std::vector<std::string_view> rows = split_rows();
    if (rows.empty()) {
      refuse_file(file_, "there is no map in this text");
    }
    Map map{static_cast<int32_t>(rows[0].size()), static_cast<int32_t>(rows.size())};
    for (const std::string_view row : rows) {
      read_row(row, map);
      check_width(row, rows[0].size());
    }
    if (!is_side(rows.size())) {
      refuse(rows[std::min<size_t>(rows.size() - 1, Map::max_side)],
             fmt::format("the map has {} rows, {}", rows.size(), side_rule()));
    }
    return map;
  }

 private:
  [[noreturn]] void refuse(std::string_view part, std::string message, std::string hint = {}) const {
    const auto offset = static_cast<size_t>(part.data() - text_.data());
    throw Refusal{{diagnose(file_, text_, offset, part.size(), std::move(message), std::move(hint))}};
  }

  static bool is_side(size_t cells) { return cells % Map::side_step == 0 && cells <= Map::max_side; }

  static std::string side_rule() {
    return fmt::format("but a map's sides are multiples of {}, up to {}", Map::side_step, Map::max_side);
  }

  [[nodiscard]] std::vector<std::string_view> split_rows() const {
    std::vector<std::string_view> rows;
    for (size_t start = start_of_text(text_); start < text_.size();) {
      const size_t end = std::min(text_.find_first_of("\r\n", start), text_.size());
      const std::string_view line = text_.substr(start, end - start);
      const std::string_view row = line.substr(0, line.find_last_not_of(" \t") + 1);
      if (!row.empty() || !rows.empty()) {
        rows.push_back(row);
      }
      start = end + (text_.substr(end, 2) == "\r\n" ? 2 : 1);
    }
    while (!rows.empty() && rows.back().empty()) {
      rows.pop_back();
    }
    return rows;
  }

  void read_row(std::string_view row, Map& map) const {
    for (size_t x = 0; x < row.size(); ++x) {
      const auto character = static_cast<uint8_t>(row[x]);
      const auto found = std::find_if(legend_.begin(), legend_.end(),
                                      [&](const Meaning& meaning) { return meaning.character == character; });
      if (found == legend_.end()) {
        refuse(row.substr(x, 1), "this character is not in the legend",
               character <= ' ' ? fmt::format("an empty cell is `{}`", static_cast<char>(legend_[0].character))
                                : "`mote map legend` lists the characters");
      }
      map.cells.push_back(static_cast<uint8_t>(found - legend_.begin()));
    }
  }

  void check_width(std::string_view row, size_t width) const {
    if (row.size() != width) {
      refuse(row.substr(std::min(row.size(), width)),
             fmt::format("this row has {} cells, and the first has {}", row.size(), width));
    }
    if (!is_side(width)) {
      refuse(row.substr(width), fmt::format("this row has {} cells, {}", width, side_rule()));
    }
  }

  const std::string& file_;
  std::string_view text_;
  const Legend& legend_;
};

}  // namespace

std::string format_map_text(const Map& map, const Legend& legend) {
  std::string text;
  for (size_t index = 0; index < map.cells.size(); ++index) {
    text += static_cast<char>(legend[map.cells[index]].character);
    if ((index + 1) % static_cast<size_t>(map.width) == 0) {
      text += '\n';
    }
  }
  return text;
}

Map parse_map_text(const std::string& file, std::string_view text, const Legend& legend) {
  return MapTextParser(file, text, legend).parse();
}

}  // namespace mote
