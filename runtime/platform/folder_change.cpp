#include "platform/folder_change.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <filesystem>
#include <vector>

#include "formats/refusal.hpp"
#include "platform/files.hpp"
#include "platform/temporary_path.hpp"

namespace mote {
namespace {

namespace fs = std::filesystem;

// Renames, and the folders that were made for them. Unless they are kept, they are undone when this ends.
class Moves {
 public:
  Moves() = default;
  Moves(const Moves&) = delete;
  Moves& operator=(const Moves&) = delete;
  ~Moves() {
    std::error_code ignored;
    for (; !done_.empty(); done_.pop_back()) {
      const auto& [from, to] = done_.back();
      if (from.empty()) {
        fs::remove(to, ignored);
      } else {
        fs::rename(to, from, ignored);
      }
    }
  }

  void move(const fs::path& from, const fs::path& to) {
    make_folder(to.parent_path());
    fs::rename(from, to);
    done_.emplace_back(from, to);
  }

  void keep() { done_.clear(); }

 private:
  void make_folder(const fs::path& folder) {
    if (!fs::exists(folder)) {
      make_folder(folder.parent_path());
      fs::create_directory(folder);
      done_.emplace_back(fs::path(), folder);
    }
  }

  std::vector<std::pair<fs::path, fs::path>> done_;  // a folder comes from nowhere
};

void remove_empty_folders(const fs::path& root, const fs::path& file) {
  std::error_code not_empty;
  for (fs::path inner = file.parent_path(); !inner.empty() && fs::is_directory(root / inner, not_empty);
       inner = inner.parent_path()) {
    fs::remove(root / inner, not_empty);
  }
}

}  // namespace

void change_folder(const std::string& folder, const FolderChange& change) {
  const fs::path root = fs::absolute(folder);
  const auto staging = TemporaryPath::make(root, FileKind::folder);
  if (!staging) {
    refuse_file(folder, "cannot write in it: " + std::generic_category().message(errno));
  }
  const auto staged = [&](const char* age, size_t number) {
    return fmt::format("{}/{}-{}", staging->path(), age, number);
  };
  fs::path current;
  try {
    for (size_t number = 0; const auto& [path, contents] : change) {
      current = fs::path(folder) / path;
      if (is_read_only(current)) {
        refuse_file(current, "cannot write it: it is read-only");
      }
      write_file(staged("new", number++), as_bytes(contents.value_or("")));
    }
    const posix::SignalPause pause;
    Moves moves;
    for (size_t number = 0; const auto& [path, contents] : change) {
      current = fs::path(folder) / path;
      if (fs::is_regular_file(root / path)) {
        moves.move(root / path, staged("old", number));
      }
      if (contents) {
        moves.move(staged("new", number), root / path);
      }
      ++number;
    }
    moves.keep();
  } catch (const fs::filesystem_error& error) {
    refuse_file(current.lexically_normal(), "cannot write it: " + error.code().message());
  } catch (Refusal& refusal) {
    refusal.diagnostics.front().file = current.lexically_normal();  // and not a staged file, which is gone
    throw;
  }
  for (const auto& [path, contents] : change) {
    remove_empty_folders(root, path);
  }
}

}  // namespace mote
