// The real desktop loop, run in the test's own process, for events that can be made only there.
#pragma once

#include <SDL.h>
#include <doctest/doctest.h>

#include <cstdlib>
#include <deque>
#include <map>

#include "host/cart_slot.hpp"
#include "host/desktop.hpp"
#include "host/virtual_desktop.hpp"

namespace mote {

// Applies an Invocation's changes to this process's environment for as long as it lives.
class ScopedEnvironment {
 public:
  explicit ScopedEnvironment(const std::vector<std::string>& changes) {
    for (const std::string& change : changes) {
      const std::string name = change.substr(0, change.find('='));
      const char* value = std::getenv(name.c_str());
      originals_.try_emplace(name, value != nullptr ? name + "=" + value : name);
      apply(change);
    }
  }
  ~ScopedEnvironment() {
    for (const auto& [name, original] : originals_) {
      apply(original);
    }
  }
  ScopedEnvironment(const ScopedEnvironment&) = delete;
  ScopedEnvironment& operator=(const ScopedEnvironment&) = delete;

 private:
  static void apply(const std::string& change) {
    if (const size_t equals = change.find('='); equals == std::string::npos) {
      unsetenv(change.c_str());
    } else {
      setenv(change.substr(0, equals).c_str(), change.substr(equals + 1).c_str(), 1);
    }
  }

  std::map<std::string, std::string> originals_;
};

class LoopRig : public VirtualDesktop {
 protected:
  void act(std::function<void()> step) { steps_.push_back(std::move(step)); }

  // Plays those steps, one in each turn of the loop. False if the console quit before their end.
  bool play(const std::string& cart = {}) {
    environment.emplace_back("SDL_VIDEODRIVER=dummy");
    const ScopedEnvironment scoped(environment);
    slot.emplace(make_ready({cart.empty() ? home.write("empty.mote", "fn update() {}") : cart}, false),
                 SessionOptions{.time_travel = true, .interrupted = [this] { return take_turn(); }}, home / "saves");
    CHECK(play_on_desktop(*slot) == 0);
    return steps_.empty();
  }

  std::optional<CartSlot> slot;

 private:
  // The session asks several times in a turn. A step waits until the loop has taken the events of the one before and
  // has asked often enough to have run a whole frame after them.
  bool take_turn() {
    constexpr int asks_to_settle = 12;
    if (SDL_WasInit(SDL_INIT_GAMECONTROLLER) != 0 && !steps_.empty() && ++asks_ > asks_to_settle) {
      asks_ = 0;
      steps_.front()();
      steps_.pop_front();
    }
    return steps_.empty();
  }

  std::deque<std::function<void()>> steps_;
  int asks_ = 0;
};

}  // namespace mote
