#include "lang/source.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "lang/compiler.hpp"

namespace mote::lang {
namespace {

// Each takes an exception, which is slow.
constexpr size_t max_abandoned = 2000;
// So that errors which quote a generated line of megabytes do not each hold a copy.
constexpr size_t max_message_size = 1000;
constexpr size_t max_quote_size = 64U << 10;

std::string shortened(std::string text) {
  if (text.size() <= max_message_size) {
    return text;
  }
  return fmt::format("{} ... {}", first_bytes(text, max_message_size / 2),
                     text.substr(character_start(text, text.size() - max_message_size / 2)));
}

}  // namespace

uint32_t Sources::add(std::string path, std::string_view text) {
  const auto refuse_text = [&](std::string message, std::string hint = {}) {
    throw Refusal{{{.file = path, .message = std::move(message), .hint = std::move(hint)}}};
  };
  total_size_ += text.size();
  if (total_size_ > max_source_size) {
    refuse_text(fmt::format("the cart's source is larger than {} MiB", max_source_size >> 20));
  }
  if (text.find('\0') != std::string_view::npos) {
    refuse_text("this is not UTF-8 text", "if it is source saved as UTF-16 (\"Unicode\"), save it as UTF-8");
  }
  if (text.starts_with(byte_order_mark)) {
    text.remove_prefix(byte_order_mark.size());
  }
  File& file = files_.emplace_back(File{.path = std::move(path)});
  file.text.reserve(text.size());
  const auto ends_line = [](char c) { return c == '\r' || c == '\n'; };
  while (!text.empty()) {
    const auto length = static_cast<size_t>(std::find_if(text.begin(), text.end(), ends_line) - text.begin());
    file.text += text.substr(0, length);
    text.remove_prefix(length);
    if (!text.empty()) {
      text.remove_prefix(text.starts_with("\r\n") ? 2 : 1);
      file.text += '\n';
      file.line_starts.push_back(static_cast<uint32_t>(file.text.size()));
    }
  }
  place_ = {static_cast<uint32_t>(files_.size() - 1)};
  return place_.file;
}

Origin Sources::origin(Span span) const {
  const std::vector<uint32_t>& starts = files_[span.file].line_starts;
  const auto next_line = std::upper_bound(starts.begin(), starts.end(), span.start);
  return {span.file, static_cast<uint32_t>(next_line - starts.begin()), span.start - next_line[-1] + 1};
}

Diagnostic Sources::describe(Span span, std::string message, std::string hint) const {
  Diagnostic diagnostic = diagnose(path(span.file), text(span.file), span.start, span.end - span.start,
                                   shortened(std::move(message)), shortened(std::move(hint)));
  if (diagnostic.quote.size() > max_quote_size) {
    diagnostic.quote.clear();
    diagnostic.quote.shrink_to_fit();
  }
  return diagnostic;
}

void Sources::report(Span span, std::string message, std::string hint) {
  if (redirect_ && !redirect_(span, message)) {
    return;
  }
  const auto same_place = [&](const Error& error) {
    return error.span.file == span.file && error.span.start == span.start;
  };
  if (!takes_errors() || std::any_of(errors_.begin(), errors_.end(), same_place)) {
    return;
  }
  errors_.push_back({span, describe(span, std::move(message), std::move(hint))});
  if (!takes_errors() && stops_at_max_errors_) {
    throw_errors();
  }
}

void Sources::warn(Span span, std::string message, std::string hint) {
  if (warnings_.size() < max_warnings) {
    const auto entry = warnings_.emplace(span, describe(span, std::move(message), std::move(hint))).first;
    entry->second.severity = Diagnostic::Severity::warning;
  }
}

std::vector<Diagnostic> Sources::warnings() const {
  std::vector<Diagnostic> all;
  for (const auto& [span, warning] : warnings_) {
    all.push_back(warning);
  }
  return all;
}

void Sources::fail(Span span, std::string message, std::string hint) {
  report(span, std::move(message), std::move(hint));
  abandon();
}

void Sources::abandon() {
  if (++abandoned_ > max_abandoned) {
    refuse_errors();
  }
  throw Abandoned{};
}

void Sources::refuse(Span span, std::string message, std::string hint) {
  report(span, std::move(message), std::move(hint));
  if (errors_.empty()) {
    throw Abandoned{};  // the error has been dropped
  }
  throw_errors();
}

void Sources::refuse_errors() {
  if (!errors_.empty()) {
    throw_errors();
  }
}

void Sources::throw_errors() {
  std::sort(errors_.begin(), errors_.end(), [](const Error& a, const Error& b) {
    return std::pair(a.span.file, a.span.start) < std::pair(b.span.file, b.span.start);
  });
  std::vector<Diagnostic> diagnostics;
  for (Error& error : errors_) {
    diagnostics.push_back(std::move(error.diagnostic));
  }
  errors_.clear();
  abandoned_ = 0;
  throw Refusal{std::move(diagnostics)};
}

Nesting::Nesting(int& depth, int limit, Sources& sources, Span span) : depth_(depth) {
  if (depth_ >= limit) {
    sources.refuse(span, fmt::format("this nests more than {} levels deep", limit));
  }
  ++depth_;
  sources.work_on(span);
}

}  // namespace mote::lang
