// System calls that beep, and play the cart's effects and music.
#include <algorithm>
#include <array>

#include "core/arithmetic.hpp"
#include "core/system_call.hpp"

namespace mote {
namespace {

constexpr uint32_t max_beep_notes = 256;
constexpr int64_t cycles_per_beep_note = 50;

int32_t volume_of_fix(int32_t amount) { return std::clamp(amount, 0, fix_one) / (fix_one / full_volume); }

// Whether the pairs can be played. If not, the cart has faulted.
bool check_beep(Context& context, Slice<int32_t> notes) {
  if (notes.size % 2 != 0) {
    context.fail("`beep` takes pairs of hertz and milliseconds, but the last of its numbers has no partner");
  } else if (notes.size / 2 > max_beep_notes) {
    context.fail("`beep` takes at most " + std::to_string(max_beep_notes) + " notes, not " +
                 std::to_string(notes.size / 2));
  }
  int64_t total = 0;
  for (uint32_t i = 1; i < notes.size && !context.stopped(); i += 2) {
    total += notes[i];
    if (notes[i] < 0) {
      context.fail("a note cannot last " + std::to_string(notes[i]) + " milliseconds");
    } else if (samples_in(total) > max_sound_length) {
      context.fail("a beep lasts at most " + std::to_string(max_sound_minutes) + " minutes");
    }
  }
  return !context.stopped();
}

void beep(Context& context, Slice<int32_t> notes, int32_t duty, int32_t volume) {
  if (!check_beep(context, notes)) {
    return;
  }
  context.charge(notes.size / 2 * cycles_per_beep_note);
  const int64_t percent = (int64_t{duty} * 100 + fix_one / 2) / fix_one;
  Sound sound{.instruments = {{.duty = static_cast<int16_t>(std::clamp<int64_t>(percent, 1, 99))}}};
  int64_t milliseconds = 0;
  for (uint32_t i = 0; i < notes.size; i += 2) {
    const auto start = static_cast<int32_t>(samples_in(milliseconds));
    milliseconds += notes[i + 1];
    const auto end = static_cast<int32_t>(samples_in(milliseconds));
    if (notes[i] >= lowest_hertz && notes[i] <= highest_hertz && end > start) {
      const int32_t pitch = pitch_of_hertz(notes[i]);
      sound.parts[0].push_back({.start = start,
                                .length = end - start,
                                .pitch = pitch,
                                .final_pitch = pitch,
                                .volume = static_cast<int16_t>(volume_of_fix(volume))});
      sound.length = end;
    }
  }
  context.machine.beeper.beep = std::move(sound);
  start_effect(context.machine.beeper, context.cart->sounds, Beeper::beep_sound);
}

// Whether it is `.none` or one of the cart's sounds. If not, the cart has faulted.
bool check_sound(Context& context, int32_t sound) {
  if (static_cast<uint32_t>(sound) > context.cart->sounds.size()) {
    context.fail("the cart has no sound number " + std::to_string(sound));
  }
  return !context.stopped();
}

void play(Context& context, int32_t sound) {
  if (check_sound(context, sound) && sound != Beeper::no_sound) {
    start_effect(context.machine.beeper, context.cart->sounds, sound);
  }
}

void play_music(Context& context, int32_t sound) {
  if (check_sound(context, sound)) {
    start_music(context.machine.beeper, sound);
  }
}

void music_volume(Context& context, int32_t amount) { context.machine.beeper.music_volume = volume_of_fix(amount); }
void stop_sounds(Context& context) { silence(context.machine.beeper); }

constexpr std::array sound_calls{
    system_call<beep>("fn beep(notes: [int], duty = 0.5, volume = 1.0)", 20,
                      "Plays up to 256 pairs of hertz and milliseconds, such as `[440, 500]`, in place of the beep "
                      "before. A frequency outside 20 to 20,000, such as 0, is a rest."),
    system_call<play>("fn play(sound: Sound)", 20,
                      "Plays a sound once, on voices borrowed from the music. If it is playing, it starts again."),
    system_call<play_music>("fn play_music(sound: Sound)", 2,
                            "Plays a sound as a loop, unless it is the music already. `.none` stops the music."),
    system_call<music_volume>("fn music_volume(amount: fix)", 1,
                              "Sets the volume of this and later music, from 0 to 1. Effects keep theirs."),
    system_call<stop_sounds>("fn stop_sounds()", 2, "Stops the music, the beep and every effect."),
};

}  // namespace

Device sound_device() { return {.title = "Sound", .calls = sound_calls}; }

}  // namespace mote
