// A cart's folder on disk, where links, pipes and devices must not lead a cart outside it.
#pragma once

#include "formats/folder.hpp"

namespace mote {

// "" is the current folder.
Folder folder_on_disk(const std::string& path);

// Refuses a file that is about to be written if the way to it enters the folder, and there meets a link that leads
// out again or nowhere, a pipe or a device. `name` starts from the current folder.
void check_way_to(const Folder& folder, const std::string& name);

// Makes the folders on the way to a file that is about to be written, and gives its name. Refuses what `check_way_to`
// does, a path that leads outside the folder or deep into it, and any path in the bundle.
std::string make_way_for(const Folder& folder, std::string_view path);

}  // namespace mote
