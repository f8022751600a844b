#include "libretro/game.hpp"

#include <algorithm>
#include <utility>

#include "core/snapshot.hpp"
#include "formats/carts/packed_cart.hpp"
#include "formats/refusal.hpp"
#include "formats/stored/file_header.hpp"
#include "formats/stored/save_file.hpp"

namespace mote::libretro {
namespace {

constexpr Format state_format{"MOTERTRO", 1};
constexpr size_t max_fault_message = 512;
// For the two parts of a machine that change size: the beep and the fault.
constexpr size_t spare_state_size = 4096;
constexpr size_t save_ram_step = 16U << 10;
constexpr int longest_run_ahead = 12;  // in frames, as RetroArch has it

struct State {
  uint64_t cart_hash = 0;
  Bytes snapshot;
  Bytes save_ram;  // so that a frame which run-ahead takes back leaves no commit behind

  static void transfer(auto& archive, auto& self) { archive(self.cart_hash, self.snapshot, self.save_ram); }
};

VerifiedCart open_cart(ByteView packed) {
  auto verdict = VerifiedCart::verify(unpack_cart({}, packed));
  if (const Flaw* flaw = std::get_if<Flaw>(&verdict)) {
    refuse_file({}, "this cart cannot run: " + flaw->message);
  }
  return std::get<VerifiedCart>(std::move(verdict));
}

// Twice what the cart needs, which leaves room for the variables of its other versions.
size_t save_ram_size(const Program& program, const Bytes& ram) {
  const SaveData save = capture_save(program, ram);
  return save.empty() ? 0 : (2 * encode_save(save).size() / save_ram_step + 1) * save_ram_step;
}

// Nothing if it is damaged or from a newer Mote. Such save RAM is never written, so that it can still be rescued.
std::optional<SaveData> read_progress(ByteView save_ram) {
  if (std::all_of(save_ram.begin(), save_ram.end(), [](uint8_t byte) { return byte == 0; })) {
    return SaveData{};
  }
  auto decoded = decode_save(save_ram);
  auto* save = std::get_if<SaveData>(&decoded);
  return save != nullptr ? std::optional(std::move(*save)) : std::nullopt;
}

bool fill_with(std::span<uint8_t> target, ByteView bytes) {
  if (bytes.size() > target.size()) {
    return false;
  }
  std::fill(std::copy(bytes.begin(), bytes.end(), target.begin()), target.end(), 0);
  return true;
}

}  // namespace

Game::Game(ByteView packed_cart, uint64_t seed)
    : cart_(open_cart(packed_cart)),
      cart_hash_(hash_bytes(to_bytes(*cart_))),
      machine_(power_on(cart_, seed)),
      save_ram_(save_ram_size(cart_->program, machine_.ram)) {
  state_size_ = sealed_state().size() + spare_state_size;
}

Output Game::run(const Input& input) {
  frames_since_quitting_ = machine_.status == Machine::Status::quit ? frames_since_quitting_ + 1 : 0;
  if (machine_.status != Machine::Status::running) {
    return {};
  }
  // The front end fills save RAM at some time between loading the cart and its first frame.
  if (machine_.frame == 0) {
    power_up();
  }
  Output output = run_frame(cart_, machine_, input);
  if (output.commit) {
    store(*output.commit);
  }
  if (machine_.status == Machine::Status::faulted) {
    report_fault();
  }
  return output;
}

void Game::reset(uint64_t seed) { machine_ = power_on(cart_, seed); }

bool Game::has_quit() const { return frames_since_quitting_ > longest_run_ahead; }

std::vector<std::string> Game::take_notices() { return std::exchange(notices_, {}); }

bool Game::write_state(std::span<uint8_t> target) const {
  return target.size() >= state_size_ && fill_with(target, sealed_state());
}

bool Game::read_state(ByteView source, Loading loading) {
  const auto contents = unseal(state_format, source);
  const auto* bytes = std::get_if<ByteView>(&contents);
  const std::optional<State> state = bytes != nullptr ? from_bytes<State>(*bytes) : std::nullopt;
  if (!state || state->cart_hash != cart_hash_ || state->save_ram.size() != save_ram_.size()) {
    return false;
  }
  std::optional<Machine> machine = restore_snapshot(cart_, state->snapshot);
  if (!machine) {
    return false;
  }
  machine_ = std::move(*machine);
  if (loading == Loading::to_undo && state->save_ram != save_ram_ && read_progress(save_ram_) &&
      read_progress(state->save_ram)) {
    fill_with(save_ram_, state->save_ram);
  }
  return true;
}

Bytes Game::sealed_state() const {
  return seal(state_format, to_bytes(State{cart_hash_, take_snapshot(machine_), save_ram_}));
}

void Game::power_up() {
  const std::optional<SaveData> progress = read_progress(save_ram_);
  if (!progress) {
    notices_.emplace_back("Nothing will be saved: the save file is damaged or from a newer Mote. Move it away.");
  }
  // No number has been drawn yet, so the generator still holds the seed.
  machine_ = power_on(cart_, machine_.random_state, progress.value_or(SaveData{}));
}

void Game::store(const SaveData& commit) {
  const std::optional<SaveData> progress = read_progress(save_ram_);
  if (progress && !fill_with(save_ram_, encode_save(merge_saves(*progress, commit)))) {
    fill_with(save_ram_, encode_save(commit));
  }
}

void Game::report_fault() {
  // Cut down to fit in a save state.
  machine_.fault = {machine_.fault.message.substr(0, max_fault_message)};
  notices_.push_back("The cart has stopped: " + printable(machine_.fault.message));
}

}  // namespace mote::libretro
