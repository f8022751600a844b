#include "desktop/sound/sound_device.hpp"

#include <portaudio.h>

#include <algorithm>

#include "core/sound.hpp"
#include "desktop/sound/alsa_configuration.hpp"

namespace mote {
namespace {

// The latencies that devices offer as "low" are too low for a busy desktop.
constexpr double least_device_latency = 0.02;  // seconds
constexpr long fade_milliseconds = 10;

}  // namespace

SoundDevice::SoundDevice(SampleQueue& queue, const std::atomic<float>& gain)
    : gain_(gain), initialized_(prepare_alsa_configuration() && Pa_Initialize() == paNoError) {
  const PaDeviceIndex device = initialized_ ? Pa_GetDefaultOutputDevice() : paNoDevice;
  const PaDeviceInfo* info = device != paNoDevice ? Pa_GetDeviceInfo(device) : nullptr;
  if (info == nullptr) {
    return;
  }
  const double latency = std::max(info->defaultLowOutputLatency, least_device_latency);
  for (const double rate : {double{sample_rate}, info->defaultSampleRate, 48000.0}) {
    // Stereo comes first because some systems send a single channel to the left ear only.
    for (const size_t channels : {2, 1}) {
      if (open(queue, device, {rate, channels}, latency)) {
        return;
      }
    }
  }
}

SoundDevice::~SoundDevice() {
  if (playing()) {
    fading_out_ = true;
    Pa_Sleep(static_cast<long>(latency_ * 2000) + fade_milliseconds);
  }
  if (stream_ != nullptr) {
    Pa_CloseStream(stream_);
  }
  if (initialized_) {
    Pa_Terminate();
  }
}

bool SoundDevice::playing() const { return stream_ != nullptr && Pa_IsStreamActive(stream_) == 1; }

bool SoundDevice::open(SampleQueue& queue, int device, DeviceFormat format, double latency) {
  const PaStreamParameters parameters{.device = device,
                                      .channelCount = static_cast<int>(format.channels),
                                      .sampleFormat = paFloat32,
                                      .suggestedLatency = latency};
  const auto callback = [](const void*, void* output, unsigned long samples, const PaStreamCallbackTimeInfo*,
                           PaStreamCallbackFlags, void* self) -> int {
    static_cast<SoundDevice*>(self)->fill(static_cast<float*>(output), samples);
    return paContinue;
  };
  PaStream* stream = nullptr;
  if (Pa_OpenStream(&stream, nullptr, &parameters, format.rate, paFramesPerBufferUnspecified, paDitherOff, callback,
                    this) != paNoError) {
    return false;
  }
  const PaStreamInfo* granted = Pa_GetStreamInfo(stream);
  format.rate = granted != nullptr ? granted->sampleRate : format.rate;
  latency_ = granted != nullptr ? granted->outputLatency : latency;
  channels_ = format.channels;
  playback_.emplace(queue, format);
  if (Pa_StartStream(stream) != paNoError) {
    Pa_CloseStream(stream);
    return false;
  }
  stream_ = stream;
  return true;
}

void SoundDevice::fill(float* output, size_t samples) {
  playback_->fill({output, samples * channels_}, fading_out_ ? 0 : gain_.load());
}

}  // namespace mote
