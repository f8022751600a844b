#include "lang/format/page.hpp"

#include <algorithm>

#include "core/diagnostic.hpp"

namespace mote::lang {
namespace {

constexpr size_t indent_width = 4;
constexpr size_t comment_gap = 2;
constexpr size_t page_width = 120;

// Of its last line, since a `/* */` comment may hold several.
size_t width_of(std::string_view code) { return count_characters(code.substr(code.rfind('\n') + 1)); }

}  // namespace

void FormatPage::start_line(int indent, bool after_blank) {
  if (after_blank && !lines_.empty()) {
    lines_.emplace_back();
  }
  lines_.push_back({indent});
}

void FormatPage::write(std::string_view text, bool after_space) {
  Line& line = lines_.back();
  const size_t spaces = line.code.empty() ? line.indent * indent_width : after_space ? 1 : 0;
  line.code.append(spaces, ' ').append(text);
  size_ += spaces + text.size();
}

void FormatPage::end_with(std::string_view comment) {
  lines_.back().comment = comment;
  size_ += comment.size();
}

void FormatPage::continue_comment(std::string_view comment) {
  start_line(indent(), false);
  end_with(comment);
}

// The lines from `first` on whose comments start in one column: neighbours of one depth, for as long as all of them
// fit.
FormatPage::Run FormatPage::comment_run(size_t first) const {
  Run run{first + 1, width_of(lines_[first].code) + comment_gap};
  size_t longest = count_characters(lines_[first].comment);
  for (; longest > 0 && run.end < lines_.size(); ++run.end) {
    const Line& line = lines_[run.end];
    const size_t column = std::max(run.column, width_of(line.code) + comment_gap);
    longest = std::max(longest, count_characters(line.comment));
    const bool fits = line.code.empty() || column + longest <= page_width;
    if (line.comment.empty() || line.indent != lines_[first].indent || !fits) {
      break;
    }
    run.column = column;
  }
  return run;
}

void FormatPage::align_comments() {
  Run run;
  for (size_t i = 0; i < lines_.size(); ++i) {
    Line& line = lines_[i];
    run = i == run.end ? comment_run(i) : run;
    line.padding = line.comment.empty() ? 0 : static_cast<uint32_t>(run.column - width_of(line.code));
    size_ += line.padding;
  }
}

std::string FormatPage::text(std::string_view line_end) const {
  std::string page;
  for (const Line& line : lines_) {
    for (const char c : line.code) {
      c == '\n' ? page += line_end : page += c;
    }
    page.append(line.padding, ' ').append(line.comment).append(line_end);
  }
  return page;
}

}  // namespace mote::lang
