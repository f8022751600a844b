#include "desktop/sound/sound_device.hpp"

#include <portaudio.h>

#include <algorithm>
#include <thread>

#include "core/sound.hpp"

namespace mote {
namespace {

constexpr std::chrono::milliseconds feeding_interval{4};
constexpr std::chrono::milliseconds fade_time{10};
constexpr std::chrono::milliseconds greatest_latency{250};
// A stream whose server has stalled or restarted may report no error, and only stay full.
constexpr std::chrono::seconds longest_time_full{2};
// ALSA's PulseAudio plug-in does not report every underflow. Its buffer is a quarter longer than the latency, so this
// much room, as a multiple of the latency, means that it was empty.
constexpr double empty_room = 1.2;
// A lone underflow is a busy moment, which is no reason to delay all later sound.
constexpr int underflows_to_grow = 3;
constexpr std::chrono::seconds underflow_memory{2};

}  // namespace

void SoundDevice::StreamCloser::operator()(void* stream) const { Pa_CloseStream(stream); }

SoundDevice::SoundDevice(const SoundSystem& system, SampleQueue& queue, std::chrono::milliseconds latency)
    : index_(system.default_device()), queue_(queue), latency_(latency) {
  open();
}

SoundDevice::Progress SoundDevice::feed(float gain) {
  std::this_thread::sleep_for(feeding_interval);
  time_since_underflow_ += feeding_interval;
  const long room = Pa_GetStreamWriteAvailable(stream_.get());
  if (room == 0 && time_full_ < longest_time_full) {
    time_full_ += feeding_interval;
    return Progress::full;
  }
  time_full_ = {};
  PaError result = paDeviceUnavailable;
  if (room > 0) {
    block_.resize(room * format_.channels);
    playback_->fill(block_, gain);
    result = Pa_WriteStream(stream_.get(), block_.data(), room);
  }
  if (result != paNoError && result != paOutputUnderflowed) {
    stream_.reset();
  } else if (result == paOutputUnderflowed ||
             static_cast<double>(room) > empty_room * latency_seconds() * format_.rate) {
    note_underflow();
  }
  return is_open() ? Progress::took_sound : Progress::lost;
}

void SoundDevice::fade_out() {
  for (auto left = 2 * latency_ + fade_time; left.count() > 0 && is_open(); left -= feeding_interval) {
    feed(0);
  }
}

void SoundDevice::open() {
  stream_.reset();
  const PaDeviceInfo* info = Pa_GetDeviceInfo(index_);
  if (info == nullptr) {
    return;
  }
  for (const double rate : {double{sample_rate}, info->defaultSampleRate, 48000.0}) {
    // Stereo comes first because some systems send a single channel to the left ear only.
    for (const size_t channels : {2, 1}) {
      if (open_as({rate, channels})) {
        return;
      }
    }
  }
}

bool SoundDevice::open_as(DeviceFormat format) {
  const PaStreamParameters parameters{
      .device = index_,
      .channelCount = static_cast<int>(format.channels),
      .sampleFormat = paFloat32,
      .suggestedLatency = std::max(latency_seconds(), Pa_GetDeviceInfo(index_)->defaultLowOutputLatency)};
  PaStream* stream = nullptr;
  if (Pa_OpenStream(&stream, nullptr, &parameters, format.rate, paFramesPerBufferUnspecified, paDitherOff, nullptr,
                    nullptr) != paNoError) {
    return false;
  }
  stream_.reset(stream);
  format.rate = Pa_GetStreamInfo(stream)->sampleRate;
  format_ = format;
  playback_.emplace(queue_, format);
  if (Pa_StartStream(stream) != paNoError) {
    stream_.reset();
  }
  return is_open();
}

void SoundDevice::note_underflow() {
  recent_underflows_ = time_since_underflow_ < underflow_memory ? recent_underflows_ + 1 : 1;
  time_since_underflow_ = {};
  if (recent_underflows_ >= underflows_to_grow && latency_ < greatest_latency) {
    recent_underflows_ = 0;
    latency_ = std::min(latency_ * 3 / 2, greatest_latency);
    open();
  }
}

}  // namespace mote
