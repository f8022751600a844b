#include "formats/pictures/png_reader.hpp"

#include <fmt/format.h>
#include <stb_image.h>

#include <memory>

#include "formats/compression.hpp"
#include "formats/pictures/color_profile.hpp"
#include "formats/pictures/png_chunks.hpp"
#include "formats/refusal.hpp"

namespace mote {
namespace {

constexpr int deep_scale = 257;  // from 8 bits to 16

// stb_image inflates without a limit and without zlib's checksum, so the stream is tried here first.
void check_pixel_stream(const std::string& file, const PngChunks& chunks) {
  constexpr size_t slack = 1024;  // some encoders pad the stream
  const size_t filter_bytes = 2 * static_cast<size_t>(chunks.size.height);
  if (!decompress_bytes(chunks.compressed_pixels, chunks.size.area() * sizeof(DeepPixel) + filter_bytes + slack)) {
    refuse_damaged_png(file, "its pixels cannot be unpacked");
  }
}

// The chunks that stb_image needs, as a file. It neither gives indices nor checks them against the palette's length,
// so an indexed picture gets a full palette in which each entry's channels are its own index.
// It also gives up on a keyed-out colour beside an alpha channel, which other readers pass over.
Bytes bare_png(const PngChunks& chunks) {
  const bool has_alpha = (chunks.header[9] & 4) != 0;
  Bytes png(png_signature.begin(), png_signature.end());
  append_png_chunk(png, "IHDR", chunks.header);
  if (chunks.indexed) {
    Bytes indices;
    for (int index = 0; index <= UINT8_MAX; ++index) {
      indices.insert(indices.end(), 3, static_cast<uint8_t>(index));
    }
    append_png_chunk(png, "PLTE", indices);
  } else if (!chunks.transparency.empty() && !has_alpha) {
    append_png_chunk(png, "tRNS", chunks.transparency);
  }
  append_png_chunk(png, "IDAT", chunks.compressed_pixels);
  append_png_chunk(png, "IEND", {});
  return png;
}

void look_up_palette(const std::string& file, const PngChunks& chunks, std::span<DeepPixel> pixels) {
  const auto deep = [](uint8_t value) { return static_cast<uint16_t>(value * deep_scale); };
  for (DeepPixel& pixel : pixels) {
    const size_t index = pixel[0] / deep_scale;
    if (index >= chunks.palette.size() / 3) {
      refuse_damaged_png(file, fmt::format("a pixel has colour {}, past the end of its palette", index));
    }
    const ByteView color = chunks.palette.subspan(index * 3);
    const uint8_t alpha = index < chunks.transparency.size() ? chunks.transparency[index] : opaque;
    pixel = {deep(color[0]), deep(color[1]), deep(color[2]), deep(alpha)};
  }
}

Pixel to_eight_bits(const DeepPixel& pixel) {
  const auto rounded = [](uint16_t value) { return static_cast<uint8_t>((value + deep_scale / 2) / deep_scale); };
  return {make_rgb(rounded(pixel[0]), rounded(pixel[1]), rounded(pixel[2])), rounded(pixel[3])};
}

Image decode_chunks(const std::string& file, const PngChunks& chunks, const std::optional<SrgbConversion>& conversion) {
  if (chunks.size.area() > max_png_pixels) {
    refuse_file(file, fmt::format("the picture is too large: it is {}x{}, and the limit is {} million pixels",
                                  chunks.size.width, chunks.size.height, max_png_pixels / 1'000'000));
  }
  check_pixel_stream(file, chunks);
  const Bytes png = bare_png(chunks);
  Image image;
  const std::unique_ptr<stbi_us, decltype(&stbi_image_free)> decoded(
      stbi_load_16_from_memory(png.data(), static_cast<int>(png.size()), &image.size.width, &image.size.height, nullptr,
                               STBI_rgb_alpha),
      stbi_image_free);
  if (!decoded) {
    refuse_damaged_png(file, "its pixels do not fit its header");
  }
  const std::span pixels(reinterpret_cast<DeepPixel*>(decoded.get()), image.size.area());
  if (chunks.indexed) {
    look_up_palette(file, chunks, pixels);
  }
  if (conversion) {
    conversion->apply(pixels);
  }
  image.pixels.resize(pixels.size());
  std::transform(pixels.begin(), pixels.end(), image.pixels.begin(), to_eight_bits);
  return image;
}

}  // namespace

ImageSize measure_png(const std::string& file, ByteView png) { return split_png(file, png).size; }

Image decode_png(const std::string& file, ByteView png) { return decode_chunks(file, split_png(file, png), {}); }

std::optional<Image> decode_png_to_srgb(const std::string& file, ByteView png) {
  const PngChunks chunks = split_png(file, png);
  const auto conversion = SrgbConversion::for_png(chunks);
  return conversion ? std::optional(decode_chunks(file, chunks, conversion)) : std::nullopt;
}

}  // namespace mote
