// Writes sound to a WAV file as it is made: one channel, 16 bits.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>

#include "formats/bytes.hpp"

namespace mote {

// The file appears when `finish` is called. Each call may throw a Refusal.
class WavWriter {
 public:
  WavWriter(std::unique_ptr<ByteSink> file, uint32_t samples_per_second);

  // Refuses to go past the 4 GiB that the format can hold.
  void write(std::span<const int16_t> samples);
  void finish();

 private:
  std::unique_ptr<ByteSink> file_;
  uint32_t samples_per_second_;
  uint32_t data_size_ = 0;
};

}  // namespace mote
