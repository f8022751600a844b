#include "player/storage/state_slots.hpp"

#include <fmt/chrono.h>

#include <ctime>

#include "core/scanout.hpp"
#include "formats/refusal.hpp"
#include "platform/files.hpp"
#include "player/storage/safekeeping.hpp"

namespace mote {
namespace {

StateCard card_for(const StateFile& file) {
  const OpenedState opened = open_state(file);
  const Picture picture = scan_out(*opened.cart, opened.machine);
  Image thumbnail{{screen_size, screen_size}};
  for (const uint8_t index : picture.pixels) {
    thumbnail.pixels.push_back({picture.colors[index]});
  }
  const auto time = static_cast<std::time_t>(std::clamp<int64_t>(file.state.time, 0, UINT32_MAX));
  std::tm local{};
  localtime_r(&time, &local);
  return {fmt::format("{:%Y-%m-%d  %H:%M:%S}", local), std::move(thumbnail)};
}

// The bytes of the state that is about to be saved over. One that cannot be loaded must not push out a good older one,
// so it is set aside instead.
Bytes state_worth_keeping(const std::string& path) {
  if (file_kind(path) == FileKind::missing) {
    return {};
  }
  Bytes bytes = read_file(path, max_state_size);
  try {
    decode_state(path, bytes);
    return bytes;
  } catch (const Refusal&) {
    keep_copy(path + ".unreadable", bytes);
    return {};
  }
}

}  // namespace

void StateSlots::save(const std::string& name, int slot, SavedState state) {
  jobs_.wait();
  state.time = std::time(nullptr);
  const std::string path = path_of(name, slot, false);
  jobs_.start("could not save the state", [folder = folder_, path, slot, state = std::move(state)] {
    const Bytes bytes = encode_state(state);
    const FolderLock turn(folder);
    replace_with_previous(path, bytes, state_worth_keeping(path));
    Diagnostic note = as_note(fmt::format("saved state {}", slot + 1));
    note.file = path;
    return note;
  });
}

StateFile StateSlots::read(const std::string& name, int slot, bool older) const {
  jobs_.wait();
  const std::string path = path_of(name, slot, older);
  if (file_kind(path) == FileKind::missing) {
    refuse_file(path, fmt::format("slot {} has no {}state", slot + 1, older ? "older " : ""));
  }
  return read_state(path);
}

StateCards StateSlots::cards(const std::string& name) const {
  jobs_.wait();
  StateCards cards;
  for (int slot = 0; slot < state_slot_count; ++slot) {
    for (const bool older : {false, true}) {
      StateCard& card = cards[slot][older ? 1 : 0];
      try {
        const std::string path = path_of(name, slot, older);
        card = file_kind(path) == FileKind::missing ? card : card_for(read_state(path));
      } catch (const Refusal& refusal) {
        constexpr std::string_view needless = "this state is ";
        const std::string& cause = refusal.diagnostics.front().message;
        card.caption = cause.substr(cause.starts_with(needless) ? needless.size() : 0);
      }
    }
  }
  return cards;
}

std::string StateSlots::path_of(const std::string& name, int slot, bool older) const {
  const std::string path = fmt::format("{}/{}.{}.state", folder_, name, slot + 1);
  return older ? previous_path(path) : path;
}

}  // namespace mote
