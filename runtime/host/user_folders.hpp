// Where the console keeps a player's files, by the XDG base directory rules.
#pragma once

#include <string>

namespace mote {

// `mote` in the user's folder for data, and in the one for configuration. Neither need exist.
std::string data_folder();
std::string config_folder();

// Makes it and the folders above it. Refuses one that cannot be written to.
void make_writable_folder(const std::string& folder);

}  // namespace mote
