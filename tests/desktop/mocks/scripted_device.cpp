// Preloaded in front of PortAudio, it stands in for all of it with a device that has no clock. It prints `opened
// MILLISECONDS` for each stream, and `steady` once a stream has taken 100 blocks. MOTE_DEVICE_FAULT chooses its fault:
//   underflows   a stream of under 40 ms reports an underflow at each write
//   runs_empty   a stream of under 40 ms is always found empty, and reports nothing
//   stumbles     each stream reports two underflows
//   stalls       the first stream takes ten blocks and then stays full, with no error
#include <portaudio.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <string_view>

namespace {

PaStreamInfo granted{};
int streams = 0;
int blocks = 0;

bool has_fault(std::string_view fault) {
  const char* chosen = std::getenv("MOTE_DEVICE_FAULT");
  return chosen != nullptr && chosen == fault;
}

bool is_too_short() { return granted.outputLatency < 0.04; }

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): PortAudio's names are not in our style
PaError Pa_Initialize() { return paNoError; }
PaError Pa_Terminate() { return paNoError; }
PaDeviceIndex Pa_GetDefaultOutputDevice() { return 0; }
PaError Pa_StartStream(PaStream* /*stream*/) { return paNoError; }
PaError Pa_CloseStream(PaStream* /*stream*/) { return paNoError; }
const PaStreamInfo* Pa_GetStreamInfo(PaStream* /*stream*/) { return &granted; }

const PaDeviceInfo* Pa_GetDeviceInfo(PaDeviceIndex /*device*/) {
  static const PaDeviceInfo info{.maxOutputChannels = 2, .defaultSampleRate = 44100};
  return &info;
}

PaError Pa_OpenStream(PaStream** stream, const PaStreamParameters* /*input*/, const PaStreamParameters* output,
                      double rate, unsigned long /*block*/, PaStreamFlags /*flags*/, PaStreamCallback* /*callback*/,
                      void* /*context*/) {
  granted = {.outputLatency = output->suggestedLatency, .sampleRate = rate};
  *stream = &granted;
  ++streams;
  blocks = 0;
  std::printf("opened %ld\n", std::lround(granted.outputLatency * 1000));
  std::fflush(stdout);
  return paNoError;
}

long Pa_GetStreamWriteAvailable(PaStream* /*stream*/) {
  if (has_fault("stalls") && streams == 1 && blocks == 10) {
    return 0;
  }
  const double seconds = has_fault("runs_empty") && is_too_short() ? 1.25 * granted.outputLatency : 0.004;
  return std::lround(seconds * granted.sampleRate);
}

PaError Pa_WriteStream(PaStream* /*stream*/, const void* /*samples*/, unsigned long /*count*/) {
  if (++blocks == 100) {
    std::puts("steady");
    std::fflush(stdout);
  }
  const bool underflows = (has_fault("underflows") && is_too_short()) || (has_fault("stumbles") && blocks <= 2);
  return underflows ? paOutputUnderflowed : paNoError;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
