#include "tools/message_stream.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <nlohmann/json.hpp>

#include "core/diagnostic.hpp"
#include "platform/posix.hpp"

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

// Deep nesting would overflow the stack of whatever copies the value, and a value takes many times its text in memory.
Json parse_within_limits(std::string_view content) {
  using Event = Json::parse_event_t;
  int values = 0;
  const auto check = [&](int depth, Event event, Json& /*value*/) {
    values += event == Event::value || event == Event::object_start || event == Event::array_start ? 1 : 0;
    if (depth > MessageStream::max_depth || values > MessageStream::max_values) {
      throw Refusal{};
    }
    return true;
  };
  try {
    return Json::parse(content, check, false);
  } catch (const Refusal&) {
    return Json::value_t::discarded;
  }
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

std::optional<Json> MessageStream::read() {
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
  std::optional message(parse_within_limits(std::string_view(unread_).substr(start, length)));
  unread_.erase(0, start + length);
  return message;
}

// Source files and a cart's strings need not be UTF-8, and JSON must be.
bool MessageStream::write(const Json& message) const {
  const std::string content = message.dump(-1, ' ', false, Json::error_handler_t::replace);
  return posix::write_all(output_, fmt::format("Content-Length: {}\r\n\r\n{}", content.size(), content));
}

}  // namespace mote
