// Signs a file, and checks a signature. Both read the file a piece at a time, since a WAV may have 4 GiB.
#pragma once

#include <optional>
#include <string>

#include "formats/signature.hpp"
#include "platform/files.hpp"

namespace mote {

// `file` must be complete, and not yet committed. A device or a pipe gets no signature.
void sign_file(OutputFile& file, FileType type, const std::string& kind);

struct SignedAs {
  std::string kind;
  bool intact = false;  // whether the file is still, byte for byte, what was signed
};

// Nothing for an ordinary file that has no signature. Throws a Refusal if it cannot be read.
std::optional<SignedAs> read_signature(const std::string& path);

}  // namespace mote
