// What a command wrote, apart from its signature.
#pragma once

#include "formats/signature.hpp"

namespace mote {

// Throws if the file does not end with a signature.
inline std::string before_signature(const std::string& file) {
  return file.substr(0, file.size() - find_signature(as_bytes(file)).value().ending_size.value());
}

}  // namespace mote
