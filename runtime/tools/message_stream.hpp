// The framing in which editors talk to their servers: a `Content-Length` header, an empty line, then that many bytes
// of JSON.
#pragma once

#include <chrono>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>

namespace mote {

using Json = nlohmann::json;

class MessageStream {
 public:
  static constexpr size_t max_header_size = 4096;
  static constexpr size_t max_message_size = 64U << 20;
  static constexpr int max_depth = 100;
  static constexpr int max_values = 50'000;

  // Both are file descriptors.
  MessageStream(int input, int output) : input_(input), output_(output) {}

  // Whether there is something to read within that time.
  bool wait(std::chrono::milliseconds patience);
  // Nothing once the input has ended, and a discarded value for content that is not JSON within the limits. Throws a
  // Refusal for a broken frame, after which no later one can be found.
  std::optional<Json> read();
  // False when nobody reads any more.
  [[nodiscard]] bool write(const Json& message) const;

 private:
  bool read_more();

  int input_;
  int output_;
  std::string unread_;
};

}  // namespace mote
