#include "formats/png_maker.hpp"

#define CMS_NO_REGISTER_KEYWORD
#include <lcms2.h>

#include <cmath>

#include "formats/compression.hpp"
#include "formats/pictures/png_chunks.hpp"

namespace mote {
namespace {

struct Pass {
  int x, y, x_step, y_step;
};

// Each row is a zero, for no filter, and then its samples' bits.
void append_pass(Bytes& rows, const RawPng& png, Pass pass) {
  const int channels = png.type == RawPng::rgba ? 4 : png.type == RawPng::rgb ? 3 : 1;
  for (int y = pass.y; y < png.size.height && pass.x < png.size.width; y += pass.y_step) {
    rows.push_back(0);
    int bits = 0;
    for (int x = pass.x; x < png.size.width; x += pass.x_step) {
      for (int bit = 0; bit < channels * png.depth; ++bit, ++bits) {
        const int index = (y * png.size.width + x) * channels + bit / png.depth;
        if (bits % 8 == 0) {
          rows.push_back(0);
        }
        rows.back() |= (png.samples.at(index) >> (png.depth - 1 - bit % png.depth) & 1) << (7 - bits % 8);
      }
    }
  }
}

std::pair<std::string, Bytes> profile_chunk(const cmsCIExyYTRIPLE& primaries, cmsToneCurve* curve) {
  const cmsCIExyY d65{0.3127, 0.3290, 1};
  std::array curves{curve, curve, curve};
  cmsHPROFILE profile = cmsCreateRGBProfile(&d65, &primaries, curves.data());
  cmsUInt32Number size = 0;
  cmsSaveProfileToMem(profile, nullptr, &size);
  Bytes bytes(size);
  cmsSaveProfileToMem(profile, bytes.data(), &size);
  cmsCloseProfile(profile);
  cmsFreeToneCurve(curve);
  Bytes chunk{'p', 0, 0};
  for (const uint8_t byte : compress_bytes(bytes)) {
    chunk.push_back(byte);
  }
  return {"iCCP", chunk};
}

}  // namespace

Bytes RawPng::file() const {
  Bytes header;
  for (const int side : {size.width, size.height}) {
    for (const int shift : {24, 16, 8, 0}) {
      header.push_back(static_cast<uint8_t>(side >> shift));
    }
  }
  for (const int field : {depth, int{type}, 0, 0, interlaced ? 1 : 0}) {
    header.push_back(static_cast<uint8_t>(field));
  }
  const std::vector<Pass> adam7{{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4},
                                {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}};
  Bytes rows;
  for (const Pass& pass : interlaced ? adam7 : std::vector<Pass>{{0, 0, 1, 1}}) {
    if (!samples.empty()) {
      append_pass(rows, *this, pass);
    }
  }
  Bytes png(png_signature.begin(), png_signature.end());
  append_png_chunk(png, "IHDR", header);
  for (const auto& [name, contents] : chunks) {
    append_png_chunk(png, name, contents);
  }
  if (!samples.empty()) {
    append_png_chunk(png, "IDAT", compress_bytes(rows));
  }
  append_png_chunk(png, "IEND", {});
  return png;
}

RawPng raw_rgba(const Image& image, int depth, const std::function<Channels(Channels)>& convert) {
  RawPng png{.size = image.size, .depth = depth};
  const int full = (1 << depth) - 1;
  for (const auto& [color, alpha] : image.pixels) {
    const Channels channels{red_of(color) / 255.0, green_of(color) / 255.0, blue_of(color) / 255.0};
    for (const double value : convert ? convert(channels) : channels) {
      png.samples.push_back(static_cast<int>(std::lround(value * full)));
    }
    png.samples.push_back(alpha * full / 255);
  }
  return png;
}

Image filled_image(ImageSize size, Pixel pixel) { return {size, std::vector(size.area(), pixel)}; }

Channels to_linear_light(Channels color) {
  for (double& value : color) {
    value = value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
  }
  return color;
}

Channels to_display_p3(Channels color) {
  const auto [red, green, blue] = to_linear_light(color);
  color = {0.8225 * red + 0.1775 * green, 0.0332 * red + 0.9668 * green, 0.0171 * red + 0.0724 * green + 0.9105 * blue};
  for (double& value : color) {
    value = value <= 0.0031308 ? value * 12.92 : 1.055 * std::pow(value, 1 / 2.4) - 0.055;
  }
  return color;
}

std::pair<std::string, Bytes> linear_light_profile() {
  return profile_chunk({{0.64, 0.33, 1}, {0.30, 0.60, 1}, {0.15, 0.06, 1}}, cmsBuildGamma(nullptr, 1));
}

std::pair<std::string, Bytes> display_p3_profile() {
  constexpr std::array srgb_curve{2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045};
  return profile_chunk({{0.680, 0.320, 1}, {0.265, 0.690, 1}, {0.150, 0.060, 1}},
                       cmsBuildParametricToneCurve(nullptr, 4, srgb_curve.data()));
}

}  // namespace mote
