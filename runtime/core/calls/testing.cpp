// System calls with which a `test` block plays the game.
#include <algorithm>
#include <array>

#include "core/frame.hpp"

namespace mote {
namespace {

constexpr uint32_t max_test_frames = 5'000'000;
constexpr size_t max_test_messages = 1'000'000;

bool in_test(Context& context, const std::string& name) {
  if (context.test == nullptr) {
    context.fail("`" + name + "` works only in a `test` block");
  }
  return context.test != nullptr;
}

// Each frame has its own count of cycles, and the test's count starts again after it.
int64_t advance(Context& context, int32_t frames, int32_t buttons) {
  int64_t worst = 0;
  for (; frames > 0 && !context.stopped() && in_test(context, "advance"); --frames) {
    if (++context.test->frames > max_test_frames || context.output.messages.size() > max_test_messages) {
      context.fail("stuck: this test has run for 5 million frames or written a million messages");
      break;
    }
    Context game{context.cart, context.machine, context.output, context.stack_top};
    context.output.cycles = 0;
    play_frame(game, {.buttons = static_cast<uint16_t>(buttons & all_buttons)});
    worst = std::max(worst, context.output.cycles);
    context.output.cycles = 0;
  }
  return worst;
}

int64_t happened(Context& context, std::string_view name) {
  if (!in_test(context, "happened")) {
    return 0;
  }
  const std::vector<Message>& messages = context.output.messages;
  context.charge(static_cast<int64_t>(messages.size()));
  return std::count_if(messages.begin(), messages.end(), [&](const Message& message) { return message.marks(name); });
}

constexpr std::array calls{
    system_call<advance>("fn advance(frames = 1, hold = 0) -> int", 0,
                         "Plays frames with the buttons in `hold` down, and gives the cycles of the costliest."),
    system_call<happened>("fn happened(name: str) -> int", 0,
                          "How many events so far have `name` as their whole text or their first word."),
};

}  // namespace

Device testing_device() { return {.title = "Tests", .calls = calls}; }

}  // namespace mote
