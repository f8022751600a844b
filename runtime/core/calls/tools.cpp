// System calls with which the hooks `check_map`, `draw_map_screen` and `configure` speak to the tools.
#include <algorithm>
#include <array>

#include "core/system_call.hpp"

namespace mote {
namespace {

// Text costs enough that a hook is stuck long before it fills memory.
constexpr int remark_cycles = 500;
constexpr int remark_cycles_per_byte = 10;

std::string keep_text(Context& context, std::string_view text) {
  context.charge(static_cast<int64_t>(text.size()) * remark_cycles_per_byte);
  return std::string(text);
}

template <bool is_error>
void add_finding(Context& context, std::string_view message, int32_t x, int32_t y) {
  if (context.map_report != nullptr) {
    context.map_report->findings.push_back({is_error, keep_text(context, message), x, y});
  }
}

void map_stage(Context& context, std::string_view name) {
  if (context.map_report != nullptr) {
    context.map_report->stages.push_back(keep_text(context, name));
  }
}

void map_reached(Context& context, int32_t x, int32_t y) {
  MapReport* report = context.map_report;
  const Map& map = context.machine.map;
  if (report == nullptr || !map.contains(x, y)) {
    return;
  }
  if (report->stages.empty()) {
    report->stages.emplace_back("start");
  }
  if (int32_t& stage = report->cell_stages[y * map.width + x]; stage == MapReport::unreached) {
    stage = static_cast<int32_t>(report->stages.size()) - 1;
  }
}

int32_t map_screen_column(Context& context) { return context.map_screen.first; }
int32_t map_screen_row(Context& context) { return context.map_screen.second; }

int32_t setting(Context& context, std::string_view name, std::string_view help, int32_t least, int32_t most,
                int32_t otherwise) {
  ParameterExchange* exchange = context.parameters;
  if (exchange == nullptr) {
    context.fail("`setting` works only in `configure`");
    return 0;
  }
  exchange->offers.push_back({keep_text(context, name), keep_text(context, help), least, most});
  const auto found = exchange->given.find(name);
  return found == exchange->given.end() ? otherwise : std::max(least, std::min(found->second, most));
}

constexpr std::array calls{
    system_call<add_finding<true>>(
        "fn map_error(message: str, x = -1, y = -1)", remark_cycles,
        "In `check_map`, says why the map cannot be played, at that cell or else as a whole."),
    system_call<add_finding<false>>("fn map_warning(message: str, x = -1, y = -1)", remark_cycles,
                                    "The same for an oddity that does no harm."),
    system_call<map_stage>("fn map_stage(name: str)", remark_cycles,
                           "In `check_map`, begins the next stage in which the world opens, named after its cause."),
    system_call<map_reached>("fn map_reached(x: int, y: int)", 1,
                             "In `check_map`, puts the cell in the current stage, unless it is in an earlier one."),
    system_call<map_screen_column>("fn map_screen_column() -> int", 0,
                                   "In `draw_map_screen`, which screen of 16x16 cells to draw, counted from the left."),
    system_call<map_screen_row>("fn map_screen_row() -> int", 0, "And counted from the top."),
    system_call<setting>("fn setting(name: str, help: str, least = 0, most = 1, otherwise = 0) -> int", remark_cycles,
                         "In `configure`, offers a setting to `--set`. Gives its value, or else `otherwise`."),
};

}  // namespace

Device tools_device() { return {.title = "Map tools and settings", .calls = calls}; }

}  // namespace mote
