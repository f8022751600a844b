#include "desktop/sound/sound_system.hpp"

#include <portaudio.h>

#ifdef MOTE_HAS_ALSA
#include <alsa/asoundlib.h>
#endif
#ifdef MOTE_HAS_JACK
#include <jack/jack.h>
#endif

namespace mote {
namespace {

[[maybe_unused]] void ignore_alsa_error(const char* /*file*/, int /*line*/, const char* /*function*/, int /*error*/,
                                        const char* /*format*/, ...) {}

// PortAudio tries every device that might exist, and ALSA and JACK would print a few lines for each that does not.
bool start_portaudio() {
#ifdef MOTE_HAS_JACK
  jack_set_error_function([](const char* /*message*/) {});
#endif
#ifdef MOTE_HAS_ALSA
  snd_lib_error_set_handler(ignore_alsa_error);
  // PortAudio aborts the program if ALSA's configuration names no device at all.
  if (snd_config_update() < 0 || snd_config == nullptr || snd_config_search(snd_config, "pcm.default", nullptr) < 0) {
    return false;
  }
#endif
  const bool started = Pa_Initialize() == paNoError;
#ifdef MOTE_HAS_ALSA
  // This unloads the plug-ins that were opened only to be listed. Some of them bring in all of FFmpeg.
  snd_config_update_free_global();
#endif
  return started;
}

}  // namespace

SoundSystem::SoundSystem() : started_(start_portaudio()) {}

SoundSystem::~SoundSystem() {
  if (started_) {
    Pa_Terminate();
  }
}

int SoundSystem::default_device() const { return started_ ? Pa_GetDefaultOutputDevice() : paNoDevice; }

}  // namespace mote
