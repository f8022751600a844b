#include "platform/signed_files.hpp"

#include <algorithm>

namespace mote {
namespace {

uint64_t hash_start_of(const std::string& path, uint64_t size) {
  uint64_t hash = hash_bytes({});
  read_pieces(path, 0, [&](ByteView piece) {
    piece = piece.first(std::min<uint64_t>(piece.size(), size));
    size -= piece.size();
    hash = hash_bytes(piece, hash);
  });
  return hash;
}

}  // namespace

void sign_file(OutputFile& file, FileType type, const std::string& kind) {
  const std::optional<std::string> draft = file.draft();
  if (!draft) {
    return;
  }
  const uint64_t start = size_of_file(*draft) - closing_size(type);
  if (type == FileType::wav) {
    // Bytes 4 to 7 of a RIFF file count all that follows them, which now includes the signature.
    file.write_at(4, to_bytes(static_cast<uint32_t>(start + signed_ending(type, {kind}).size() - 8)));
  }
  file.write_at(start, signed_ending(type, {kind, hash_start_of(*draft, start)}));
}

std::optional<SignedAs> read_signature(const std::string& path) {
  const uint64_t size = size_of_file(path);
  Bytes tail;
  read_pieces(path, size - std::min<uint64_t>(size, max_signature_size),
              [&](ByteView piece) { tail.insert(tail.end(), piece.begin(), piece.end()); });
  const std::optional<FoundSignature> found = find_signature(tail);
  if (!found) {
    return std::nullopt;
  }
  const auto& [signature, ending_size] = *found;
  return SignedAs{signature.kind, ending_size && hash_start_of(path, size - *ending_size) == signature.hash};
}

}  // namespace mote
