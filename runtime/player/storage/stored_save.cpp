#include "player/storage/stored_save.hpp"

#include <utility>

#include "formats/bytes.hpp"
#include "formats/refusal.hpp"
#include "player/storage/save_merge.hpp"

namespace mote {

bool is_left_over(const Storage& storage, const SaveName& name) {
  return !name.former.empty() &&
         (name.former_is_own ||
          !decode_save_label(storage.find(name.former + ".save", max_save_file_size).value_or(Bytes{})));
}

StoredSave::StoredSave(Storage& storage, SaveName name, std::function<void(Diagnostic)> tell)
    : storage_(storage), name_(std::move(name)), tell_(std::move(tell)) {}

// A save that was deleted stays deleted: only a damaged one brings back the one before.
SaveData StoredSave::load(const SaveData& untouched) {
  own_ = untouched;
  File stored = read(file_);
  found_damage_ = stored.damaged;
  if (found_damage_) {
    stored = read(previous_name(file_));
    tell_({.file = storage_.path_of(file_),
           .message = stored.save.empty() ? "the save is damaged, and there is no earlier one to go on from"
                                          : "the save is damaged, so the one before it is used",
           .severity = Diagnostic::Severity::warning});
  } else if (stored.bytes.empty()) {
    stored = read_former();
    found_under_former_name_ = !stored.save.empty();
  }
  own_ = as_read_from(stored.save, untouched);
  known_ = stored.save;
  holds_other_changes_ = false;
  return std::move(stored.save);
}

void StoredSave::prepare(const SaveData& loaded) {
  if (!found_damage_ && !found_under_former_name_) {
    storage_.check_writable();
    return;
  }
  const SaveData own = own_;
  write({loaded});
  own_ = own;
  if (std::exchange(found_under_former_name_, false)) {
    storage_.with_lock([&] { earlier_.add(loaded, AsideReason::renamed); });
  }
}

void StoredSave::write(const Commit& commit) {
  storage_.with_lock([&] { replace(read(file_), commit); });
}

StoredSave::File StoredSave::read(const std::string& name) const {
  std::optional<Bytes> bytes = storage_.find(name, max_save_file_size);
  if (!bytes) {
    return {};
  }
  auto decoded = decode_save(*bytes);
  if (SaveData* save = std::get_if<SaveData>(&decoded)) {
    return {std::move(*bytes), std::move(*save)};
  }
  if (std::get<SaveProblem>(decoded) == SaveProblem::newer) {
    refuse_file(storage_.path_of(name), "this save is from a newer version of Mote");
  }
  return {.bytes = std::move(*bytes), .damaged = true};
}

// A cart that has earlier saves has had a save of its own, which the player has deleted.
StoredSave::File StoredSave::read_former() const {
  return is_left_over(storage_, name_) && earlier_.list().empty() ? read(name_.former + ".save") : File{};
}

// The file is never moved away, since a missing one would mean a new game. What is in the way is copied.
void StoredSave::replace(const File& stored, const Commit& commit) {
  const bool has_progress = !stored.save.empty();
  AsideReason reason = commit.sets_aside;
  std::optional<SaveData> combined;
  if (reason == AsideReason::none && has_progress && (holds_other_changes_ || stored.save != known_)) {
    combined = combine_changes(own_, commit.save, stored.save);
    reason = combined ? AsideReason::none : AsideReason::other_console;
  }
  SaveData save = merge_saves(stored.save, combined.value_or(commit.save));
  if (reason == AsideReason::none && reshapes(stored.save, commit.save)) {
    reason = AsideReason::changed_cart;
  }
  const Bytes bytes = encode_save(save, {});
  check_file_size(storage_.path_of(file_), bytes.size(), max_save_file_size);

  // Consoles that save in turns would push out all other saves. But the copy that the other one kept of this console's
  // last save is now outdated, and gives up its place.
  const bool from_other_console = reason == AsideReason::other_console;
  std::string copy;
  if (stored.damaged) {
    copy = keep_damaged(stored.bytes);
  } else if (has_progress && reason != AsideReason::none) {
    copy = earlier_.add(stored.save, reason, from_other_console ? known_ : SaveData{});
  }
  if (stored.damaged || save != stored.save) {
    storage_.write(file_, bytes, has_progress ? stored.bytes : ByteView{});
  }
  if (stored.damaged) {
    tell_({.file = storage_.path_of(copy),
           .message = "the damaged save has been set aside",
           .severity = Diagnostic::Severity::note});
  } else if (from_other_console && !std::exchange(told_of_other_console_, true)) {
    tell_({.file = storage_.path_of(copy),
           .message = "another console has saved this cart too; its save is under \"Earlier saves\" in the menu",
           .severity = Diagnostic::Severity::warning});
  }
  holds_other_changes_ = combined && *combined != commit.save;
  own_ = commit.save;
  known_ = std::move(save);
}

std::string StoredSave::keep_damaged(ByteView bytes) {
  const std::string previous = previous_name(file_);
  if (const File before = read(previous); before.damaged) {
    storage_.keep_copy(previous + ".damaged", before.bytes);
    storage_.remove(previous);
  }
  return storage_.keep_copy(file_ + ".damaged", bytes);
}

}  // namespace mote
