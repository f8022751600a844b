#include "formats/pictures/png_writer.hpp"

#include <png.h>

#include <algorithm>
#include <array>
#include <stdexcept>

#include "core/scanout.hpp"

namespace mote {
namespace {

Bytes to_rgba(const std::vector<Pixel>& pixels) {
  Bytes bytes(pixels.size() * 4);
  auto next = bytes.begin();
  for (const auto& [color, alpha] : pixels) {
    const std::array channels{red_of(color), green_of(color), blue_of(color), alpha};
    next = std::copy(channels.begin(), channels.end(), next);
  }
  return bytes;
}

// With a palette, `pixels` are indices into it. Without one, libpng's search among row filters and for long matches
// takes several times as long, and gains little on pixel art or on the noise that a packed cart carries.
Bytes write_with_libpng(ImageSize size, const Bytes& pixels, const std::vector<Pixel>& palette) {
  png_image image{.version = PNG_IMAGE_VERSION,
                  .width = static_cast<png_uint_32>(size.width),
                  .height = static_cast<png_uint_32>(size.height),
                  .format = palette.empty() ? PNG_FORMAT_RGBA : PNG_FORMAT_RGBA_COLORMAP,
                  .flags = palette.empty() ? PNG_IMAGE_FLAG_FAST : 0U,
                  .colormap_entries = static_cast<png_uint_32>(palette.size())};
  png_alloc_size_t length = PNG_IMAGE_PNG_SIZE_MAX(image);
  Bytes png(length);
  if (png_image_write_to_memory(&image, png.data(), &length, 0, pixels.data(), 0, to_rgba(palette).data()) == 0) {
    throw std::runtime_error(image.message);
  }
  png.resize(length);
  return png;
}

}  // namespace

Bytes encode_png(const IndexedImage& image) {
  std::vector<Pixel> palette;
  for (const Rgb color : image.palette) {
    palette.push_back({color, palette.empty() && image.first_is_transparent ? uint8_t{0} : opaque});
  }
  return write_with_libpng({image.width, image.height}, image.pixels, palette);
}

Bytes encode_png(const Image& image) { return write_with_libpng(image.size, to_rgba(image.pixels), {}); }

Bytes encode_png(const Picture& picture) {
  const int banks = *std::max_element(picture.pixels.begin(), picture.pixels.end()) / color_count + 1;
  return encode_png(
      IndexedImage{.width = screen_size,
                   .height = screen_size,
                   .palette{picture.colors.begin(), picture.colors.begin() + ptrdiff_t{banks} * color_count},
                   .pixels{picture.pixels.begin(), picture.pixels.end()}});
}

}  // namespace mote
