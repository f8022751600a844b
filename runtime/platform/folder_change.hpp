// Writes and removes several files in a folder, so that a failure leaves all of them as they were.
#pragma once

#include <map>
#include <optional>
#include <string>

namespace mote {

// By the path inside the folder: the new contents, or nothing for a file that is to go.
using FolderChange = std::map<std::string, std::optional<std::string>>;

// Makes the folders on the way, and removes those that it leaves empty. Throws a Refusal.
void change_folder(const std::string& folder, const FolderChange& change);

}  // namespace mote
