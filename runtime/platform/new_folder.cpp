#include "platform/new_folder.hpp"

#include <cerrno>
#include <filesystem>

#include "formats/refusal.hpp"
#include "platform/files.hpp"
#include "platform/temporary_path.hpp"

namespace mote {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void throw_last_error() {
  throw fs::filesystem_error("", std::error_code(errno, std::generic_category()));
}

// Where the files wait until all are written.
std::unique_ptr<TemporaryPath> stage_files(const fs::path& parent, const std::vector<NewFile>& files) {
  std::unique_ptr<TemporaryPath> staging = TemporaryPath::make(parent, FileKind::folder);
  if (!staging) {
    throw_last_error();
  }
  for (const NewFile& file : files) {
    const fs::path path = fs::path(staging->path()) / file.path;
    fs::create_directories(path.parent_path());
    write_file(path, as_bytes(file.contents));
  }
  return staging;
}

void insist_on_vacancy(const std::string& path, const fs::path& folder) {
  constexpr const char* hint = "choose a new name, or an empty folder";
  if (fs::is_directory(folder)) {
    for (const fs::path& entry : fs::directory_iterator(folder)) {
      if (!entry.filename().native().starts_with('.')) {
        refuse_file(path, "this folder has files in it already", hint);
      }
    }
  } else if (fs::exists(fs::symlink_status(folder))) {
    refuse_file(path, "there is a file of this name already", hint);
  } else if (!fs::is_directory(folder.parent_path())) {
    refuse_file(path, "cannot make it: the folder above it does not exist");
  }
}

void put_in_place(const fs::path& folder, const std::vector<NewFile>& files) {
  if (!fs::exists(folder)) {
    if (const auto staging = stage_files(folder.parent_path(), files); !staging->move_to(folder)) {
      throw_last_error();
    }
    return;
  }
  // The folder itself stays, since it may be a shell's current one.
  const auto staging = stage_files(folder, files);
  for (const fs::path& entry : std::vector<fs::path>(fs::directory_iterator(staging->path()), {})) {
    fs::rename(entry, folder / entry.filename());
  }
}

}  // namespace

void write_new_folder(const std::string& path, const std::vector<NewFile>& files) {
  try {
    const fs::path given = fs::absolute(path);
    const fs::path folder = given.has_filename() ? given : given.parent_path();
    insist_on_vacancy(path, folder);
    put_in_place(folder, files);
  } catch (const fs::filesystem_error& error) {
    refuse_file(path, "cannot make it: " + error.code().message());
  } catch (Refusal& refusal) {
    refusal.diagnostics.front().file = path;  // and not a staged file, which is gone
    throw;
  }
}

}  // namespace mote
