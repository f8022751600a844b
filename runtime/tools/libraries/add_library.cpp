#include "tools/libraries/add_library.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "core/names.hpp"
#include "formats/refusal.hpp"
#include "platform/files.hpp"
#include "platform/folder_change.hpp"
#include "tools/libraries/library_source.hpp"
#include "tools/libraries/origin_note.hpp"
#include "tools/loading/cart_location.hpp"
#include "tools/loading/cart_sources.hpp"

namespace mote {
namespace {

namespace fs = std::filesystem;

constexpr size_t max_library_name_size = 64;

std::string choose_library_name(const LibraryRequest& request, const FetchedLibrary& library) {
  std::string name = request.name.value_or(library.name);
  std::replace_if(
      name.begin(), name.end(), [](char c) { return !continues_name(c) && c != '-'; }, '_');
  if (name.empty() || name.size() > max_library_name_size || name != request.name.value_or(name)) {
    refuse_file({}, fmt::format("`{}` cannot be the name of a library", request.name.value_or(library.name)),
                fmt::format("give one with `--as`, of up to {} letters, digits, `_` and `-`", max_library_name_size));
  }
  return name;
}

// The source file that is named as the library is; or else those nearest to its top, but for an example's main file.
std::vector<std::string> files_to_import(const FetchedLibrary& library, const std::string& folder) {
  std::map<ptrdiff_t, std::vector<std::string>> by_rank;
  for (const auto& [path, contents] : library.files.all()) {
    const fs::path file(path);
    if (has_extension(path, ".mote")) {
      const ptrdiff_t rank = file.stem() == library.name      ? -1
                             : file.filename() == main_source ? PTRDIFF_MAX
                                                              : std::count(path.begin(), path.end(), '/');
      by_rank[rank].push_back(fs::path(folder) / path);
    }
  }
  if (by_rank.empty()) {
    refuse_file(library.address, "there is no .mote file in it");
  }
  return by_rank.begin()->second;
}

std::string name_in_cart(const std::string& cart, const std::string& path) {
  return (fs::path(cart) / path).lexically_normal();
}

// Nothing for a missing file. It refuses a link anywhere on the way, which could lead to somebody else's files.
std::optional<std::string> read_from_cart(const std::string& cart, const std::string& path) {
  fs::path way;
  for (const fs::path& step : fs::path(path)) {
    const std::string name = name_in_cart(cart, way /= step);
    std::error_code ignored;  // reading or writing gives the cause
    const fs::file_status status = fs::symlink_status(name, ignored);
    if (!fs::exists(status)) {
      return std::nullopt;
    }
    if (way == path ? !is_regular_file(status) : !is_directory(status)) {
      refuse_file(name,
                  is_symlink(status) ? "this is a link, and a library is not written through one"
                                     : fmt::format("the library needs a {} here", way == path ? "file" : "folder"),
                  "move it away");
    }
  }
  return std::string(as_text(read_file(name_in_cart(cart, path), max_library_size)));
}

// What the files in the library's folder need, given what they were when they came and what they should be now.
FolderChange plan_update(const std::string& cart, const OriginNote& old, const LibraryFiles& files,
                         AddedLibrary& report) {
  FolderChange wanted(files.all().begin(), files.all().end());
  for (const auto& [path, hash] : old.hashes) {
    wanted.try_emplace(path);
  }
  FolderChange change;
  Refusal conflicts;
  for (const auto& [inner, contents] : wanted) {
    const std::string path = report.folder + "/" + inner;
    const std::optional<std::string> present = read_from_cart(cart, path);
    const auto came_as = [&, known = old.hashes.find(inner)](const std::string& text) {
      return known != old.hashes.end() && known->second == hash_for_note(text);
    };
    if (present == contents) {
      continue;
    }
    if (!present || came_as(*present)) {
      change[path] = contents;
    } else if (!contents || came_as(*contents)) {
      report.kept.push_back(path);
    } else {
      conflicts.diagnostics.push_back(
          {.file = name_in_cart(cart, path),
           .message = "this file has changes of yours, and the library has a new version of it",
           .hint = "nothing was changed. Move your file away, add the library again, and carry your changes over"});
    }
  }
  if (!conflicts.diagnostics.empty()) {
    throw Refusal{std::move(conflicts.diagnostics)};
  }
  return change;
}

}  // namespace

AddedLibrary add_library(const LibraryRequest& request) {
  const std::string cart = request.cart.value_or(".");
  if (!is_cart_folder(cart)) {
    refuse_file(cart, "this is not a cart's folder, which has a main.mote",
                "run the command in that folder, or name it with `--cart`");
  }
  const FetchedLibrary library = fetch_library(request.source, request.ref, cart);
  AddedLibrary report{.folder = "libraries/" + choose_library_name(request, library),
                      .address = library.address,
                      .commit = library.commit};
  report.imports = files_to_import(library, report.folder);

  const std::string note_path = report.folder + ".origin.txt";
  const std::optional<std::string> old_text = read_from_cart(cart, note_path);
  const OriginNote old = parse_origin_note(name_in_cart(cart, note_path), old_text.value_or(""));
  const bool is_there = file_kind(name_in_cart(cart, report.folder)) != FileKind::missing;
  if (is_there && old_text && old.address != library.address) {
    refuse_file(
        name_in_cart(cart, report.folder), fmt::format("this library came from `{}`", old.address),
        fmt::format("choose another name with `--as`; or, if it has moved, change the address in {}", note_path));
  }

  OriginNote note{library.address, library.commit};
  for (const auto& [path, contents] : library.files.all()) {
    note.hashes[path] = hash_for_note(contents);
    report.has_licence = report.has_licence || is_licence(path);
  }
  FolderChange change = plan_update(cart, old, library.files, report);
  if (const std::string text = format_origin_note(note); text != format_origin_note(old)) {
    change[note_path] = text;
  }
  using Outcome = AddedLibrary::Outcome;
  report.outcome = change.empty() ? Outcome::unchanged : is_there ? Outcome::updated : Outcome::added;
  if (!change.empty()) {
    change_folder(cart, change);
  }
  return report;
}

}  // namespace mote
