// System calls that speak to the console itself: messages, saving and stopping.
#include <array>

#include "core/system_call.hpp"

namespace mote {
namespace {

// Messages cost enough that a frame is stuck long before they fill memory.
constexpr int message_cycles = 5000;
constexpr int message_cycles_per_byte = 100;

template <Message::Kind kind>
void send(Context& context, std::string_view text) {
  context.charge(static_cast<int64_t>(text.size()) * message_cycles_per_byte);
  context.output.messages.push_back({kind, std::string(text)});
}

int64_t weight(const Shape& shape) {
  auto total = static_cast<int64_t>(32 + shape.name.size());
  for (const std::string& name : shape.names) {
    total += static_cast<int64_t>(16 + name.size());
  }
  for (const Shape& part : shape.parts) {
    total += weight(part);
  }
  return total;
}

void commit(Context& context) {
  context.output.commit = capture_save(context.cart->program, context.machine.ram);
  for (const SavedValue& value : *context.output.commit) {
    context.charge(static_cast<int64_t>(value.name.size() + value.bytes.size() / 4) + weight(value.shape));
  }
}

void quit(Context& context) { context.machine.status = Machine::Status::quit; }
void fail(Context& context, std::string_view message) { context.fail(std::string(message)); }
uint32_t frame(Context& context) { return context.machine.frame; }
int64_t cycles_used(Context& context) { return context.output.cycles; }

constexpr std::array calls{
    system_call<send<Message::Kind::print>>("fn print(message: str)", message_cycles,
                                            "Writes a line to the terminal. Each byte costs 100 cycles more."),
    system_call<send<Message::Kind::event>>(
        "fn event(name: str)", message_cycles,
        "Marks this moment for `--events`, `--until` and tests. Each byte costs 100 cycles more."),
    system_call<commit>("fn commit()", 1000, "Stores every `save` variable, all at once, as they are now."),
    system_call<quit>("fn quit()", 0, "Ends the cart at once."),
    system_call<fail>("fn fail(message: str)", 0, "Stops the cart with a fault that shows `message`."),
    system_call<frame>("fn frame() -> int", 0, "The number of frames before this one."),
    system_call<cycles_used>("fn cycles_used() -> int", 0,
                             "The cycles that this frame has used so far, out of a budget of 2,000,000."),
};

}  // namespace

Device console_device() { return {.title = "Console", .calls = calls}; }

}  // namespace mote
