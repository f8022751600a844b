// Names and ids that are made from a path.
#pragma once

#include <cstdint>
#include <string>

namespace mote {

// The same however the path is spelled.
std::string full_path(const std::string& path);

// A valid id made of as much of the name as fits in one, and the number.
std::string id_of(const std::string& name, uint64_t number);

// However the path is spelled, and whether or not the folder is there yet.
std::string name_of_folder(const std::string& path);

// The name of the folder, or of the file without its extension. It stands in for a missing title.
std::string name_from_path(const std::string& path);

// A valid id made of that name and a hash of the full path, however the path is spelled. It stands in for a missing
// id, so two carts or maps of one name in different places keep separate saves.
std::string id_from_path(const std::string& path);

// A valid id for a new cart: that name and a random number.
std::string fresh_id(const std::string& name);

}  // namespace mote
