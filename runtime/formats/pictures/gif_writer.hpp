// Writes the machine's pictures to an animated GIF as they are made. It shows 30 a second, because a GIF counts time in
// hundredths and browsers slow down a delay of less than two.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/scanout.hpp"
#include "formats/bytes.hpp"

struct GifFileType;

namespace mote {

// The file appears when `finish` is called. Each call may throw a Refusal.
class GifWriter {
 public:
  static constexpr int frames_per_picture = 2;

  explicit GifWriter(std::unique_ptr<ByteSink> file, int scale = 1, size_t max_mebibytes = 1024);

  // The picture stands for `frames_per_picture` frames. Refuses one more once the file has reached its limit.
  void write(const Picture& picture);
  // With no pictures it shows black.
  void finish();

 private:
  // What a picture changes, in colours of its own.
  struct Patch {
    Box area;
    std::vector<Rgb> colors;
    int transparent = -1;
    Bytes pixels;
  };

  [[nodiscard]] Box changed_area(const std::vector<Rgb>& next) const;
  [[nodiscard]] Patch cut_patch(const std::vector<Rgb>& next, Box area) const;
  void write_waiting_patch();
  void check(int result);

  std::unique_ptr<ByteSink> file_;
  int scale_;
  size_t max_mebibytes_;
  size_t written_ = 0;  // bytes
  Bytes encoded_;       // what giflib has made and the file has not had
  std::unique_ptr<GifFileType, void (*)(GifFileType*)> gif_;
  std::vector<Rgb> shown_;
  Patch waiting_;  // until it is known how long it stays
  uint64_t waiting_since_ = 0;
  uint64_t pictures_ = 0;
};

}  // namespace mote
