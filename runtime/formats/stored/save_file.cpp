#include "formats/stored/save_file.hpp"

#include "formats/stored/file_header.hpp"

namespace mote {
namespace {

constexpr Format save_format{"MOTESAVE", 1};

}  // namespace

Bytes encode_save(const SaveData& save) { return seal(save_format, to_bytes(save)); }

std::variant<SaveData, SaveProblem> decode_save(ByteView bytes) {
  const auto contents = unseal(save_format, bytes);
  if (const auto* problem = std::get_if<HeaderProblem>(&contents)) {
    return *problem == HeaderProblem::newer ? SaveProblem::newer : SaveProblem::damaged;
  }
  auto save = from_bytes<SaveData>(std::get<ByteView>(contents));
  if (!save || !well_formed(*save)) {
    return SaveProblem::damaged;
  }
  return std::move(*save);
}

}  // namespace mote
