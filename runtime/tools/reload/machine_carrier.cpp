// One rule holds throughout: what the author has edited takes its new value, and the rest stays as the cart has left
// it.
#include "tools/reload/machine_carrier.hpp"

#include <algorithm>
#include <numeric>

#include "tools/reload/ram_carrier.hpp"

namespace mote {
namespace {

using Renumbering = std::vector<std::optional<size_t>>;

// For each of the old assets, the number of the new one with its name. A packed cart has no names, and keeps its order.
Renumbering renumber_assets(const std::vector<std::string>& before, size_t old_count,
                            const std::vector<std::string>& after, size_t count) {
  Renumbering numbers(old_count);
  for (size_t old = 0; old < old_count; ++old) {
    const size_t now =
        before.size() == old_count ? std::find(after.begin(), after.end(), before[old]) - after.begin() : old;
    numbers[old] = now < count ? std::optional(now) : std::nullopt;
  }
  return numbers;
}

// `map` is the new cart's. Says whether that differs from the old cart's.
bool carry_map(const Map& old_original, const Map& old_map, const Renumbering& cells, Map& map) {
  bool changed = old_map.width != map.width || old_map.height != map.height;
  for (int y = 0; y < std::min(old_map.height, map.height); ++y) {
    for (int x = 0; x < std::min(old_map.width, map.width); ++x) {
      const size_t old_index = y * old_map.width + x;
      uint8_t& cell = map.cells[y * map.width + x];
      if (cells[old_original.cells[old_index]] == cell) {
        cell = cells[old_map.cells[old_index]].value_or(cell);
      } else {
        changed = true;
      }
    }
  }
  return changed;
}

// A bank is taken to have come from the palette that it has most in common with.
void carry_bank(Palette& bank, const std::vector<Palette>& before, const Renumbering& numbers,
                const std::vector<Palette>& after) {
  const auto likeness = [&](const Palette& palette) {
    return std::inner_product(bank.begin(), bank.end(), palette.begin(), 0, std::plus{}, std::equal_to{});
  };
  const auto source = std::max_element(before.begin(), before.end(),
                                       [&](const Palette& a, const Palette& b) { return likeness(a) < likeness(b); });
  if (const std::optional<size_t> now = numbers[source - before.begin()]) {
    for (size_t color = 0; color < bank.size(); ++color) {
      bank[color] = bank[color] == (*source)[color] ? after[*now][color] : bank[color];
    }
  }
}

void carry_beeper(Beeper& beeper, const Renumbering& numbers, const std::vector<Sound>& sounds) {
  const auto successor = [&](int32_t sound) {
    return sound > 0 && numbers[sound - 1] ? static_cast<int32_t>(*numbers[sound - 1]) + 1 : Beeper::no_sound;
  };
  beeper.music = successor(beeper.music);
  if (beeper.music == Beeper::no_sound || beeper.music_time >= sounds[beeper.music - 1].length) {
    beeper.music_time = 0;
  }
  for (Beeper::Voice& voice : beeper.voices) {
    if (voice.effect > 0) {
      voice.effect = successor(voice.effect);
      if (voice.effect == Beeper::no_sound || voice.time >= part_end(sounds[voice.effect - 1], voice.part)) {
        voice = {.oscillator = voice.oscillator};
      }
    }
  }
}

}  // namespace

std::optional<CarriedMachine> carry_machine(const LoadedCart& before, const Machine& machine, const LoadedCart& after,
                                            const SaveData& save) {
  const Cart& old_cart = *before.cart;
  const Cart& cart = *after.cart;
  CarriedMachine result{machine};
  if (before.symbol_map && after.symbol_map) {
    result.machine.ram = power_on(after.cart, 0, save).ram;
    result.machine.video() = machine.video();
    result.notes = carry_ram(before, machine.ram, after, result.machine.ram);
  } else if (old_cart.program != cart.program) {
    return std::nullopt;
  }

  const Renumbering cells =
      renumber_assets(before.asset_names.cells, old_cart.legend.size(), after.asset_names.cells, cart.legend.size());
  result.machine.map = cart.map;
  result.map_changed = carry_map(old_cart.map, machine.map, cells, result.machine.map);

  const Renumbering palettes = renumber_assets(before.asset_names.palettes, old_cart.palettes.size(),
                                               after.asset_names.palettes, cart.palettes.size());
  for (Palette& bank : result.machine.video().banks) {
    carry_bank(bank, old_cart.palettes, palettes, cart.palettes);
  }

  const Renumbering sounds =
      renumber_assets(before.asset_names.sounds, old_cart.sounds.size(), after.asset_names.sounds, cart.sounds.size());
  carry_beeper(result.machine.beeper, sounds, cart.sounds);
  return result;
}

}  // namespace mote
