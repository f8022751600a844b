// Where the console keeps a player's files, by the XDG base directory rules.
#pragma once

#include <string>

namespace mote {

// `mote` in the user's folders for data, for configuration and for what can be made again. None need exist.
std::string data_folder();
std::string config_folder();
std::string cache_folder();
inline std::string default_save_folder() { return data_folder() + "/saves"; }

// `message` with `~` for the home folder in the path that it names.
std::string with_short_home(std::string message);

// Makes it and the folders above it. Refuses one that cannot be written to.
void make_writable_folder(const std::string& folder);

}  // namespace mote
