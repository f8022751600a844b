// Lays out a source file in Mote's one style.
#pragma once

#include <string>
#include <string_view>

namespace mote {

// Changes only the space between tokens, and takes out each `;` that a line break can stand for. The result keeps the
// file's byte-order mark, and every line ends as its first does. Throws a Refusal that names `path` for a syntax error.
std::string format_source(const std::string& path, std::string_view text);

}  // namespace mote
