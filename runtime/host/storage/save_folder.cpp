#include "host/storage/save_folder.hpp"

#include <chrono>
#include <filesystem>
#include <utility>

#include "host/storage/user_folders.hpp"
#include "media/files.hpp"
#include "media/refusal.hpp"
#include "media/save_file.hpp"

namespace mote {
namespace {

// The least time between two writes. It spares the disk when a cart commits on every frame.
constexpr std::chrono::seconds save_interval{3};

// Gives the file's new path.
std::string set_aside(const std::string& file) {
  std::string aside = file + ".damaged";
  for (int number = 2; file_kind(aside) != FileKind::missing; ++number) {
    aside = file + ".damaged-" + std::to_string(number);
  }
  std::error_code error;
  std::filesystem::rename(file, aside, error);
  if (error) {
    refuse_file(file, "the save is damaged, and cannot be set aside: " + error.message());
  }
  return aside;
}

}  // namespace

std::string default_save_folder() { return data_folder() + "/saves"; }

SaveFolder::SaveFolder(std::string folder, const std::string& name)
    : folder_(std::move(folder)),
      file_(std::filesystem::path(folder_) / (name + ".save")),
      previous_file_(file_ + ".previous") {}

SaveData SaveFolder::load() {
  std::optional<SaveData> save;
  try {
    // A save that was deleted stays deleted: only a damaged one brings back the one before.
    if (std::error_code absent; std::filesystem::exists(file_, absent)) {
      save = read_or_set_aside(file_);
      if (!save && (save = read_or_set_aside(previous_file_))) {
        give_notice({.file = previous_file_,
                     .message = "going on from the save before it",
                     .severity = Diagnostic::Severity::note});
        write(*save);
      }
    }
    make_writable_folder(folder_);
  } catch (const Refusal& refusal) {
    report_failure(refusal, Diagnostic::Severity::warning);
  }
  return save.value_or(SaveData{});
}

void SaveFolder::store(const SaveData& save) {
  if (save == latest_) {
    return;
  }
  latest_ = save;
  if (!writer_.joinable()) {
    writer_ = std::thread([this] { write_until_finished(); });
  }
  const std::lock_guard lock(mutex_);
  if (!std::exchange(waiting_, save)) {
    changed_.notify_one();
  }
}

std::vector<Diagnostic> SaveFolder::take_notices() {
  const std::lock_guard lock(mutex_);
  return std::exchange(notices_, {});
}

bool SaveFolder::finish() {
  if (writer_.joinable()) {
    {
      const std::lock_guard lock(mutex_);
      finishing_ = true;
    }
    changed_.notify_one();
    writer_.join();
  }
  return !failing_;
}

// Nothing when the file is missing or damaged. Refuses one that must be left as it is.
std::optional<SaveData> SaveFolder::read_or_set_aside(const std::string& file) {
  if (file_kind(file) == FileKind::missing) {
    return std::nullopt;
  }
  auto decoded = decode_save(read_file(file, max_save_file_size));
  if (SaveData* save = std::get_if<SaveData>(&decoded)) {
    return std::move(*save);
  }
  if (std::get<SaveProblem>(decoded) == SaveProblem::newer) {
    refuse_file(file, "this save is from a newer version of Mote");
  }
  give_notice({.file = file,
               .message = "the save is damaged",
               .hint = "it has been kept as " + set_aside(file),
               .severity = Diagnostic::Severity::warning});
  return std::nullopt;
}

// It reads the file again first, since another console may have written it in the meantime.
void SaveFolder::write(const SaveData& save) {
  make_writable_folder(folder_);
  const std::optional<SaveData> stored = read_or_set_aside(file_);
  const SaveData merged = merge_saves(stored.value_or(SaveData{}), save);
  if (merged == stored) {
    return;
  }
  if (stored) {
    write_file(previous_file_, encode_save(*stored));
  }
  write_file(file_, encode_save(merged));
}

void SaveFolder::write_until_finished() {
  std::optional<SaveData> unwritten;  // after a failure it is tried again
  for (bool last = false; !last;) {
    {
      std::unique_lock lock(mutex_);
      changed_.wait(lock, [&] { return waiting_ || unwritten || finishing_; });
      if (waiting_) {
        unwritten = std::exchange(waiting_, std::nullopt);
      }
      last = finishing_;
    }
    try {
      if (unwritten) {
        write(*unwritten);
      }
      unwritten.reset();
      failing_ = false;
    } catch (const Refusal& refusal) {
      if (!std::exchange(failing_, true)) {
        report_failure(refusal, Diagnostic::Severity::error);
      }
    }
    std::unique_lock lock(mutex_);
    changed_.wait_for(lock, save_interval, [&] { return finishing_; });
  }
}

void SaveFolder::give_notice(Diagnostic notice) {
  const std::lock_guard lock(mutex_);
  notices_.push_back(std::move(notice));
}

// A warning comes before any progress has been made, and an error once some is at stake.
void SaveFolder::report_failure(const Refusal& refusal, Diagnostic::Severity severity) {
  const bool ahead = severity == Diagnostic::Severity::warning;
  const Diagnostic& cause = refusal.diagnostics[0];
  give_notice({.file = cause.file,
               .message = (ahead ? "progress cannot be saved: " : "could not save: ") + cause.message,
               .hint = ahead ? "--save-dir chooses another folder" : "",
               .severity = severity});
}

}  // namespace mote
