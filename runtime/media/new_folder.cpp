#include "media/new_folder.hpp"

#include <filesystem>

#include "media/files.hpp"
#include "media/refusal.hpp"

namespace mote {
namespace {

namespace fs = std::filesystem;

// Where the files wait until all are written. What is still there at the end is removed.
class Staging {
 public:
  explicit Staging(const fs::path& parent) : path_(parent / temporary_name()) { fs::create_directory(path_); }
  Staging(const Staging&) = delete;
  Staging& operator=(const Staging&) = delete;
  ~Staging() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
  }

  const fs::path& fill(const std::vector<NewFile>& files) {
    for (const NewFile& file : files) {
      fs::create_directories((path_ / file.path).parent_path());
      write_file(path_ / file.path, as_bytes(file.contents));
    }
    return path_;
  }

 private:
  fs::path path_;
};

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
    fs::rename(Staging(folder.parent_path()).fill(files), folder);
    return;
  }
  // The folder itself stays, since it may be a shell's current one.
  Staging staging(folder);
  for (const fs::path& entry : std::vector<fs::path>(fs::directory_iterator(staging.fill(files)), {})) {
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
