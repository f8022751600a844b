// A cart's folder, on disk or in the bundle. Nothing outside it can be reached through it.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "core/archive.hpp"

namespace mote {

class Folder {
 public:
  static Folder on_disk(std::string path);    // "" is the current folder
  static Folder in_bundle(std::string path);  // such as `cart/corefall`

  // Makes it tell of each file on disk, by `name_of`, before it looks for that file.
  void observe(std::function<void(const std::string& name)> observer) { observer_ = std::move(observer); }

  // The file at `path`, which is relative to the folder, or nothing when there is none. Refuses a path or a link that
  // leads outside the folder, anything but an ordinary file, and a file longer than `limit` bytes.
  [[nodiscard]] std::optional<Bytes> find(std::string_view path, size_t limit) const;
  // The same, but it refuses a missing file too.
  [[nodiscard]] Bytes read(std::string_view path, size_t limit) const;

  // Refuses a file that is about to be written if the way to it enters the folder, and there meets a link that leads
  // out again or nowhere, a pipe or a device. `name` starts from the current folder.
  void check_way_to(const std::string& name) const;
  // Makes the folders on the way to a file that is about to be written, and gives its name. Refuses what `check_way_to`
  // does, a path that leads outside the folder or deep into it, and any path in the bundle.
  [[nodiscard]] std::string make_way_for(std::string_view path) const;

  // What messages call the file: the folder's path as it was given, then `path`.
  [[nodiscard]] std::string name_of(std::string_view path) const;
  [[nodiscard]] bool bundled() const { return bundled_; }

 private:
  // `name_of` a path that does not climb out of the folder.
  [[nodiscard]] std::string name_inside(std::string_view path) const;

  [[nodiscard]] std::string root_on_disk() const { return root_.empty() ? "." : root_; }

  Folder(std::string root, bool bundled) : root_(std::move(root)), bundled_(bundled) {}

  std::string root_;
  bool bundled_;
  std::function<void(const std::string&)> observer_;
};

}  // namespace mote
