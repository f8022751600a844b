// The signature that ends each file that a command writes: the text `Mote KIND HASH`, where HASH is `hash_bytes` of all
// the bytes before it. It tells an output that Mote can make again from a file that somebody has worked on.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "formats/bytes.hpp"

namespace mote {

// No signature is longer than this, with its wrapping.
inline constexpr size_t max_signature_size = 512;

// Each type of file wraps the text in something that its other readers pass over.
enum class FileType { png, wav, gif, html, commented_text, folded_stacks };

struct Signature {
  std::string kind;
  uint64_t hash = 0;
};

// How many bytes at the end of an unsigned file close it. The signature goes in front of them.
size_t closing_size(FileType type);

// The end of a signed file: the wrapped text, and then the closing bytes. Its size does not depend on the hash.
Bytes signed_ending(FileType type, const Signature& signature);

struct FoundSignature {
  Signature signature;
  std::optional<size_t> ending_size;  // nothing if the file no longer ends as it did when it was signed
};

// The last signature in the last bytes of a file of any type.
std::optional<FoundSignature> find_signature(ByteView tail);

}  // namespace mote
