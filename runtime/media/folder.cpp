#include "media/folder.hpp"

#include <filesystem>

#include "media/bundle.hpp"
#include "media/files.hpp"
#include "media/refusal.hpp"

namespace mote {
namespace {

namespace fs = std::filesystem;

bool leaves_folder(const fs::path& relative) { return relative.has_root_path() || *relative.begin() == ".."; }

std::optional<Bytes> find_in_bundle(const std::string& name, size_t limit) {
  const auto contents = find_bundled(name);
  if (!contents) {
    return std::nullopt;
  }
  check_file_size(name, contents->size(), limit);
  return Bytes(contents->begin(), contents->end());
}

std::optional<Bytes> find_on_disk(const fs::path& root, const std::string& name, size_t limit) {
  if (file_kind(name) == FileKind::missing) {
    return std::nullopt;
  }
  try {
    const fs::path real = fs::canonical(name);
    if (leaves_folder(real.lexically_relative(fs::canonical(root)))) {
      refuse_file(name, "a link leads from here to outside the cart's folder", "copy the file into the cart's folder");
    }
    if (fs::is_other(real)) {  // a pipe or a device could keep the console waiting for ever
      refuse_file(name, "this is not an ordinary file");
    }
  } catch (const fs::filesystem_error& error) {
    refuse_file(name, "cannot read it: " + error.code().message());
  }
  return read_file(name, limit);
}

}  // namespace

Folder Folder::on_disk(std::string path) { return {std::move(path), false}; }

Folder Folder::in_bundle(std::string path) { return {std::move(path), true}; }

std::string Folder::name_inside(std::string_view path) const {
  if (path.empty() || path.find('\0') != std::string_view::npos) {
    refuse_file(name_of(path), "this is not a file's name");
  }
  const fs::path relative = fs::path(path).lexically_normal();
  if (leaves_folder(relative)) {
    refuse_file(name_of(path), "this is outside the cart's folder",
                "copy the file into the cart's folder, and give its path from there");
  }
  return name_of(relative.native());
}

std::optional<Bytes> Folder::find(std::string_view path, size_t limit) const {
  const std::string name = name_inside(path);
  if (observer_ && !bundled_) {
    observer_(name);
  }
  return bundled_ ? find_in_bundle(name, limit) : find_on_disk(root_.empty() ? "." : root_, name, limit);
}

Bytes Folder::read(std::string_view path, size_t limit) const {
  auto contents = find(path, limit);
  if (!contents) {
    refuse_file(name_of(path), "there is no such file");
  }
  return std::move(*contents);
}

std::string Folder::make_way_for(std::string_view path) const {
  std::string name = name_inside(path);
  if (bundled_) {
    refuse_file(name, "a bundled cart cannot be changed", "`mote new DIR --from CART` makes a copy that can");
  }
  try {
    const fs::path real = fs::weakly_canonical(fs::absolute(name));
    // A link that leads nowhere is still a link at this point.
    if (fs::is_symlink(real) || leaves_folder(real.lexically_relative(fs::canonical(root_.empty() ? "." : root_)))) {
      refuse_file(name, "a link leads from here to nowhere, or to outside the cart's folder");
    }
    fs::create_directories(real.parent_path());
  } catch (const fs::filesystem_error& error) {
    refuse_file(name, "cannot write it: " + error.code().message());
  }
  return name;
}

std::string Folder::name_of(std::string_view path) const {
  return root_ == "." ? fs::path(path) : fs::path(root_) / path;
}

}  // namespace mote
