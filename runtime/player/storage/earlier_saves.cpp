#include "player/storage/earlier_saves.hpp"

#include <algorithm>
#include <ctime>
#include <tuple>

namespace mote {

std::vector<EarlierSave> EarlierSaves::list() const {
  std::vector<EarlierSave> saves;
  for (int place = 1; place <= capacity; ++place) {
    if (EarlierSave earlier = read(place); !earlier.save.empty()) {
      const auto is_later = [&](const EarlierSave& other) { return other.label.order > earlier.label.order; };
      saves.insert(std::find_if_not(saves.begin(), saves.end(), is_later), std::move(earlier));
    }
  }
  return saves;
}

std::string EarlierSaves::add(const SaveData& save, AsideReason reason, const SaveData& outdated) {
  uint64_t latest = 0;
  // For each place, how much it would cost to fill it.
  std::vector<std::tuple<bool, bool, uint64_t, int>> costs;
  for (int place = 1; place <= capacity; ++place) {
    const EarlierSave old = read(place);
    latest = std::max(latest, old.label.order);
    costs.emplace_back(old.save != save, old.save.empty() || old.save != outdated, old.label.order, place);
  }
  std::string name = name_of(std::get<int>(*std::min_element(costs.begin(), costs.end())));
  storage_.write(name, encode_save(save, {reason, latest + 1, std::time(nullptr)}), {});
  return name;
}

EarlierSave EarlierSaves::read(int place) const {
  try {
    const Bytes bytes = storage_.find(name_of(place), max_save_file_size).value_or(Bytes{});
    if (auto decoded = decode_save(bytes); std::holds_alternative<SaveData>(decoded)) {
      return {std::get<SaveData>(std::move(decoded)), decode_save_label(bytes).value_or(SaveLabel{})};
    }
  } catch (const Refusal&) {
    // Writing there gives the cause.
  }
  return {};
}

}  // namespace mote
