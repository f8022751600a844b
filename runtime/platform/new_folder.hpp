// Writes a folder of files so that they appear all together or not at all, and take the place of nothing.
#pragma once

#include <string>
#include <vector>

namespace mote {

struct NewFile {
  std::string path;  // inside the folder; not a hidden name
  std::string contents;
};

// The folder may be there already if all that it holds is hidden, such as `.git`. Throws a Refusal.
void write_new_folder(const std::string& path, const std::vector<NewFile>& files);

}  // namespace mote
