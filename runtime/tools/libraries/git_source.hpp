// Reads a git repository through the `git` program. Nothing is checked out, so no hook or filter runs.
#pragma once

#include <optional>
#include <string>

#include "tools/libraries/library_files.hpp"

namespace mote {

// Whether git would take it for an address, as against a path on this computer.
bool is_git_address(const std::string& source);

// Fit to be written down or shown: without a password, a token in the place of a user's name, or a query.
std::string without_secrets(const std::string& address);

// Gathers the files of a branch, a tag or a commit, or else of the default branch, and gives the commit. Throws a
// Refusal.
std::string read_git_repository(const std::string& address, const std::optional<std::string>& ref, LibraryFiles& files);

}  // namespace mote
