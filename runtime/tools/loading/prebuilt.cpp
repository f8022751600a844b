#include "tools/loading/prebuilt.hpp"

#include "formats/carts/packed_cart.hpp"
#include "formats/compression.hpp"

namespace mote {

Bytes pack_prebuilt(const Program& program) { return compress_bytes(to_bytes(program)); }

std::optional<Program> find_prebuilt(std::span<const BundledFile> programs, std::string_view cart) {
  const std::optional<ByteView> packed = find_bundled(cart, programs);
  const std::optional<Bytes> bytes = packed ? decompress_bytes(*packed, max_cart_size) : std::nullopt;
  return bytes ? from_bytes<Program>(*bytes) : std::nullopt;
}

}  // namespace mote
