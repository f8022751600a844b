#include "formats/sound/wav_writer.hpp"

#include "formats/refusal.hpp"
#include "formats/signature.hpp"

namespace mote {
namespace {

constexpr uint32_t wav_header_size = 44;
// What the header says until the end is known. Players that read a pipe take it to mean "all that comes".
constexpr uint32_t max_wav_data_size = UINT32_MAX - 1 - wav_header_size;

Bytes wav_header(uint32_t samples_per_second, uint32_t data_size) {
  constexpr uint32_t format_size = 16;
  constexpr uint16_t pulse_code = 1;
  constexpr uint16_t channels = 1;
  constexpr uint16_t sample_size = 2;
  constexpr uint16_t sample_bits = 16;
  const auto tag = [](std::string_view name) { return peek<uint32_t>(as_bytes(name).data()); };
  ArchiveWriter header;
  header(tag("RIFF"), wav_header_size - 8 + data_size, tag("WAVE"));
  header(tag("fmt "), format_size, pulse_code, channels, samples_per_second, samples_per_second * sample_size,
         sample_size, sample_bits);
  header(tag("data"), data_size);
  return header.take();
}

}  // namespace

WavWriter::WavWriter(std::unique_ptr<ByteSink> file, uint32_t samples_per_second)
    : file_(std::move(file)), samples_per_second_(samples_per_second) {
  file_->write(wav_header(samples_per_second_, max_wav_data_size));
}

void WavWriter::write(std::span<const int16_t> samples) {
  if (samples.size_bytes() > max_wav_data_size - max_signature_size - data_size_) {
    refuse_file(file_->path(), "the sound is too long: a WAV file holds at most 4 GiB");
  }
  file_->write({reinterpret_cast<const uint8_t*>(samples.data()), samples.size_bytes()});
  data_size_ += static_cast<uint32_t>(samples.size_bytes());
}

void WavWriter::finish() {
  file_->write_at(0, wav_header(samples_per_second_, data_size_));
  file_->commit();
}

}  // namespace mote
