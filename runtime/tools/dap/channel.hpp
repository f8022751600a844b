// The messages of the Debug Adapter Protocol: requests come in, and each goes out again as a response, among events.
#pragma once

#include <string>

#include "tools/message_stream.hpp"

namespace mote::dap {

struct Failure {
  enum class Kind : uint8_t {
    plain,
    not_stopped,    // the editor may ask again at a stop
    already_shown,  // in its console, so that it need not open a dialog
  };

  std::string cause;
  Kind kind = Kind::plain;
};

class Channel {
 public:
  explicit Channel(MessageStream& stream) : stream_(stream) {}

  // False once the editor has stopped writing or reading.
  [[nodiscard]] bool is_open() const { return is_open_; }
  bool wait(std::chrono::milliseconds patience) { return stream_.wait(patience); }

  // Reads a message. If it is a request, gives its arguments without those that are null, and awaits the response.
  std::optional<Json> take_request();
  [[nodiscard]] const std::string& command() const { return command_; }
  void respond();
  void respond(Json body);
  void fail(const Failure& failure);

  void announce(const char* event, Json body);
  void print(const char* category, const std::string& text);

 private:
  [[nodiscard]] Json response(bool succeeded, Json body) const;
  void send(Json message);

  MessageStream& stream_;
  bool is_open_ = true;
  int64_t sent_ = 0;
  int64_t request_number_ = 0;
  std::string command_;
};

}  // namespace mote::dap
