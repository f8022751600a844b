// Remembers what the saves of a map, or of a cart without an id, are called. Such a file has nothing in it that lasts,
// so the register follows it: by its path when it is edited, and by its contents when it is moved.
#pragma once

#include <string>

#include "player/storage/storage.hpp"

namespace mote {

struct RegisteredFile {
  std::string path;          // in full
  uint64_t fingerprint = 0;  // of its contents
  std::string name;

  bool operator==(const RegisteredFile&) const = default;
  static void transfer(auto& archive, auto& self) { archive(self.path, self.fingerprint, self.name); }
};

// The name that the register in the file `register_name` has for `file`. One that it has not met keeps the name that
// it comes with, and so does any file while the register cannot be used.
std::string registered_name(Storage& storage, const std::string& register_name, const RegisteredFile& file);
// The name of the file that it last met at that full path, if any.
std::optional<std::string> name_at_path(const Storage& storage, const std::string& register_name,
                                        const std::string& path);

}  // namespace mote
