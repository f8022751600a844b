#include "tools/lsp/places.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <filesystem>

#include "core/names.hpp"

namespace mote::lsp {
namespace {

// A character's units all count at its first byte. Four bytes of UTF-8 make two.
size_t utf16_units(char byte) { return (byte & 0xC0) == 0x80 ? 0 : (byte & 0xF8) == 0xF0 ? 2 : 1; }

Position position_of(const lang::Sources& sources, uint32_t file, uint32_t offset) {
  const Origin origin = sources.origin({file, offset});
  return {origin.line - 1, utf16_length(sources.text({file, offset - (origin.column - 1), offset}))};
}

}  // namespace

size_t utf16_length(std::string_view text) {
  size_t length = 0;
  for (const char byte : text) {
    length += utf16_units(byte);
  }
  return length;
}

std::string_view without_byte_order_mark(std::string_view text) {
  return text.substr(text.starts_with(lang::byte_order_mark) ? lang::byte_order_mark.size() : 0);
}

std::vector<std::string_view> lines_of(std::string_view text) {
  std::vector<std::string_view> lines;
  for (size_t end = text.find_first_of("\r\n"); end != std::string_view::npos; end = text.find_first_of("\r\n")) {
    lines.push_back(text.substr(0, end + (text.substr(end).starts_with("\r\n") ? 2 : 1)));
    text.remove_prefix(lines.back().size());
  }
  lines.push_back(text);
  return lines;
}

uint32_t offset_of(std::string_view text, Position position) {
  const std::vector<std::string_view> lines = lines_of(text);
  if (position.line >= lines.size()) {
    return text.size();
  }
  const std::string_view line = lines[position.line].substr(0, lines[position.line].find_first_of("\r\n"));
  size_t column = 0;
  for (size_t units = 0; column < line.size(); ++column) {
    units += utf16_units(line[column]);
    if (units > position.character) {
      break;
    }
  }
  return line.data() - text.data() + column;
}

Range range_of(const lang::Sources& sources, lang::Span span) {
  return {position_of(sources, span.file, span.start), position_of(sources, span.file, span.end)};
}

Range range_of(const Diagnostic& diagnostic) {
  const size_t line = std::max(diagnostic.line, 1) - 1;
  const size_t column = std::max(diagnostic.column, 1) - 1;
  const std::string_view quote = diagnostic.quote;
  // A very long line is not quoted, and its bytes must stand in for units.
  if (quote.empty() && column > 0) {
    return {{line, column}, {line, column + diagnostic.length}};
  }
  return {{line, utf16_length(quote.substr(0, column))},
          {line, utf16_length(quote.substr(0, column + diagnostic.length))}};
}

std::string path_of_uri(std::string_view uri) {
  for (const std::string_view start : {"file://localhost/", "file:///", "file:/"}) {
    if (uri.starts_with(start) && !uri.substr(start.size()).starts_with('/')) {
      std::string path = "/";
      for (size_t at = start.size(); at < uri.size(); ++at) {
        uint8_t byte = 0;
        const std::string_view digits = uri.substr(at + 1, 2);
        const bool is_escape = uri[at] == '%' && digits.size() == 2 &&
                               std::from_chars(digits.begin(), digits.end(), byte, 16).ptr == digits.end();
        path += is_escape ? static_cast<char>(byte) : uri[at];
        at += is_escape ? 2 : 0;
      }
      return std::filesystem::path(path).lexically_normal();
    }
  }
  return std::string(uri);
}

std::string uri_of_path(std::string_view path) {
  std::string uri = "file://";
  for (const char c : path) {
    const bool is_plain = continues_name(c) || std::string_view("/-.~").find(c) != std::string_view::npos;
    uri += is_plain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<uint8_t>(c));
  }
  return is_on_disk(path) ? uri : std::string(path);
}

}  // namespace mote::lsp
