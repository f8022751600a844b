// System calls that read the buttons, the pointer and typed text.
#include <array>

#include "core/system_call.hpp"

namespace mote {
namespace {

bool has(int bits, int32_t position) { return (static_cast<uint32_t>(bits) >> (position & 31) & 1) != 0; }

bool held(Context& context, int32_t button) { return has(context.machine.input.buttons, button); }
bool was_held(Context& context, int32_t button) { return has(context.machine.previous_input.buttons, button); }
bool pressed(Context& context, int32_t button) { return held(context, button) && !was_held(context, button); }
bool released(Context& context, int32_t button) { return !held(context, button) && was_held(context, button); }
int32_t held_buttons(Context& context) { return context.machine.input.buttons; }

int32_t pointer_x(Context& context) { return context.machine.input.pointer_x; }
int32_t pointer_y(Context& context) { return context.machine.input.pointer_y; }
bool pointer_held(Context& context, int32_t button) { return has(context.machine.input.pointer_buttons, button); }
bool pointer_pressed(Context& context, int32_t button) {
  return pointer_held(context, button) && !has(context.machine.previous_input.pointer_buttons, button);
}
int32_t typed(Context& context) { return context.machine.input.typed; }

constexpr std::string_view declarations = R"(
enum Button { up, down, left, right, a, b, x, y, start, select }
)";

constexpr std::array calls{
    system_call<held>("fn held(button: Button) -> bool", 1, "Whether the button is down."),
    system_call<pressed>("fn pressed(button: Button) -> bool", 1, "Whether the button went down in this frame."),
    system_call<released>("fn released(button: Button) -> bool", 1, "Whether the button came up in this frame."),
    system_call<held_buttons>("fn held_buttons() -> int", 1, "Every button that is down, each as its `bit`."),
    system_call<pointer_x>("fn pointer_x() -> int", 1, "The pointer's column, which may be off the screen."),
    system_call<pointer_y>("fn pointer_y() -> int", 1, "The pointer's row, which may be off the screen."),
    system_call<pointer_held>("fn pointer_held(button = 0) -> bool", 1,
                              "Whether the pointer's main button (0) or other button (1) is down."),
    system_call<pointer_pressed>("fn pointer_pressed(button = 0) -> bool", 1,
                                 "Whether that button of the pointer went down in this frame."),
    system_call<typed>("fn typed() -> int", 1,
                       "The character typed in this frame, or 0: printable ASCII, `'\\b'` for backspace or `'\\n'`."),
};

}  // namespace

Device input_device() { return {.title = "Input", .declarations = declarations, .calls = calls}; }

}  // namespace mote
