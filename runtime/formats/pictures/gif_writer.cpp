#include "formats/pictures/gif_writer.hpp"

#include <gif_lib.h>

#include <algorithm>
#include <bit>
#include <new>

#include "formats/pictures/image.hpp"
#include "formats/refusal.hpp"

namespace mote {
namespace {

constexpr size_t max_gif_colors = 256;
constexpr Rgb no_color = ~Rgb{0};
constexpr uint64_t longest_gif_stay = 18'000;  // pictures; a delay has 16 bits

uint64_t hundredths_in(uint64_t pictures) {
  return (pictures * GifWriter::frames_per_picture * 100 + frames_per_second / 2) / frames_per_second;
}

int collect_gif_bytes(GifFileType* gif, const GifByteType* bytes, int size) {
  Bytes& encoded = *static_cast<Bytes*>(gif->UserData);
  encoded.insert(encoded.end(), bytes, bytes + size);
  return size;
}

uint8_t index_among(std::vector<Rgb>& colors, Rgb color) {
  const auto index = static_cast<size_t>(std::find(colors.begin(), colors.end(), color) - colors.begin());
  if (index == colors.size()) {
    colors.push_back(color);
  }
  return static_cast<uint8_t>(index);
}

}  // namespace

GifWriter::GifWriter(std::unique_ptr<ByteSink> file, int scale, size_t max_mebibytes)
    : file_(std::move(file)),
      scale_(scale),
      max_mebibytes_(max_mebibytes),
      gif_(EGifOpen(&encoded_, collect_gif_bytes, nullptr), [](GifFileType* gif) { EGifCloseFile(gif, nullptr); }),
      shown_(Framebuffer{}.size(), no_color) {
  if (!gif_) {
    throw std::bad_alloc();
  }
  constexpr std::string_view looping = "NETSCAPE2.0";
  constexpr std::array<uint8_t, 3> for_ever{1, 0, 0};
  EGifSetGifVersion(gif_.get(), true);
  check(EGifPutScreenDesc(gif_.get(), screen_size * scale, screen_size * scale, 8, 0, nullptr));
  check(EGifPutExtensionLeader(gif_.get(), APPLICATION_EXT_FUNC_CODE));
  check(EGifPutExtensionBlock(gif_.get(), looping.size(), looping.data()));
  check(EGifPutExtensionBlock(gif_.get(), for_ever.size(), for_ever.data()));
  check(EGifPutExtensionTrailer(gif_.get()));
}

void GifWriter::write(const Picture& picture) {
  if (written_ >> 20 >= max_mebibytes_) {
    refuse_file(file_->path(), "the run is too long: a GIF ends at " + std::to_string(max_mebibytes_) + " MiB");
  }
  std::vector<Rgb> next(shown_.size());
  std::transform(picture.pixels.begin(), picture.pixels.end(), next.begin(),
                 [&](uint8_t index) { return picture.colors[index]; });
  const bool changed = next != shown_;
  if (changed || pictures_ - waiting_since_ == longest_gif_stay) {
    if (pictures_ > 0) {
      write_waiting_patch();
    }
    waiting_ = cut_patch(next, changed ? changed_area(next) : Box{0, 0, 1, 1});
    waiting_since_ = pictures_;
    shown_ = std::move(next);
  }
  ++pictures_;
}

void GifWriter::finish() {
  if (pictures_ == 0) {
    write({});
  }
  write_waiting_patch();
  gif_.reset();
  file_->write(encoded_);
  file_->commit();
}

Box GifWriter::changed_area(const std::vector<Rgb>& next) const {
  Box area{screen_size, screen_size, 0, 0};
  for (int y = 0; y < screen_size; ++y) {
    for (int x = 0; x < screen_size; ++x) {
      if (next[y * screen_size + x] != shown_[y * screen_size + x]) {
        area = {std::min(area.left, x), std::min(area.top, y), std::max(area.right, x + 1), y + 1};
      }
    }
  }
  return area;
}

// A pixel that has not changed is transparent, unless its own colour goes on with a run, which packs better.
GifWriter::Patch GifWriter::cut_patch(const std::vector<Rgb>& next, Box area) const {
  Patch patch{.area = area};
  for (const bool sees_through : {true, false}) {
    patch.colors.clear();
    patch.pixels.clear();
    Rgb last = no_color;
    for (int y = area.top; y < area.bottom; ++y) {
      for (int at = y * screen_size + area.left; at < y * screen_size + area.right; ++at) {
        last = sees_through && next[at] == shown_[at] && next[at] != last ? no_color : next[at];
        patch.pixels.push_back(index_among(patch.colors, last));
      }
    }
    if (patch.colors.size() <= max_gif_colors) {
      break;
    }
  }
  const auto transparent = std::find(patch.colors.begin(), patch.colors.end(), no_color);
  patch.transparent = transparent == patch.colors.end() ? NO_TRANSPARENT_COLOR : transparent - patch.colors.begin();
  return patch;
}

void GifWriter::write_waiting_patch() {
  const GraphicsControlBlock control{
      .DisposalMode = DISPOSE_DO_NOT,
      .DelayTime = static_cast<int>(hundredths_in(pictures_) - hundredths_in(waiting_since_)),
      .TransparentColor = waiting_.transparent};
  std::array<GifByteType, 4> extension{};
  check(EGifPutExtension(gif_.get(), GRAPHICS_EXT_FUNC_CODE, EGifGCBToExtension(&control, extension.data()),
                         extension.data()));

  std::vector<GifColorType> colors(std::bit_ceil(std::max<size_t>(waiting_.colors.size(), 2)));
  std::transform(waiting_.colors.begin(), waiting_.colors.end(), colors.begin(), [](Rgb color) {
    return GifColorType{red_of(color), green_of(color), blue_of(color)};
  });
  const int count = static_cast<int>(colors.size());
  const ColorMapObject palette{.ColorCount = count, .BitsPerPixel = GifBitSize(count), .Colors = colors.data()};
  const Box& area = waiting_.area;
  check(EGifPutImageDesc(gif_.get(), area.left * scale_, area.top * scale_, area.width() * scale_,
                         area.height() * scale_, false, &palette));

  Bytes line(area.width() * scale_);
  for (int y = 0; y < area.height() * scale_; ++y) {
    for (size_t x = 0; x < line.size(); ++x) {
      line[x] = waiting_.pixels[y / scale_ * area.width() + x / scale_];
    }
    check(EGifPutLine(gif_.get(), line.data(), static_cast<int>(line.size())));
  }
  file_->write(encoded_);
  written_ += encoded_.size();
  encoded_.clear();
}

void GifWriter::check(int result) {
  if (result == GIF_ERROR) {
    refuse_file(file_->path(), "cannot write it: giflib gave error " + std::to_string(gif_->Error));
  }
}

}  // namespace mote
