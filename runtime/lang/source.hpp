// The files being compiled, places in them, the errors found at those places, and the memory that they take.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "core/diagnostic.hpp"
#include "core/program.hpp"

namespace mote::lang {

// Bytes, for all that the compiler allocates for a cart. Its time goes in step with that too.
inline constexpr size_t max_compiler_memory = 384U << 20;

inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

struct Span {
  uint32_t file = 0;
  uint32_t start = 0;
  uint32_t end = 0;

  auto operator<=>(const Span&) const = default;  // NOLINT: clang-tidy 14 faults the code that it makes itself
  [[nodiscard]] Span through(Span last) const { return {file, start, last.end}; }
  [[nodiscard]] bool holds(Span inner) const { return file == inner.file && start <= inner.start && inner.end <= end; }
};

// Abandons a statement or declaration whose error has been recorded, so that the next one can be tried.
struct Abandoned {};

class Sources {
 public:
  static constexpr size_t max_errors = 20;
  static constexpr size_t max_warnings = 200;

  // Drops a byte-order mark and makes every line end in `\n`. Gives the file's number.
  uint32_t add(std::string path, std::string_view text);

  [[nodiscard]] const std::string& path(uint32_t file) const { return files_[file].path; }
  [[nodiscard]] std::string_view text(uint32_t file) const { return files_[file].text; }
  [[nodiscard]] std::string_view text(Span span) const {
    return text(span.file).substr(span.start, span.end - span.start);
  }
  [[nodiscard]] Span whole(uint32_t file) const { return {file, 0, static_cast<uint32_t>(text(file).size())}; }
  [[nodiscard]] Origin origin(Span span) const;

  // For an editor, which needs the rest of the cart read however many errors there are.
  void go_on_past_max_errors() { stops_at_max_errors_ = false; }
  // Records an error. At `max_errors` it throws the Refusal at once.
  void report(Span span, std::string message, std::string hint = {});
  [[noreturn]] void fail(Span span, std::string message, std::string hint = {});
  // The same where the cause has been reported already.
  [[noreturn]] void abandon();
  // Throws the Refusal at once, with this error added.
  [[noreturn]] void refuse(Span span, std::string message, std::string hint = {});
  // Lets `redirect` move each error to another place and add to its message, or drop it by giving false.
  void redirect_errors(std::function<bool(Span& span, std::string& message)> redirect) {
    redirect_ = std::move(redirect);
  }
  // Records something that is most likely a mistake, but that does not stop the cart from being built.
  void warn(Span span, std::string message, std::string hint);
  // In the order of the source.
  [[nodiscard]] std::vector<Diagnostic> warnings() const;
  [[nodiscard]] size_t error_count() const { return errors_.size(); }
  // Whether another error would be shown, and so is worth a costly hint.
  [[nodiscard]] bool takes_errors() const { return errors_.size() < max_errors; }
  // Throws a Refusal with the errors in the order of the source, if there are any, and forgets them.
  void refuse_errors();

  // Runs `step`, and counts what this thread allocates and frees meanwhile. Once all the steps together would hold more
  // than `max_compiler_memory`, it refuses at the place that was last worked on. Any allocation can be the one that
  // fails, so no destructor in a step may allocate.
  void within_memory_limit(const std::function<void()>& step);
  // Whether a step met that limit. What it was building may be half made, so every later step is refused too.
  [[nodiscard]] bool out_of_memory() const { return out_of_memory_; }
  void work_on(Span span) { place_ = span; }

 private:
  struct File {
    std::string path;
    std::string text;
    std::vector<uint32_t> line_starts{0};
  };
  struct Error {
    Span span;
    Diagnostic diagnostic;
  };

  [[nodiscard]] Diagnostic describe(Span span, std::string message, std::string hint) const;
  [[noreturn]] void throw_errors();

  std::deque<File> files_;  // a deque, because tokens point into the text
  std::vector<Error> errors_;
  std::map<Span, Diagnostic> warnings_;
  std::function<bool(Span&, std::string&)> redirect_;
  size_t total_size_ = 0;
  int64_t memory_left_ = max_compiler_memory;
  bool out_of_memory_ = false;
  Span place_;
  size_t abandoned_ = 0;
  bool stops_at_max_errors_ = true;
};

// Counts one level of a recursion for as long as it lives, and fails past `limit`. Work has then come to `span`.
class Nesting {
 public:
  Nesting(int& depth, int limit, Sources& sources, Span span);
  Nesting(const Nesting&) = delete;
  Nesting& operator=(const Nesting&) = delete;
  ~Nesting() { --depth_; }

 private:
  int& depth_;
};

// Runs `step`, and says whether it finished without being abandoned.
bool attempt(const auto& step) {
  try {
    step();
    return true;
  } catch (const Abandoned&) {
    return false;
  }
}

}  // namespace mote::lang
