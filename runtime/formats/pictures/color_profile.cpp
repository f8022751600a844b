#include "formats/pictures/color_profile.hpp"

#define CMS_NO_REGISTER_KEYWORD
#include <lcms2.h>

#include "formats/compression.hpp"

namespace mote {
namespace {

constexpr size_t max_profile_size = 4U << 20;

using Profile = std::unique_ptr<void, decltype(&cmsCloseProfile)>;

cmsHPROFILE open_embedded_profile(ByteView compressed) {
  const auto bytes = decompress_bytes(compressed, max_profile_size);
  return bytes ? cmsOpenProfileFromMem(bytes->data(), static_cast<cmsUInt32Number>(bytes->size())) : nullptr;
}

// sRGB's primaries with the file's curve. Editors label plain sRGB as 1/2.2, which is not quite its curve.
cmsHPROFILE make_gamma_profile(uint32_t gamma) {
  constexpr uint32_t linear = 100000;
  if (gamma == 0 || (gamma > 45000 && gamma < 46000)) {
    return nullptr;
  }
  const std::unique_ptr<cmsToneCurve, decltype(&cmsFreeToneCurve)> curve(
      cmsBuildGamma(nullptr, static_cast<double>(linear) / gamma), cmsFreeToneCurve);
  cmsHPROFILE profile = cmsCreate_sRGBProfile();
  for (const cmsTagSignature channel : {cmsSigRedTRCTag, cmsSigGreenTRCTag, cmsSigBlueTRCTag}) {
    cmsWriteTag(profile, channel, curve.get());
  }
  return profile;
}

}  // namespace

SrgbConversion::SrgbConversion(void* transform) : transform_(transform, cmsDeleteTransform) {}

std::optional<SrgbConversion> SrgbConversion::for_png(const PngChunks& chunks) {
  const Profile source(chunks.compressed_profile.empty() ? make_gamma_profile(chunks.gamma)
                                                         : open_embedded_profile(chunks.compressed_profile),
                       cmsCloseProfile);
  if (!source) {
    return std::nullopt;
  }
  const Profile srgb(cmsCreate_sRGBProfile(), cmsCloseProfile);
  // The optimised transform goes through a coarse table, which misses dark colours by more than a map allows.
  cmsHTRANSFORM transform = cmsCreateTransform(source.get(), TYPE_RGBA_16, srgb.get(), TYPE_RGBA_16,
                                               INTENT_RELATIVE_COLORIMETRIC, cmsFLAGS_NOOPTIMIZE);
  return transform == nullptr ? std::nullopt : std::optional(SrgbConversion(transform));
}

void SrgbConversion::apply(std::span<DeepPixel> pixels) const {
  cmsDoTransform(transform_.get(), pixels.data(), pixels.data(), static_cast<cmsUInt32Number>(pixels.size()));
}

}  // namespace mote
