// The real desktop loop, run in the test's own process, for events that can be made only there.
#pragma once

#include <SDL.h>
#include <doctest/doctest.h>

#include <deque>

#include "desktop/desktop.hpp"
#include "desktop/rig/scoped_environment.hpp"
#include "desktop/rig/virtual_desktop.hpp"
#include "player/pacer.hpp"
#include "tools/run/cart_slot.hpp"

namespace mote {

// Its steps run whenever the loop asks the session if it is over: at the start of each turn, and around each frame.
class LoopRig : public VirtualDesktop {
 protected:
  // The steps after it wait for it. It fails the test if it does not come to hold.
  void await(std::function<bool()> condition) { steps_.push_back(std::move(condition)); }

  // The next step waits until the loop has taken this one's events, and those that they lead to, and played a frame.
  void act(std::function<void()> step) {
    constexpr int turns_to_settle = 3;
    await([step = std::move(step)] { return step(), true; });
    for (int turn = 0; turn < turns_to_settle; ++turn) {
      await([] { return push({.type = SDL_USEREVENT}), true; });
      await([] { return SDL_HasEvent(SDL_USEREVENT) == SDL_FALSE; });
    }
  }

  static void push(SDL_Event event) { SDL_PushEvent(&event); }
  static void push_tap(SDL_Scancode code) {
    for (const Uint32 type : {SDL_KEYDOWN, SDL_KEYUP}) {
      push({.key = {.type = type, .keysym = {.scancode = code}}});
    }
  }

  // The column of pixels down the middle of the picture that was last shown.
  static std::vector<Rgb> shown_column() {
    SDL_Window* window = SDL_GetWindowFromID(window_id());
    SDL_Rect column{0, 0, 1, 0};
    SDL_GetWindowSize(window, &column.x, &column.h);
    column.x /= 2;
    std::vector<Rgb> pixels(column.h);
    SDL_RenderReadPixels(SDL_GetRenderer(window), &column, SDL_PIXELFORMAT_RGB888, pixels.data(), sizeof(Rgb));
    std::transform(pixels.begin(), pixels.end(), pixels.begin(), [](Rgb pixel) { return pixel & 0xFFFFFF; });
    return pixels;
  }

  // Plays those steps. False if the console quit before their end.
  bool play(const std::string& cart = {}, RunOptions options = {}) {
    environment.emplace_back("SDL_VIDEODRIVER=dummy");
    const ScopedEnvironment scoped(environment);
    options.timeline.time_travel = true;
    options.limits.interrupted = [this] { return take_steps(); };
    deadline_ = clock_now() + std::chrono::minutes(2);
    slot.emplace(make_ready({cart.empty() ? home.write("empty.mote", "fn update() {}") : cart}, false),
                 std::move(options), home / "saves");
    play_on_desktop(*slot);
    CHECK_FALSE(slot->run().totals().faulted);
    CHECK(clock_now() < deadline_);
    return steps_.empty();
  }

  [[nodiscard]] uint32_t frame() { return slot->run().machine().frame; }

  std::optional<CartSlot> slot;

 private:
  static Uint32 window_id() {
    Uint32 id = 1;
    while (SDL_GetWindowFromID(id) == nullptr) {
      ++id;
    }
    return id;
  }

  bool take_steps() {
    while (SDL_WasInit(SDL_INIT_GAMECONTROLLER) != 0 && !steps_.empty() && steps_.front()()) {
      steps_.pop_front();
    }
    return steps_.empty() || clock_now() > deadline_;
  }

  std::deque<std::function<bool()>> steps_;
  Instant deadline_;
};

}  // namespace mote
