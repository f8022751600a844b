// An error as a value: its place and its cause. Every layer reports bad input this way.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace mote {

struct Diagnostic {
  enum class Severity { error, warning, note };

  std::string file;
  int line = 0;    // from 1; 0 when the whole file is meant
  int column = 0;  // from 1, in bytes
  int length = 1;  // bytes to underline
  std::string message;
  std::string hint;
  std::string quote;  // the text of the line
  Severity severity = Severity::error;

  bool operator==(const Diagnostic&) const = default;
};

inline Diagnostic as_note(std::string message) {
  return {.message = std::move(message), .severity = Diagnostic::Severity::note};
}

// What the layers above the core throw when they refuse a user's input.
struct Refusal {
  std::vector<Diagnostic> diagnostics;
};

// A diagnostic for `length` bytes at `offset` in `text`, with its line, column and quote filled in.
Diagnostic diagnose(std::string file, std::string_view text, size_t offset, size_t length, std::string message,
                    std::string hint = {});

// `file:line:column: error: message`, then the quoted line with a caret, then the hint. Ends with a line break.
std::string render(const Diagnostic& diagnostic);

// `text` with its control characters made visible, so that it cannot steer a terminal.
std::string printable(std::string_view text);

// The code points in UTF-8 text.
size_t count_characters(std::string_view text);

// The start of the UTF-8 character that holds the byte at `position`. A byte that is part of none is its own start.
size_t character_start(std::string_view text, size_t position);

// As much of the start of `text` as fits in `size` bytes without cutting a character.
inline std::string_view first_bytes(std::string_view text, size_t size) {
  return text.substr(0, character_start(text, size));
}

// "did you mean `x`?" for the candidate that `word` is most likely a slip for, or nothing.
std::string did_you_mean(std::string_view word, const std::vector<std::string_view>& candidates);

}  // namespace mote
