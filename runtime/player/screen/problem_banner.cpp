#include "player/screen/problem_banner.hpp"

#include "player/screen/menu_layout.hpp"

namespace mote {
namespace {

constexpr int banner_margin = 3;
constexpr int banner_width = screen_size - 2 * banner_margin;
constexpr size_t max_banner_lines = 6;  // below the heading

struct BannerLine {
  std::string text;
  int color = ink::bright;
};

// The message comes first. The quoted line and the hint follow if each fits whole.
std::vector<BannerLine> banner_lines(const Font& font, const Diagnostic& diagnostic) {
  std::vector<BannerLine> lines;
  for (std::string& line : wrap_text(font, diagnostic.message, banner_width)) {
    lines.push_back({std::move(line)});
  }
  if (lines.size() > max_banner_lines) {
    BannerLine& last = lines[max_banner_lines - 1];
    last.text = fit_text(font, last.text + " " + lines[max_banner_lines].text, banner_width);
    lines.resize(max_banner_lines);
  }
  if (!diagnostic.quote.empty() && lines.size() < max_banner_lines) {
    lines.push_back({fit_text(font, without_indent(diagnostic.quote), banner_width), ink::label});
  }
  if (auto hint = wrap_text(font, diagnostic.hint, banner_width); lines.size() + hint.size() <= max_banner_lines) {
    for (std::string& line : hint) {
      lines.push_back({std::move(line), ink::plain});
    }
  }
  return lines;
}

}  // namespace

void ProblemBoard::post_refusal(const Refusal& refusal, Instant now) {
  refusal_ = refusal.diagnostics;
  refused_at_ = now;
}

std::optional<ShownProblem> ProblemBoard::shown(const std::vector<Diagnostic>& standing, Instant now) {
  const std::vector<Diagnostic>& due = !refusal_.empty() && now - refused_at_ < refusal_time ? refusal_ : standing;
  if (due != showing_) {
    showing_ = due;
    showing_since_ = now;
  }
  if (showing_.empty()) {
    return std::nullopt;
  }
  const size_t index = static_cast<size_t>((now - showing_since_) / turn) % showing_.size();
  return ShownProblem{showing_[index], index, showing_.size()};
}

void draw_problem(InkPainter& painter, const ShownProblem& problem, int bottom) {
  const Diagnostic& diagnostic = problem.diagnostic;
  const std::vector<BannerLine> lines = banner_lines(painter.font, diagnostic);
  constexpr int heading_height = line_pitch + 2;
  const int top = bottom - heading_height - static_cast<int>(lines.size()) * line_pitch - 2;
  painter.canvas.rect({0, top}, screen_size, bottom - top, ink::veil);
  painter.canvas.rect({0, top}, screen_size, heading_height, ink::alarm);

  const std::string tally =
      problem.count > 1 ? std::to_string(problem.index + 1) + "/" + std::to_string(problem.count) : "";
  const std::string line = diagnostic.line > 0 ? ":" + std::to_string(diagnostic.line) : "";
  const int name_room = banner_width - text_width(painter.font, line + " " + tally);
  painter.write(fit_text(painter.font, without_folders(diagnostic.file), name_room) + line, {banner_margin, top + 2},
                ink::bright);
  painter.write(tally, {screen_size - banner_margin - text_width(painter.font, tally), top + 2}, ink::bright);
  for (size_t row = 0; row < lines.size(); ++row) {
    painter.write(lines[row].text, {banner_margin, top + heading_height + 2 + static_cast<int>(row) * line_pitch},
                  lines[row].color);
  }
}

}  // namespace mote
