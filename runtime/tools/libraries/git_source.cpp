#include "tools/libraries/git_source.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <sstream>

#include "formats/refusal.hpp"
#include "platform/temporary_path.hpp"

namespace mote {
namespace {

constexpr uint64_t max_download_size = 64U << 20;
// Git's other transports run a command that the address names.
constexpr std::string_view transports = "file:git:http:https:ssh";
constexpr const char* fetched_ref = "refs/library";

// `scheme://user@host/path`, or `user@host:path`.
struct AddressParts {
  std::string scheme;  // with its `://`
  std::string user;    // with any password, and its `@`
  std::string rest;
};

AddressParts parts_of_address(const std::string& address) {
  const size_t mark = address.find("://");
  const size_t start = mark == std::string::npos ? 0 : mark + 3;
  const size_t slash = address.find('/', start);
  // What follows a `:` and is no port is a password, which may hold a `/` that should have been escaped.
  const size_t colon = address.find(':', start);
  const bool has_password = start > 0 && colon < slash && colon < address.find_first_of("@[", start) &&
                            address.find_first_not_of("0123456789", colon + 1) != slash;
  const size_t at = address.rfind('@', has_password ? std::string::npos : slash);
  const size_t host = at == std::string::npos || at < start ? start : at + 1;
  return {address.substr(0, start), address.substr(start, host - start), address.substr(host)};
}

void check_address(const std::string& address) {
  const AddressParts parts = parts_of_address(address);
  const std::string scheme = parts.scheme.substr(0, parts.scheme.find(':'));
  const bool names_helper = address.compare(std::min(address.find_first_of(":/["), address.size()), 2, "::") == 0;
  if (names_helper ||
      (!parts.scheme.empty() && fmt::format(":{}:", transports).find(":" + scheme + ":") == std::string::npos)) {
    refuse_file(
        {}, fmt::format("git's transport `{}` is refused", address.substr(0, address.find(':'))),
        "an address starts with `https://`, `http://`, `ssh://`, `git://` or `file://`, or is `USER@HOST:PATH`");
  }
  if (parts.user.starts_with('-') || parts.rest.starts_with('-')) {
    refuse_file({}, "the user and the host of an address cannot start with `-`");
  }
}

// An empty repository in a private temporary folder. It never has the address in its settings.
class ScratchRepository {
 public:
  explicit ScratchRepository(std::string address)
      : address_(std::move(address)),
        folder_(TemporaryPath::make(std::filesystem::temp_directory_path(), FileKind::folder)) {
    if (!folder_) {
      refuse_file({}, "cannot make a temporary folder: " + std::generic_category().message(errno));
    }
    std::filesystem::permissions(folder_->path(), std::filesystem::perms::owner_all);
    git({"init", "--quiet", "--bare", "--template="});
  }

  // Gives nothing if the output is longer than a library could make it.
  std::optional<std::string> git(std::vector<std::string> arguments) {
    using End = posix::ProgramResult::End;
    // With that limit a download stays in one file, whose size is bounded.
    arguments.insert(arguments.begin(), {"git", "--git-dir=" + folder_->path(), "-c", "fetch.unpackLimit=1"});
    posix::ProgramResult result =
        posix::run_program({std::move(arguments),
                            {fmt::format("GIT_ALLOW_PROTOCOL={}", transports), "LC_ALL=C", "GIT_WORK_TREE",
                             "GIT_OBJECT_DIRECTORY", "GIT_COMMON_DIR", "GIT_QUARANTINE_PATH"},
                            max_library_size,
                            max_download_size});
    if (result.end == End::not_found) {
      refuse_file({}, "adding a repository needs the program `git`", "install it, as with `sudo apt install git`");
    }
    if (result.end == End::failed) {
      refuse_failure(std::move(result.errors));
    }
    return result.end == End::succeeded ? std::optional(std::move(result.output)) : std::nullopt;
  }

 private:
  [[noreturn]] void refuse_failure(std::string errors) const {
    const std::string shown = without_secrets(address_);
    if (errors.find("File too large") != std::string::npos) {
      refuse_file(shown, fmt::format("the repository's download is larger than {} MiB", max_download_size >> 20));
    }
    const AddressParts parts = parts_of_address(address_);
    const std::string query = parts.rest.substr(std::min(parts.rest.find('?'), parts.rest.size()));
    for (const std::string& secret : {parts.user, query}) {
      for (size_t at = 0; !secret.empty() && (at = errors.find(secret)) != std::string::npos;) {
        errors.erase(at, secret.size());
      }
    }
    refuse_file(shown, "git cannot fetch it: " + errors.substr(0, errors.find_first_of("\r\n")));
  }

  std::string address_;
  std::unique_ptr<TemporaryPath> folder_;
};

LibraryFiles::Entry entry_of_mode(const std::string& mode) {
  using Entry = LibraryFiles::Entry;
  return mode == "040000"   ? Entry::folder
         : mode == "120000" ? Entry::link
         : mode == "160000" ? Entry::submodule
                            : Entry::file;
}

}  // namespace

bool is_git_address(const std::string& source) { return source.find(':') < source.find('/'); }

std::string without_secrets(const std::string& address) {
  auto [scheme, user, rest] = parts_of_address(address);
  if (!scheme.empty() && scheme != "ssh://") {
    return scheme + (scheme == "file://" ? rest : rest.substr(0, rest.find_first_of("?#")));
  }
  return scheme + (user.empty() ? "" : user.substr(0, user.find_first_of(":@")) + "@") + rest;
}

std::string read_git_repository(const std::string& address, const std::optional<std::string>& ref,
                                LibraryFiles& files) {
  check_address(address);
  if (ref && (ref->find_first_of("-+") == 0 || ref->find_first_of(":*^ ") != std::string::npos)) {
    refuse_file({}, fmt::format("`{}` is not the name of a branch, a tag or a commit", *ref));
  }
  ScratchRepository repository(address);
  repository.git({"fetch", "--quiet", "--depth=1", "--no-tags", "--no-recurse-submodules", "--no-write-fetch-head",
                  "--no-auto-gc", "--", address, ref.value_or("HEAD") + ":" + fetched_ref});
  std::string commit =
      repository.git({"rev-parse", "--verify", fmt::format("{}^{{commit}}", fetched_ref)}).value_or("");
  commit = commit.substr(0, commit.find('\n'));

  const std::optional<std::string> listing = repository.git({"ls-tree", "-r", "-t", "-l", "-z", commit});
  if (!listing) {
    files.refuse_count();
  }
  std::map<std::string, std::string> blobs;  // by path
  std::istringstream entries(*listing);
  for (std::string line; std::getline(entries, line, '\0');) {
    const std::string path = line.substr(line.find('\t') + 1);
    std::string mode;
    std::string type;
    std::string object;
    uint64_t size = 0;  // a folder has `-`
    std::istringstream(line) >> mode >> type >> object >> size;
    if (files.admit(path, entry_of_mode(mode), size) && type == "blob") {
      blobs[path] = object;
    }
  }
  for (const auto& [path, object] : blobs) {
    files.add(path, repository.git({"cat-file", "blob", object}).value());
  }
  return commit;
}

}  // namespace mote
