// The functions that the page calls. Bytes and text cross in one buffer: the page fills it before a call that takes
// them, and reads it after one that gives them.
#include "core/scanout.hpp"
#include "core/snapshot.hpp"
#include "formats/bytes.hpp"
#include "formats/pictures/image.hpp"
#include "formats/stored/save_file.hpp"
#include "player/sound/playback.hpp"
#include "web/module/player.hpp"
#include "web/page_cart.hpp"

namespace mote {
namespace {

Bytes buffer;
std::optional<Player> player;
std::optional<Playback> playback;

}  // namespace

extern "C" {

void resize_buffer(size_t size) { buffer.resize(size); }
uint8_t* buffer_address() { return buffer.data(); }
size_t buffer_size() { return buffer.size(); }

// Takes a cart. Every function below needs this one to have succeeded.
bool insert_cart() {
  if (std::optional<Cart> cart = from_page_bytes(buffer)) {
    auto verdict = VerifiedCart::verify(std::move(*cart));
    if (auto* verified = std::get_if<VerifiedCart>(&verdict)) {
      player.emplace(std::move(*verified));
    }
  }
  return player.has_value();
}

// Takes a save file. The result is 0, or 1 if it is damaged, or 2 if it is from a newer Mote.
int insert_save() {
  auto save = decode_save(buffer);
  if (const auto* problem = std::get_if<SaveProblem>(&save)) {
    return *problem == SaveProblem::damaged ? 1 : 2;
  }
  player->set_save(std::get<SaveData>(std::move(save)));
  return 0;
}

// Gives a save file, which is empty unless there is something new to store.
void give_save() {
  const SaveData* save = player->take_save();
  buffer = save != nullptr ? encode_save(*save) : Bytes{};
}

void restart(uint32_t seed) { player->restart(seed); }

int take_due_frames(double milliseconds) {
  const std::chrono::duration<double, std::milli> time(milliseconds);
  return player->take_due_frames(Instant(std::chrono::duration_cast<Instant::duration>(time)));
}

void tick() { player->tick(); }
bool has_stopped() { return player->machine().status != Machine::Status::running; }
uint64_t machine_hash() { return state_hash(player->machine()); }

// Gives text, which is empty unless the cart has faulted.
void give_fault() {
  const std::string report = player->describe_fault();
  buffer.assign(report.begin(), report.end());
}

// Gives the screen as RGBA.
void give_picture() {
  const Picture picture = scan_out(player->cart(), player->machine());
  buffer.resize(picture.pixels.size() * 4);
  for (size_t index = 0; index < picture.pixels.size(); ++index) {
    const Rgb color = picture.colors[picture.pixels[index]];
    poke(&buffer[index * 4], std::array{red_of(color), green_of(color), blue_of(color), opaque});
  }
}

void open_sound(double rate, double burst_seconds) {
  playback.emplace(player->sound(), DeviceFormat{.rate = rate, .burst_seconds = burst_seconds});
}

// Gives so many samples, as 32-bit floats.
void give_sound(size_t count, float gain) {
  std::vector<float> samples(count);
  playback->fill(samples, gain);
  buffer.resize(count * sizeof(float));
  std::memcpy(buffer.data(), samples.data(), buffer.size());
}

// These two take a key's code.
bool uses_key() { return player->controls().uses_key(as_text(buffer)); }
void set_key(bool down) { player->controls().set_key(as_text(buffer), down); }

void set_pad(size_t index, uint32_t buttons, float stick_x, float stick_y, float right_stick_x) {
  player->controls().set_pad(index, {buttons, stick_x, stick_y, right_stick_x});
}

// `buttons` are a PointerEvent's.
void set_pointer(int x, int y, unsigned buttons) {
  InputState& input = player->controls().input();
  input.point({x, y});
  input.click(0, (buttons & 1) != 0);
  input.click(1, (buttons & 2) != 0);
}

bool reads_text() { return player->controls().cart_reads_text(); }
// Takes text.
void type_text() { player->controls().input().type(as_text(buffer)); }
void release_all() { player->controls().release_all(); }
}

}  // namespace mote
