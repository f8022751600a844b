#include "tools/loading/name_register.hpp"

#include <algorithm>

#include "core/diagnostic.hpp"
#include "formats/carts/manifest.hpp"
#include "formats/stored/file_header.hpp"
#include "platform/files.hpp"
#include "tools/loading/cart_id.hpp"

namespace mote {
namespace {

constexpr Format register_format{"MOTENAME", 1};
constexpr size_t max_register_size = 16U << 20;

// In the order in which they were first met.
using RegisteredFiles = std::vector<RegisteredFile>;

// Nothing for a register that is damaged or from a newer Mote, which is left as it is.
std::optional<RegisteredFiles> read_register(const Storage& storage, const std::string& register_name) {
  const std::optional<Bytes> bytes = storage.find(register_name, max_register_size);
  return bytes ? unseal_as<RegisteredFiles>(register_format, *bytes) : RegisteredFiles{};
}

std::string enter_file(RegisteredFiles& files, const RegisteredFile& file) {
  const auto find = [&](const auto& matches) { return std::find_if(files.begin(), files.end(), matches); };
  const auto has_path = [&](const RegisteredFile& old) { return old.path == file.path; };
  const auto has_moved_here = [&](const RegisteredFile& old) {
    return old.fingerprint == file.fingerprint && file_kind(old.path) == FileKind::missing;
  };
  auto entry = find(has_path);
  if ((entry == files.end() || entry->fingerprint != file.fingerprint) && find(has_moved_here) != files.end()) {
    std::erase_if(files, has_path);
    entry = find(has_moved_here);
  }
  if (entry == files.end()) {
    entry = files.insert(entry, file);
  }
  *entry = {file.path, file.fingerprint, entry->name};
  // Copies share a name only while they are the same. The first that was met keeps it.
  const auto holds_name = [&](const RegisteredFile& old) {
    return old.name == entry->name && old.fingerprint != file.fingerprint;
  };
  if (std::any_of(files.begin(), entry, holds_name) || !valid_id(entry->name)) {
    entry->name = id_of(name_from_path(file.path), hash_bytes(to_bytes(file)));
  }
  return entry->name;
}

}  // namespace

std::string registered_name(Storage& storage, const std::string& register_name, const RegisteredFile& file) {
  std::string name = file.name;
  const auto look_up = [&](bool writes) {
    const std::optional<RegisteredFiles> before = read_register(storage, register_name);
    RegisteredFiles files = before.value_or(RegisteredFiles{});
    name = enter_file(files, file);
    const bool has_changed = before && files != *before;
    if (has_changed && writes) {
      storage.write(register_name, seal(register_format, to_bytes(files)), {});
    }
    return has_changed;
  };
  try {
    if (look_up(false)) {
      storage.with_lock([&] { look_up(true); });
    }
  } catch (const Refusal&) {
    // The name serves all the same. It will just not follow the file.
  }
  return name;
}

std::optional<std::string> name_at_path(const Storage& storage, const std::string& register_name,
                                        const std::string& path) {
  try {
    for (const RegisteredFile& file : read_register(storage, register_name).value_or(RegisteredFiles{})) {
      if (file.path == path && valid_id(file.name)) {
        return file.name;
      }
    }
  } catch (const Refusal&) {
    // A register that cannot be read knows no file.
  }
  return std::nullopt;
}

}  // namespace mote
