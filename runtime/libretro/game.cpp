#include "libretro/game.hpp"

#include "core/snapshot.hpp"
#include "formats/carts/cart_assets.hpp"
#include "formats/carts/packed_cart.hpp"
#include "formats/refusal.hpp"
#include "formats/stored/file_header.hpp"

namespace mote::libretro {
namespace {

constexpr Format state_format{"MOTERTRO", 1};
// For the two parts of a machine that change size, the beep and the fault. A fault is cut down to fit.
constexpr size_t spare_state_size = 4096;
constexpr size_t max_fault_message = 512;
constexpr size_t max_fault_calls = 32;
constexpr int longest_run_ahead = 12;  // in frames, as RetroArch has it

struct State {
  uint64_t cart_hash = 0;
  Bytes snapshot;
  Bytes save_ram;  // so that a frame which run-ahead takes back leaves no commit behind

  static void transfer(auto& archive, auto& self) { archive(self.cart_hash, self.snapshot, self.save_ram); }
};

Session::CartPointer open_cart(const Game::Content& content) {
  return make_playable(unpack_cart({}, content.packed_cart).cart, content.name, {content.name});
}

}  // namespace

Game::Game(const Content& content, uint64_t seed, SessionListener listener)
    : cart_(open_cart(content)),
      cart_hash_(hash_bytes(to_bytes(*cart_->cart))),
      save_ram_(cart_->cart, content.save_folder),
      session_(cart_, {.seed = seed}, &saves_, std::move(listener)),
      player_(session_, *this,
              {{.quit = true}, default_assets().cart.font, packed_settings(no_files_), no_files_, jobs_}) {
  player_.panel().set_device(Control::Kind::pad);
  player_.panel().labels().set_pad_make(PadMake::retropad);
  player_.follow_session();
  state_size_ = sealed_state().size() + spare_state_size;
}

// The front end fills save RAM at some time between loading the cart and its first frame.
void Game::begin_frame() {
  if (save_ram_.take_outside_change()) {
    session_.progress().load(cart_->cart);
  }
  // No number has been drawn yet, so the generator still holds the seed.
  if (const Machine& machine = session_.machine(); machine.frame == 0) {
    session_.reseed(machine.random_state);
    session_.restart();
  }
}

const Samples& Game::run() {
  frames_since_quitting_ = session_.over() ? frames_since_quitting_ + 1 : 0;
  ++frames_since_loading_;
  sound_ = {};
  player_.play_frames(1);
  player_.update(clock_now(), {});
  return sound_;
}

void Game::reset(uint64_t seed) {
  session_.reseed(seed);
  session_.restart();
  player_.panel().menu().close();
  player_.follow_session();
}

bool Game::has_quit() const { return chose_to_quit_ || frames_since_quitting_ > longest_run_ahead; }

bool Game::write_state(std::span<uint8_t> target) const {
  return target.size() >= state_size_ && fill_with(target, sealed_state());
}

bool Game::read_state(ByteView source, Loading loading) {
  const auto state = unseal_as<State>(state_format, source);
  if (!state || state->cart_hash != cart_hash_ || state->save_ram.size() != save_ram_.contents().size()) {
    return false;
  }
  std::optional<Machine> machine = restore_snapshot(cart_->cart, state->snapshot);
  if (!machine) {
    return false;
  }
  if (loading == Loading::to_undo) {
    save_ram_.take_back(state->save_ram);
  } else if (std::exchange(frames_since_loading_, 0) > longest_run_ahead + 1) {
    // A front end rewinds by loading a state before each frame. What those frames commit is no progress, and setting it
    // aside would push out the save that the rewind began with.
    session_.progress().set_aside_before_next_commit(AsideReason::loaded_state);
  }
  session_.load_machine(std::move(*machine));
  player_.follow_session();
  return true;
}

Bytes Game::sealed_state() const {
  Machine machine = session_.machine();
  Fault& fault = machine.fault;
  fault.message.resize(std::min(fault.message.size(), max_fault_message));
  fault.stack.resize(std::min(fault.stack.size(), max_fault_calls));
  return seal(state_format, to_bytes(State{cart_hash_, take_snapshot(machine), save_ram_.contents()}));
}

}  // namespace mote::libretro
