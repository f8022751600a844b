// The strip over a running game that tells of errors in its files, one at a time.
#pragma once

#include <optional>
#include <vector>

#include "core/diagnostic.hpp"
#include "player/pacer.hpp"
#include "player/screen/ink_painter.hpp"

namespace mote {

struct ShownProblem {
  Diagnostic diagnostic;
  size_t index = 0;
  size_t count = 1;

  bool operator==(const ShownProblem&) const = default;
};

class ProblemBoard {
 public:
  static constexpr std::chrono::seconds turn{5};
  static constexpr std::chrono::seconds refusal_time{10};

  // Of a file that was turned away. It comes before all else for a while.
  void post_refusal(const Refusal& refusal, Instant now);
  void forget_refusal() { refusal_.clear(); }

  // `standing` are the problems that last until they are mended.
  std::optional<ShownProblem> shown(const std::vector<Diagnostic>& standing, Instant now);

 private:
  std::vector<Diagnostic> refusal_;
  Instant refused_at_;
  std::vector<Diagnostic> showing_;
  Instant showing_since_;
};

// It grows upward from the row `bottom`.
void draw_problem(InkPainter& painter, const ShownProblem& problem, int bottom);

}  // namespace mote
