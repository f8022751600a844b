// Places as editors give them: a URI, a line from 0, and a count of UTF-16 units along that line.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "lang/source.hpp"

namespace mote::lsp {

struct Position {
  size_t line = 0;
  size_t character = 0;
};

struct Range {
  Position start;
  Position end;
};

struct Location {
  std::string path;
  Range range;
};

struct Edit {
  Range range;
  std::string text;
};

size_t utf16_length(std::string_view text);

// Editors leave it out of the text, and of its columns.
std::string_view without_byte_order_mark(std::string_view text);

// Each with its `\n`, `\r\n` or `\r`. The last has none, and may be empty.
std::vector<std::string_view> lines_of(std::string_view text);

// A position past the end of its line, or of the text, stands for that end.
uint32_t offset_of(std::string_view text, Position position);
Range range_of(const lang::Sources& sources, lang::Span span);
Range range_of(const Diagnostic& diagnostic);

// A document that is no file, such as `untitled:1`, has its URI for a path.
std::string path_of_uri(std::string_view uri);
std::string uri_of_path(std::string_view path);
inline bool is_on_disk(std::string_view path) { return path.starts_with('/'); }

}  // namespace mote::lsp
