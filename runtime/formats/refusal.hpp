// The short way to refuse a file as a whole.
#pragma once

#include <string>

#include "core/diagnostic.hpp"

namespace mote {

[[noreturn]] inline void refuse_file(const std::string& file, std::string message, std::string hint = {}) {
  throw Refusal{{{.file = file, .message = std::move(message), .hint = std::move(hint)}}};
}

}  // namespace mote
