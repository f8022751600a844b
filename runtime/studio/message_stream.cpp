#include "studio/message_stream.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <charconv>
#include <system_error>

#include "core/diagnostic.hpp"
#include "media/posix.hpp"

namespace mote {
namespace {

[[noreturn]] void refuse_frame(const std::string& problem) {
  throw Refusal{{{.message = "a message from the editor " + problem}}};
}

// As in HTTP, a header's name may be in any letter case.
size_t content_length(std::string header) {
  constexpr std::string_view name = "\r\ncontent-length:";
  std::transform(header.begin(), header.end(), header.begin(), [](unsigned char c) { return std::tolower(c); });
  header = "\r\n" + header + "\r\n";
  const size_t field = header.find(name);
  if (field == std::string::npos) {
    refuse_frame("has no Content-Length");
  }
  size_t length = 0;
  const char* digits = &header[header.find_first_not_of(" \t", field + name.size())];
  const auto [end, error] = std::from_chars(digits, header.data() + header.size(), length);
  if (error != std::errc{} || std::isspace(static_cast<unsigned char>(*end)) == 0) {
    refuse_frame("has a Content-Length that is not a number");
  }
  if (length > MessageStream::max_message_size) {
    refuse_frame(fmt::format("is larger than {} MiB", MessageStream::max_message_size >> 20));
  }
  return length;
}

}  // namespace

bool MessageStream::wait(std::chrono::milliseconds patience) {
  return !unread_.empty() || posix::wait_for_input(input_, patience);
}

bool MessageStream::read_more() {
  std::array<char, 1U << 16> chunk{};
  const size_t count = posix::read_some(input_, chunk);
  unread_.append(chunk.data(), count);
  if (count == 0 && !unread_.empty()) {
    refuse_frame("is cut short");
  }
  return count > 0;
}

std::optional<std::string> MessageStream::read() {
  constexpr std::string_view header_end = "\r\n\r\n";
  while (unread_.find(header_end) == std::string::npos && unread_.size() <= max_header_size) {
    if (!read_more()) {
      return std::nullopt;
    }
  }
  const size_t header_size = unread_.find(header_end);
  if (header_size > max_header_size) {
    refuse_frame("has no end to its header");
  }
  const size_t start = header_size + header_end.size();
  const size_t length = content_length(unread_.substr(0, header_size));
  while (unread_.size() < start + length) {
    read_more();
  }
  std::string content = unread_.substr(start, length);
  unread_.erase(0, start + length);
  return content;
}

void MessageStream::write(std::string_view content) const {
  if (!posix::write_all(output_, fmt::format("Content-Length: {}\r\n\r\n{}", content.size(), content))) {
    throw Refusal{{{.message = "cannot write to the editor: " + std::generic_category().message(errno)}}};
  }
}

}  // namespace mote
