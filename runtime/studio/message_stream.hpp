// The framing in which editors talk to their servers: a `Content-Length` header, an empty line, then that many bytes.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace mote {

class MessageStream {
 public:
  static constexpr size_t max_header_size = 4096;
  static constexpr size_t max_message_size = 64U << 20;

  // Both are file descriptors.
  MessageStream(int input, int output) : input_(input), output_(output) {}

  // Whether there is something to read within that time.
  bool wait(std::chrono::milliseconds patience);
  // Nothing once the input has ended. Throws a Refusal for a broken frame, after which no later one can be found.
  std::optional<std::string> read();
  void write(std::string_view content) const;

 private:
  bool read_more();

  int input_;
  int output_;
  std::string unread_;
};

}  // namespace mote
