#include "formats/stored/save_file.hpp"

#include "formats/stored/file_header.hpp"

namespace mote {
namespace {

constexpr Format save_format{"MOTESAVE", 1};
constexpr Format save_label_format{"MOTELABL", 1};

}  // namespace

Bytes encode_save(const SaveData& save) { return seal(save_format, to_bytes(save)); }

Bytes encode_save(const SaveData& save, const SaveLabel& label) {
  Bytes bytes = encode_save(save);
  const Bytes after = seal(save_label_format, to_bytes(label));
  bytes.insert(bytes.end(), after.begin(), after.end());
  return bytes;
}

std::optional<SaveLabel> decode_save_label(ByteView bytes) {
  const auto save = unseal(save_format, bytes);
  const auto* found = std::get_if<Unsealed>(&save);
  return found != nullptr ? unseal_as<SaveLabel>(save_label_format, found->rest) : std::nullopt;
}

std::variant<SaveData, SaveProblem> decode_save(ByteView bytes) {
  const auto contents = unseal(save_format, bytes);
  if (const auto* problem = std::get_if<HeaderProblem>(&contents)) {
    return *problem == HeaderProblem::newer ? SaveProblem::newer : SaveProblem::damaged;
  }
  auto save = from_bytes<SaveData>(std::get<Unsealed>(contents).contents);
  if (!save || !well_formed(*save)) {
    return SaveProblem::damaged;
  }
  return std::move(*save);
}

}  // namespace mote
