// The pace of frames against simulated displays, and the place of the picture in a window.
#include "player/pacer.hpp"

#include <doctest/doctest.h>

#include <random>

#include "desktop/window/viewport.hpp"

namespace mote {
namespace {

using namespace std::chrono_literals;

struct Showing {
  int frames = 0;
  int hitches = 0;  // pictures that skipped a frame, or that came a refresh late
};

// The desktop's loop for 100 seconds. Showing waits for a refresh, unless `hertz` is 0. Every wait ends a little late.
Showing play_on_display(double hertz, std::chrono::nanoseconds work = 2ms) {
  std::mt19937 random(1);
  const auto lateness = [&] { return std::chrono::microseconds(random() % 400); };
  const std::chrono::nanoseconds refresh(hertz == 0 ? 0 : static_cast<int64_t>(1e9 / hertz));
  Showing showing;
  Pacer pacer;
  Instant now{1s};
  pacer.start(now);
  for (int64_t last_refresh = 0; now < Instant{101s};) {
    now = now < pacer.next_due() ? pacer.next_due() + lateness() : now;
    const int frames = pacer.take_due_frames(now);
    showing.frames += frames;
    now += work;
    if (hertz != 0) {
      const int64_t next_refresh = now.time_since_epoch() / refresh + 1;
      showing.hitches += last_refresh != 0 && (frames != 1 || next_refresh != last_refresh + 1) ? 1 : 0;
      last_refresh = next_refresh;
      now = Instant{next_refresh * refresh + lateness()};
    }
    pacer.picture_shown(now);
  }
  return showing;
}

TEST_CASE("the machine runs 60 frames a second on any display") {
  for (const double hertz : {24.0, 30.0, 48.0, 50.0, 60.0, 75.0, 90.0, 120.0, 144.0, 240.0}) {
    CAPTURE(hertz);
    CHECK(std::abs(play_on_display(hertz).frames - 6000) <= 3);
  }
}

TEST_CASE("the clock alone sets the pace when showing does not wait for the display") {
  for (const auto work : {0ms, 2ms, 8ms}) {
    CHECK(std::abs(play_on_display(0, work).frames - 6000) <= 1);
  }
}

TEST_CASE("a display close to 60 Hz gets one frame for each refresh once the pacer has caught it") {
  for (const double hertz : {59.9, 59.94, 60.0, 60.05, 60.1}) {
    CAPTURE(hertz);
    CHECK(play_on_display(hertz).hitches <= 1);
  }
}

TEST_CASE("a short stall is made up for and a long one is given up") {
  Pacer pacer;
  const Instant start{1s};
  pacer.start(start);
  CHECK(pacer.take_due_frames(start) == 1);
  CHECK(pacer.take_due_frames(start + 16ms) == 0);
  CHECK(pacer.take_due_frames(start + 51ms) == 3);
  CHECK(pacer.take_due_frames(start + 1h) == Pacer::max_catch_up);
  CHECK(pacer.take_due_frames(start + 1h + 16ms) == 0);
  CHECK(pacer.take_due_frames(start + 1h + 17ms) == 1);
}

TEST_CASE("the scale is a whole number of the display's own pixels") {
  const Viewport at_150_percent({600, 400}, {900, 600});
  CHECK(at_150_percent.side() == 512);
  CHECK(at_150_percent.corner().x == 194);
  CHECK(at_150_percent.corner().y == 44);
  CHECK(Viewport({50, 0}, {50, 0}).scale() == 1);
}

TEST_CASE("the pointer is given in screen pixels, and is negative before the screen's edge") {
  const Viewport doubled({400, 300}, {800, 600});  // the screen starts at (72, 22) in window units, two to a pixel
  CHECK(doubled.screen_pixel({72, 22}).x == 0);
  CHECK(doubled.screen_pixel({71, 22}).x == -1);
  CHECK(doubled.screen_pixel({72, 277}).y == 127);
  CHECK(doubled.screen_pixel({72, 278}).y == 128);
}

}  // namespace
}  // namespace mote
