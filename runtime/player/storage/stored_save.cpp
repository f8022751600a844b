#include "player/storage/stored_save.hpp"

#include <filesystem>
#include <optional>
#include <utility>

#include "formats/refusal.hpp"
#include "formats/stored/save_file.hpp"
#include "platform/files.hpp"
#include "platform/user_folders.hpp"
#include "player/storage/safekeeping.hpp"

namespace mote {
namespace {

// A missing file reads as an empty save.
struct SaveOnDisk {
  Bytes bytes;
  SaveData save;
  bool damaged = false;
};

SaveOnDisk read_save(const std::string& file) {
  if (file_kind(file) == FileKind::missing) {
    return {};
  }
  Bytes bytes = read_file(file, max_save_file_size);
  auto decoded = decode_save(bytes);
  if (SaveData* save = std::get_if<SaveData>(&decoded)) {
    return {std::move(bytes), std::move(*save)};
  }
  if (std::get<SaveProblem>(decoded) == SaveProblem::newer) {
    refuse_file(file, "this save is from a newer version of Mote");
  }
  return {.bytes = std::move(bytes), .damaged = true};
}

std::string rival_path(const std::string& file) { return file + ".other"; }

}  // namespace

StoredSave::StoredSave(std::string folder, const std::string& name, std::function<void(Diagnostic)> tell)
    : folder_(std::move(folder)), file_(std::filesystem::path(folder_) / (name + ".save")), tell_(std::move(tell)) {}

// A save that was deleted stays deleted: only a damaged one brings back the one before.
SaveData StoredSave::load() {
  SaveOnDisk stored = read_save(file_);
  found_damage_ = stored.damaged;
  if (found_damage_) {
    stored = read_save(previous_path(file_));
    tell_({.file = file_,
           .message = stored.save.empty() ? "the save is damaged, and there is no earlier one to go on from"
                                          : "the save is damaged, so the one before it is used",
           .severity = Diagnostic::Severity::warning});
  }
  known_ = std::move(stored.bytes);
  return std::move(stored.save);
}

void StoredSave::prepare(const SaveData& loaded) { found_damage_ ? write(loaded) : make_writable_folder(folder_); }

// The file is never moved away, since a missing one would mean a new game. What is in the way is copied.
void StoredSave::write(const SaveData& save) {
  const FolderLock turn(folder_);
  const SaveOnDisk stored = read_save(file_);
  Bytes bytes = encode_save(merge_saves(stored.save, save));
  if (bytes != stored.bytes) {
    check_file_size(file_, bytes.size(), max_save_file_size);
    const bool has_progress = !stored.save.empty();
    const bool from_rival = has_progress && stored.bytes != known_;
    const std::string copy = stored.damaged ? keep_damaged(stored.bytes)
                             : from_rival   ? keep_copy(rival_path(file_), stored.bytes)
                                            : "";
    replace_with_previous(file_, bytes, has_progress ? stored.bytes : ByteView{});
    if (stored.damaged) {
      tell_({.file = copy, .message = "the damaged save has been set aside", .severity = Diagnostic::Severity::note});
    } else if (from_rival) {
      report_rival(copy);
    }
  }
  known_ = std::move(bytes);
}

std::string StoredSave::keep_damaged(ByteView bytes) {
  const std::string previous = previous_path(file_);
  if (const SaveOnDisk before = read_save(previous); before.damaged) {
    keep_copy(previous + ".damaged", before.bytes);
    std::remove(previous.c_str());
  }
  return keep_copy(file_ + ".damaged", bytes);
}

// Consoles that save in turns would pile up copies. But the one that the rival kept of this console's last save has
// just been outdated, and gives up its place.
void StoredSave::report_rival(std::string kept_as) {
  const std::string outdated = place_for_copy(rival_path(file_), known_);
  if (file_kind(outdated) != FileKind::missing && std::rename(kept_as.c_str(), outdated.c_str()) == 0) {
    kept_as = outdated;
  }
  if (std::exchange(rival_kept_as_, kept_as) != kept_as) {
    tell_({.file = kept_as,
           .message = "another console has saved this cart too; its save has been set aside",
           .hint = "to go on from that one, quit both and rename it to " + file_,
           .severity = Diagnostic::Severity::warning});
  }
}

}  // namespace mote
