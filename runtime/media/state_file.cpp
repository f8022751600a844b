#include "media/state_file.hpp"

#include "media/compression.hpp"
#include "media/envelope.hpp"
#include "media/files.hpp"
#include "media/refusal.hpp"

namespace mote {
namespace {

constexpr Format state_format{"MOTESTAT", 1};

}  // namespace

Bytes encode_state(const SavedState& state) {
  const Bytes contents = to_bytes(state);
  check_file_size({}, contents.size(), max_state_size);
  return seal(state_format, compress_bytes(contents));
}

SavedState decode_state(const std::string& file, ByteView bytes) {
  const auto compressed = unseal(state_format, bytes);
  if (const auto* problem = std::get_if<EnvelopeProblem>(&compressed)) {
    switch (*problem) {
      case EnvelopeProblem::other_format: refuse_file(file, "this is not a save state");
      case EnvelopeProblem::newer: refuse_file(file, "this state is from a newer version of Mote");
      case EnvelopeProblem::damaged: refuse_file(file, "this state is damaged: it fails its checksum");
    }
  }
  const auto contents = decompress_bytes(std::get<ByteView>(compressed), max_state_size);
  auto state = contents ? from_bytes<SavedState>(*contents) : std::nullopt;
  if (!state) {
    refuse_malformed_state(file);
  }
  return std::move(*state);
}

void refuse_malformed_state(const std::string& file) { refuse_file(file, "this state is malformed"); }

}  // namespace mote
