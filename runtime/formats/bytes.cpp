#include "formats/bytes.hpp"

#include <fmt/format.h>
#include <strings.h>

#include "formats/refusal.hpp"

namespace mote {

bool has_extension(const std::string& path, const char* extension) {
  const size_t dot = path.rfind('.');
  return dot != std::string::npos && strcasecmp(path.c_str() + dot, extension) == 0;
}

void check_file_size(const std::string& path, size_t size, size_t limit) {
  constexpr size_t kibibyte = 1U << 10;
  constexpr size_t mebibyte = 1U << 20;
  if (size > limit) {
    const std::string shown = limit % mebibyte == 0   ? fmt::format("{} MiB", limit / mebibyte)
                              : limit % kibibyte == 0 ? fmt::format("{} KiB", limit / kibibyte)
                                                      : fmt::format("{} bytes", limit);
    refuse_file(path, "the file is too big: the limit is " + shown);
  }
}

}  // namespace mote
