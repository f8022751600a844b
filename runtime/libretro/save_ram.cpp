#include "libretro/save_ram.hpp"

#include <algorithm>

#include "formats/bytes.hpp"
#include "formats/refusal.hpp"
#include "player/storage/progress.hpp"

namespace mote::libretro {
namespace {

// Twice what the cart needs, which leaves room for the variables of its other versions. States depend on it.
size_t save_ram_size(const VerifiedCart& cart) {
  constexpr size_t step = 16U << 10;
  const SaveData save = untouched_save(cart);
  return save.empty() ? 0 : (2 * encode_save(save).size() / step + 1) * step;
}

bool is_blank(const Bytes& ram) { return std::count(ram.begin(), ram.end(), 0) == std::ssize(ram); }
bool is_usable(const Bytes& ram) { return is_blank(ram) || std::holds_alternative<SaveData>(decode_save(ram)); }

}  // namespace

bool fill_with(std::span<uint8_t> target, ByteView bytes) {
  if (bytes.size() > target.size()) {
    return false;
  }
  std::fill(std::copy(bytes.begin(), bytes.end(), target.begin()), target.end(), 0);
  return true;
}

SaveRam::SaveRam(const VerifiedCart& cart, const std::optional<std::string>& folder)
    : ram_(save_ram_size(cart)), others_(std::make_unique<MemoryStorage>()) {
  if (folder) {
    others_ = std::make_unique<DiskStorage>(*folder);
  }
}

bool SaveRam::take_outside_change() {
  const bool has_changed = ram_ != last_seen_;
  if (has_changed) {
    last_seen_ = ram_;
  }
  return has_changed;
}

void SaveRam::take_back(const Bytes& earlier) {
  if (earlier != ram_ && is_usable(ram_) && is_usable(earlier)) {
    fill_with(ram_, earlier);
  }
}

std::optional<Bytes> SaveRam::find(const std::string& name, size_t limit) const {
  if (!has_extension(name, ".save")) {
    return others_->find(name, limit);
  }
  if (!is_usable(ram_)) {
    refuse_file({}, "the save file is damaged or from a newer Mote. Nothing will be saved until you move it away");
  }
  return is_blank(ram_) ? std::nullopt : std::optional(ram_);
}

void SaveRam::write(const std::string& name, ByteView bytes, ByteView /*previous*/) {
  if (!has_extension(name, ".save")) {
    others_->check_writable();
    return others_->write(name, bytes, {});
  }
  // The cart's own variables come first, and always fit.
  for (auto save = std::get<SaveData>(decode_save(bytes)); !fill_with(ram_, encode_save(save, {}));) {
    save.pop_back();
  }
  last_seen_ = ram_;
}

}  // namespace mote::libretro
