#include "player/storage/state_slots.hpp"

#include <ctime>

#include "core/scanout.hpp"
#include "formats/refusal.hpp"
#include "player/screen/screen_text.hpp"
#include "player/storage/stored_save.hpp"

namespace mote {
namespace {

std::string state_name(const std::string& name, int slot, bool older) {
  const std::string file = name + "." + std::to_string(slot + 1) + ".state";
  return older ? previous_name(file) : file;
}

StateCard card_for(const StateFile& file) {
  const OpenedState opened = open_state(file);
  const Picture picture = scan_out(*opened.cart, opened.machine);
  Image thumbnail{{screen_size, screen_size}};
  for (const uint8_t index : picture.pixels) {
    thumbnail.pixels.push_back({picture.colors[index]});
  }
  return {describe_age(file.state.time, std::time(nullptr)), std::move(thumbnail)};
}

// The bytes of the state that is about to be saved over. One that cannot be loaded must not push out a good older one,
// so it is set aside instead.
Bytes state_worth_keeping(Storage& storage, const std::string& file) {
  const std::optional<Bytes> bytes = storage.find(file, max_state_size);
  try {
    if (bytes) {
      decode_state(file, *bytes);
    }
    return bytes.value_or(Bytes{});
  } catch (const Refusal&) {
    storage.keep_copy(file + ".unreadable", *bytes);
    return {};
  }
}

}  // namespace

void StateSlots::save(const SaveName& name, int slot, SavedState state) {
  state.time = std::time(nullptr);
  jobs_.start("could not save the state",
              [&storage = storage_, file = state_name(name.name, slot, false), slot, state = std::move(state)] {
                const Bytes bytes = encode_state(state);
                storage.with_lock([&] { storage.write(file, bytes, state_worth_keeping(storage, file)); });
                Diagnostic note = as_note("saved state " + std::to_string(slot + 1));
                note.file = storage.path_of(file);
                return note;
              });
}

StateFile StateSlots::read(const SaveName& name, int slot, bool older) const {
  std::optional<StateFile> state = find(name, slot, older);
  if (!state) {
    refuse_file(storage_.path_of(state_name(name.name, slot, older)),
                "slot " + std::to_string(slot + 1) + (older ? " has no older state" : " has no state"));
  }
  return std::move(*state);
}

StateCards StateSlots::cards(const SaveName& name) const {
  StateCards cards;
  for (int slot = 0; slot < state_slot_count; ++slot) {
    for (const bool older : {false, true}) {
      StateCard& card = cards[slot][older ? 1 : 0];
      try {
        const std::optional<StateFile> state = find(name, slot, older);
        card = state ? card_for(*state) : card;
      } catch (const Refusal& refusal) {
        constexpr std::string_view needless = "this state is ";
        const std::string& cause = refusal.diagnostics.front().message;
        card.caption = cause.substr(cause.starts_with(needless) ? needless.size() : 0);
      }
    }
  }
  return cards;
}

// Until a slot is saved over, it shows what it held under the save's former name.
std::optional<StateFile> StateSlots::find(const SaveName& name, int slot, bool older) const {
  jobs_.wait();
  for (const std::string& start : {name.name, is_left_over(storage_, name) ? name.former : ""}) {
    const std::string file = state_name(start, slot, older);
    if (const std::optional<Bytes> bytes = start.empty() ? std::nullopt : storage_.find(file, max_state_size)) {
      return StateFile{storage_.path_of(file), decode_state(storage_.path_of(file), *bytes)};
    }
  }
  return std::nullopt;
}

}  // namespace mote
