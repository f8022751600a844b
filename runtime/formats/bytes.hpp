// A file as the formats see it: a name for messages, and bytes that come from anywhere or go anywhere.
#pragma once

#include <string>
#include <string_view>

#include "core/archive.hpp"

namespace mote {

inline std::string_view as_text(ByteView bytes) { return {reinterpret_cast<const char*>(bytes.data()), bytes.size()}; }
inline ByteView as_bytes(std::string_view text) { return {reinterpret_cast<const uint8_t*>(text.data()), text.size()}; }

// `extension` has its dot. Letter case does not matter.
bool has_extension(const std::string& path, const char* extension);

// Throws a Refusal that names the limit, if the size is past it.
void check_file_size(const std::string& path, size_t size, size_t limit);

// A file that is written a piece at a time. Each call may throw a Refusal.
class ByteSink {
 public:
  ByteSink() = default;
  ByteSink(const ByteSink&) = delete;
  ByteSink& operator=(const ByteSink&) = delete;
  virtual ~ByteSink() = default;

  [[nodiscard]] virtual const std::string& path() const = 0;
  virtual void write(ByteView bytes) = 0;
  // Writes over earlier bytes, after the last `write`. A device or a pipe keeps what it was given.
  virtual void write_at(uint64_t offset, ByteView bytes) = 0;
  virtual void commit() = 0;
};

}  // namespace mote
