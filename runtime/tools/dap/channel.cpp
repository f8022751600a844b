#include "tools/dap/channel.hpp"

#include <nlohmann/json.hpp>

namespace mote::dap {

std::optional<Json> Channel::take_request() {
  std::optional<Json> message = stream_.read();
  if (!message) {
    is_open_ = false;
    return std::nullopt;
  }
  Json fields = message->is_object() ? std::move(*message) : Json::object();
  if (fields["type"] == "response" || fields["type"] == "event") {
    return std::nullopt;
  }
  request_number_ = fields["seq"].is_number_integer() ? fields["seq"].get<int64_t>() : 0;
  command_ = fields["command"].is_string() ? fields["command"].get<std::string>() : "";
  if (command_.empty()) {
    fail({"a request is a JSON object with a command, within this debugger's limits"});
    return std::nullopt;
  }
  std::optional arguments(Json::object());
  for (const auto& argument : fields["arguments"].items()) {
    if (!argument.value().is_null()) {
      (*arguments)[argument.key()] = argument.value();
    }
  }
  return arguments;
}

void Channel::respond() { respond(Json::object()); }

void Channel::respond(Json body) { send(response(true, std::move(body))); }

// The message is for the editor to act on, and the body for it to show.
void Channel::fail(const Failure& failure) {
  Json error{{"id", static_cast<int>(failure.kind) + 1}, {"format", failure.cause}};
  if (failure.kind == Failure::Kind::already_shown) {
    error["showUser"] = false;
  }
  Json message = response(false, {{"error", std::move(error)}});
  message["message"] = failure.kind == Failure::Kind::not_stopped ? "notStopped" : failure.cause;
  send(std::move(message));
}

void Channel::announce(const char* event, Json body) {
  send({{"type", "event"}, {"event", event}, {"body", std::move(body)}});
}

void Channel::print(const char* category, const std::string& text) {
  announce("output", {{"category", category}, {"output", text}});
}

Json Channel::response(bool succeeded, Json body) const {
  return {{"type", "response"},
          {"request_seq", request_number_},
          {"command", command_},
          {"success", succeeded},
          {"body", std::move(body)}};
}

void Channel::send(Json message) {
  message["seq"] = ++sent_;
  is_open_ = is_open_ && stream_.write(message);
}

}  // namespace mote::dap
