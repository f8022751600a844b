// The lines that the formatter writes. It lines up the comments at their ends once it has them all.
#pragma once

#include <deque>
#include <string>
#include <string_view>

namespace mote::lang {

class FormatPage {
 public:
  void start_line(int indent, bool after_blank);
  void write(std::string_view text, bool after_space);
  // A `//` comment, after the line's code.
  void end_with(std::string_view comment);
  // More of that comment, on a line of its own.
  void continue_comment(std::string_view comment);
  // Once, after the last line.
  void align_comments();

  [[nodiscard]] bool empty() const { return lines_.empty(); }
  [[nodiscard]] int indent() const { return lines_.back().indent; }
  // Bytes so far, less the line ends.
  [[nodiscard]] size_t size() const { return size_; }
  [[nodiscard]] std::string text(std::string_view line_end) const;

 private:
  struct Line {
    int indent = 0;
    uint32_t padding = 0;  // between the code and the comment
    std::string code;
    std::string_view comment;
  };
  struct Run {
    size_t end = 0;
    size_t column = 0;
  };

  [[nodiscard]] Run comment_run(size_t first) const;

  std::deque<Line> lines_;
  size_t size_ = 0;
};

}  // namespace mote::lang
