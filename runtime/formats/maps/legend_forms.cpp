#include "formats/maps/legend_forms.hpp"

#include <fmt/format.h>

#include "core/diagnostic.hpp"
#include "formats/pictures/painting.hpp"

namespace mote {
namespace {

std::string color_code(const Meaning& meaning) {
  return meaning.colors.empty() ? "(clear)" : fmt::format("#{:06x}", meaning.colors[0]);
}

std::string on_one_line(std::string_view text) {
  std::string line(text);
  std::replace(line.begin(), line.end(), '\n', ' ');
  return printable(line);
}

// The help, and the colours that mean the same as the first.
std::string full_help(const Meaning& meaning) {
  std::string help = on_one_line(meaning.help);
  for (size_t i = 1; i < meaning.colors.size(); ++i) {
    help += fmt::format("{}#{:06x}", i > 1 ? ", " : help.empty() ? "Also " : ". Also ", meaning.colors[i]);
  }
  return help;
}

int widest(const Legend& legend, auto measure) {
  int width = 0;
  for (const Meaning& meaning : legend) {
    width = std::max(width, static_cast<int>(measure(meaning)));
  }
  return width;
}

}  // namespace

std::string format_legend_table(const Legend& legend) {
  const int name_width = widest(legend, [](const Meaning& meaning) { return meaning.name.size(); });
  std::string table;
  for (const Meaning& meaning : legend) {
    const std::string row = fmt::format("{}  {}  {:{}}  {}", static_cast<char>(meaning.character), color_code(meaning),
                                        meaning.name, name_width, full_help(meaning));
    table += on_one_line(row.substr(0, row.find_last_not_of(' ') + 1)) + "\n";
  }
  return table;
}

std::string format_legend_palette(const Legend& legend, std::string_view title) {
  std::string palette = fmt::format("GIMP Palette\nName: {} map\nColumns: 12\n#\n", on_one_line(title));
  for (const Meaning& meaning : legend) {
    if (!meaning.colors.empty()) {
      const Rgb color = meaning.colors[0];
      palette += fmt::format("{:3} {:3} {:3}\t{}\n", red_of(color), green_of(color), blue_of(color),
                             on_one_line(meaning.name));
    }
  }
  return palette;
}

Image draw_legend(const Legend& legend, const Font& font) {
  constexpr Rgb paper = 0x20222C;
  constexpr Rgb stripe = 0x282B38;
  constexpr Rgb bright = 0xF0F0F4;
  constexpr Rgb faint = 0xA4A8BC;
  constexpr int row_height = 11;
  constexpr int gap = 6;
  constexpr int character_x = 28;
  constexpr int name_x = 39;
  constexpr int max_column_width = 400;
  const auto column = [&](auto text_of) {
    const int width = widest(legend, [&](const Meaning& meaning) { return text_width(font, text_of(meaning)); });
    return std::min(width, max_column_width) + gap;
  };
  const int code_x = name_x + column([](const Meaning& meaning) { return meaning.name; });
  const int help_x = code_x + column(color_code);
  Image image = blank_image({help_x + column(full_help), static_cast<int>(legend.size()) * row_height}, {paper});
  int top = 0;
  for (const Meaning& meaning : legend) {
    paint_region(image, {0, top, image.size.width, row_height}, top % 2 == 0 ? paper : stripe);
    if (!meaning.colors.empty()) {
      paint_region(image, {2, top + 1, 22, row_height - 2}, meaning.colors[0]);
    }
    paint_text(image, font, std::string(1, static_cast<char>(meaning.character)), {character_x, top + 3}, 1, bright);
    paint_text(image, font, meaning.name, {name_x, top + 3}, 1, bright);
    paint_text(image, font, color_code(meaning), {code_x, top + 3}, 1, faint);
    paint_text(image, font, full_help(meaning), {help_x, top + 3}, 1, bright);
    top += row_height;
  }
  return enlarge(image, 2);
}

}  // namespace mote
