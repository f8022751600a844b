#include "media/folder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "media/bundle.hpp"
#include "media/files.hpp"
#include "media/refusal.hpp"

namespace mote {
namespace {

namespace fs = std::filesystem;

constexpr ptrdiff_t max_made_folders = 8;  // on the way to one file

bool leaves_folder(const fs::path& relative) { return relative.has_root_path() || *relative.begin() == ".."; }

// A pipe or a device could keep the console waiting for ever.
void insist_on_ordinary_file(const std::string& name, const fs::path& real) {
  if (fs::is_other(real)) {
    refuse_file(name, "this is not an ordinary file");
  }
}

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
    insist_on_ordinary_file(name, real);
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
  return bundled_ ? find_in_bundle(name, limit) : find_on_disk(root_on_disk(), name, limit);
}

Bytes Folder::read(std::string_view path, size_t limit) const {
  auto contents = find(path, limit);
  if (!contents) {
    refuse_file(name_of(path), "there is no such file");
  }
  return std::move(*contents);
}

void Folder::check_way_to(const std::string& name) const {
  if (bundled_) {
    return;
  }
  try {
    const fs::path root = fs::canonical(root_on_disk());
    const auto is_inside = [&](const fs::path& real) {
      return !real.empty() && !leaves_folder(real.lexically_relative(root));
    };
    fs::path way;
    for (const fs::path& step : fs::absolute(name)) {
      const bool is_confined = is_inside(way) && step != "..";
      std::error_code unresolved;
      way = fs::weakly_canonical(way / step, unresolved);
      // A link that leads nowhere is still a link at this point.
      if (is_confined && (unresolved ? unresolved == std::errc::too_many_symbolic_link_levels
                                     : !is_inside(way) || fs::is_symlink(way))) {
        refuse_file(name, "a link leads from here to nowhere, or to outside the cart's folder");
      }
      if (unresolved) {
        return;  // writing it gives the cause
      }
      if (is_confined) {
        insist_on_ordinary_file(name, way);
      }
    }
  } catch (const fs::filesystem_error& error) {
    refuse_file(name, "cannot write it: " + error.code().message());
  }
}

std::string Folder::make_way_for(std::string_view path) const {
  std::string name = name_inside(path);
  if (bundled_) {
    refuse_file(name, "a bundled cart cannot be changed", "`mote new DIR --from CART` makes a copy that can");
  }
  if (std::count(path.begin(), path.end(), '/') > max_made_folders) {
    refuse_file(name, fmt::format("a cart writes at most {} folders deep", max_made_folders));
  }
  check_way_to(name);
  std::error_code ignored;  // writing the file gives the cause
  fs::create_directories(fs::path(name).parent_path(), ignored);
  return name;
}

std::string Folder::name_of(std::string_view path) const {
  return root_ == "." ? fs::path(path) : fs::path(root_) / path;
}

}  // namespace mote
