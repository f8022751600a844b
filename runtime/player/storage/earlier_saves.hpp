// The last ten saves of a cart that were set aside. Each is a whole save file, `FILE.earlier-1` to `FILE.earlier-10`.
#pragma once

#include "player/storage/save_store.hpp"
#include "player/storage/storage.hpp"

namespace mote {

class EarlierSaves {
 public:
  static constexpr int capacity = 10;

  EarlierSaves(Storage& storage, std::string file) : storage_(storage), file_(std::move(file)) {}

  // The latest first. It leaves out any that cannot be read.
  [[nodiscard]] std::vector<EarlierSave> list() const;
  // Takes the place of an equal save, of `outdated`, of none, or else of the oldest. Gives the name of its file.
  std::string add(const SaveData& save, AsideReason reason, const SaveData& outdated = {});

 private:
  [[nodiscard]] std::string name_of(int place) const { return file_ + ".earlier-" + std::to_string(place); }
  // An empty save when there is none.
  [[nodiscard]] EarlierSave read(int place) const;

  Storage& storage_;
  std::string file_;
};

}  // namespace mote
