// Preloaded in front of PortAudio, it makes the sound device refuse all but 48000 Hz in stereo, as some hardware does.
#include <dlfcn.h>
#include <portaudio.h>

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): PortAudio's names are not in our style
PaError Pa_OpenStream(PaStream** stream, const PaStreamParameters* input, const PaStreamParameters* output, double rate,
                      unsigned long block, PaStreamFlags flags, PaStreamCallback* callback, void* context) {
  if (output->channelCount != 2) {
    return paInvalidChannelCount;
  }
  if (rate != 48000) {
    return paInvalidSampleRate;
  }
  const auto open = reinterpret_cast<decltype(&Pa_OpenStream)>(dlsym(RTLD_NEXT, "Pa_OpenStream"));
  return open(stream, input, output, rate, block, flags, callback, context);
}
