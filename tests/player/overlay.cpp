// What the console draws over a game: wrapped text, the fault report, notices and the dimming.
#include "player/screen/overlay.hpp"

#include <doctest/doctest.h>

#include "core/diagnostic.hpp"
#include "formats/carts/cart_assets.hpp"
#include "player/panel_rig.hpp"
#include "player/screen/notice_board.hpp"

namespace mote {
namespace {

// In it, n characters are 2 * n - 1 pixels wide.
Font even_font() {
  Font font{.line_height = 7};
  font.glyphs.fill({.advance = 2});
  return font;
}

TEST_CASE("text wraps at spaces, and inside a word only when it must") {
  CHECK(wrap_text(even_font(), "to be or not\n\nimpossible", 9) ==
        std::vector<std::string>{"to be", "or", "not", "", "impos", "sible"});
  CHECK(fit_text(even_font(), "short", 9) == "short");
  CHECK(fit_text(even_font(), "longer", 9) == "lon..");
}

TEST_CASE("the fault screen gives the cause, the place, the line and the calls") {
  using Part = FaultLine::Part;
  const std::string report = render({.file = "/games/a b/main.mote",
                                     .line = 12,
                                     .column = 7,
                                     .message = "division by zero",
                                     .quote = "    x = a / b | 1"}) +
                             "  in step at /games/a b/main.mote:12:7 (3 times)\n  ... 5 more\n";
  CHECK(lay_out_fault(even_font(), report, 100) ==
        std::vector<FaultLine>{{Part::cause, "division by zero"},
                               {Part::place, ""},
                               {Part::place, "main.mote:12:7"},
                               {Part::quote, "x = a / b | 1"},
                               {Part::call, ""},
                               {Part::call, "step, main.mote:12:7 (3 times)"},
                               {Part::call, "... 5 more"}});
}

TEST_CASE("notices take turns, each for its full time, and a repeat is not queued") {
  NoticeBoard board;
  const Instant start{std::chrono::hours(1)};
  for (const char* notice : {"first", "second", "first"}) {
    board.post(notice);
  }
  board.update(start);
  board.update(start + NoticeBoard::reading_time - frame_period);
  CHECK(board.shown() == "first");
  board.update(start + NoticeBoard::reading_time);
  CHECK(board.shown() == "second");
  board.update(start + 2 * NoticeBoard::reading_time);
  CHECK(board.shown().empty());
}

TEST_CASE("problems take turns until they are mended, and a refusal comes first for a while") {
  ProblemBoard board;
  const Instant start{std::chrono::hours(1)};
  const std::vector<Diagnostic> standing{{.message = "first"}, {.message = "second"}};
  const auto shown_at = [&](Instant now) { return board.shown(standing, now).value().diagnostic.message; };
  CHECK(shown_at(start) == "first");
  CHECK(shown_at(start + ProblemBoard::turn) == "second");
  CHECK(shown_at(start + 100 * ProblemBoard::turn) == "first");
  const Instant later = start + std::chrono::hours(1);
  board.post_refusal({{{.message = "refused"}}}, later);
  CHECK(shown_at(later) == "refused");
  CHECK(shown_at(later + ProblemBoard::refusal_time) == "first");
  CHECK_FALSE(board.shown({}, later + ProblemBoard::refusal_time));
}

TEST_CASE("an answer to the player shows at once, and the notice that it cut short comes back") {
  NoticeBoard board;
  const Instant start{std::chrono::hours(1)};
  constexpr std::chrono::seconds glance{2};
  board.post("waiting");
  board.update(start);
  for (const char* answer : {"saved", "loaded"}) {
    board.post_at_once(answer, glance);
    board.update(start);
    CHECK(board.shown() == answer);
  }
  board.update(start + glance);
  CHECK(board.shown() == "waiting");
}

TEST_CASE_FIXTURE(PanelRig, "a game shows untouched, under a notice, or dimmed behind the menu") {
  Overlay overlay{.font = default_assets().cart.font};
  Picture game;
  game.colors[0] = 0x804020;
  const auto count = [&](Rgb color) {
    const ScreenColors screen = compose_screen(game, panel, overlay);
    return std::count(screen.begin(), screen.end(), color);
  };
  constexpr int whole = screen_size * screen_size;
  CHECK(count(0x804020) == whole);
  overlay.notice = "could not save";
  CHECK(count(0x804020) < whole);
  CHECK(count(0xFFFFFF) > 0);
  overlay.notice.clear();
  tap({escape});
  constexpr int rounded_corners = 4;
  const Box shown = main_panel(menu.rows(), true);
  CHECK(count(0x30180C) == whole - shown.width() * shown.height() + rounded_corners);
}

TEST_CASE_FIXTURE(PanelRig, "the menu has no empty line for a hint when there is no key to name") {
  const Overlay overlay{.font = default_assets().cart.font};
  tap({escape});
  const int below_rows = (menu.rows().back()[0].area.bottom + 4) * screen_size + screen_size / 4;
  CHECK(compose_screen({}, panel, overlay)[below_rows] != 0);
  panel.set_device(Control::Kind::touch);
  CHECK(compose_screen({}, panel, overlay)[below_rows] == 0);
}

}  // namespace
}  // namespace mote
