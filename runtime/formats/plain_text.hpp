// What every text format has in common: it is UTF-8, and may open with a byte-order mark.
#pragma once

#include <string>
#include <string_view>

#include "formats/refusal.hpp"

namespace mote {

// The offset of the first character.
inline size_t start_of_text(std::string_view text) {
  constexpr std::string_view mark = "\xEF\xBB\xBF";
  return text.starts_with(mark) ? mark.size() : 0;
}

// A zero byte shows that it is UTF-16, or no text at all. `kind` is what it should be, such as "a replay".
inline void insist_on_text(const std::string& file, std::string_view text, const std::string& kind) {
  if (text.find('\0') != std::string_view::npos) {
    refuse_file(file, "this is not " + kind + ", which is UTF-8 text",
                "if it was saved as UTF-16 (\"Unicode\"), save it as UTF-8");
  }
}

}  // namespace mote
