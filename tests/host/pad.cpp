// Virtual pads, plugged into the real desktop loop. They exist only inside a process, so the loop runs in this one.
#include <SDL.h>
#include <doctest/doctest.h>

#include <cstdlib>
#include <deque>
#include <map>

#include "host/desktop.hpp"
#include "host/virtual_desktop.hpp"
#include "studio/cart_loader.hpp"
#include "studio/session.hpp"

namespace mote {
namespace {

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

class PadRig : public VirtualDesktop {
 protected:
  void plug_in(int pad) {
    act([=, this] {
      pads_.at(pad) = SDL_JoystickOpen(SDL_JoystickAttachVirtual(
          SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0));
      // A trigger rests at the low end of its axis.
      SDL_JoystickSetVirtualAxis(pads_.at(pad), SDL_CONTROLLER_AXIS_TRIGGERLEFT, SDL_JOYSTICK_AXIS_MIN);
      SDL_JoystickSetVirtualAxis(pads_.at(pad), SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MIN);
    });
  }
  void unplug(int pad) {
    act([=, this] {
      for (int index = 0; index < SDL_NumJoysticks(); ++index) {
        if (SDL_JoystickGetDeviceInstanceID(index) == SDL_JoystickInstanceID(pads_.at(pad))) {
          SDL_JoystickDetachVirtual(index);
        }
      }
    });
  }
  void set(int pad, SDL_GameControllerButton button, bool down) {
    act([=, this] { SDL_JoystickSetVirtualButton(pads_.at(pad), button, down ? SDL_PRESSED : SDL_RELEASED); });
  }
  void tap(SDL_GameControllerButton button) {
    set(0, button, true);
    set(0, button, false);
  }
  void move(SDL_GameControllerAxis axis, int16_t position) {
    act([=, this] { SDL_JoystickSetVirtualAxis(pads_.at(0), axis, position); });
  }
  void expect(int buttons) {
    act([=, this] { CHECK(session_->machine().input.buttons == buttons); });
  }

  // Plays the steps above, one in each turn of the loop. False if the console quit before their end.
  bool play() {
    environment.emplace_back("SDL_VIDEODRIVER=dummy");
    const ScopedEnvironment scoped(environment);
    session_.emplace(load_cart({home.write("empty.mote", "fn update() {}")}),
                     SessionOptions{.interrupted = [this] { return take_turn(); }});
    CHECK(play_on_desktop(*session_) == 0);
    return steps_.empty();
  }

 private:
  void act(std::function<void()> step) { steps_.push_back(std::move(step)); }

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

  std::optional<Session> session_;
  std::deque<std::function<void()>> steps_;
  std::array<SDL_Joystick*, 2> pads_{};
  int asks_ = 0;
};

TEST_CASE_FIXTURE(PadRig, "a pad plugged in after launch works with its buttons, stick and triggers") {
  plug_in(0);
  set(0, SDL_CONTROLLER_BUTTON_DPAD_LEFT, true);
  move(SDL_CONTROLLER_AXIS_LEFTY, -6000);
  expect(bit(Button::left));
  move(SDL_CONTROLLER_AXIS_LEFTY, -30000);
  move(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 30000);
  expect(bit(Button::left) | bit(Button::up) | bit(Button::a));
  CHECK(play());
}

TEST_CASE_FIXTURE(PadRig, "an unplugged pad releases its own buttons, and works when it is plugged in again") {
  plug_in(0);
  plug_in(1);
  set(0, SDL_CONTROLLER_BUTTON_A, true);
  set(1, SDL_CONTROLLER_BUTTON_B, true);
  expect(bit(Button::a) | bit(Button::b));
  unplug(0);
  expect(bit(Button::b));
  plug_in(0);
  unplug(1);
  set(0, SDL_CONTROLLER_BUTTON_Y, true);
  expect(bit(Button::y));
  CHECK(play());
}

TEST_CASE_FIXTURE(PadRig, "a pad alone can open the menu, resume without firing, and quit") {
  plug_in(0);
  tap(SDL_CONTROLLER_BUTTON_GUIDE);
  set(0, SDL_CONTROLLER_BUTTON_A, true);
  set(0, SDL_CONTROLLER_BUTTON_BACK, true);
  expect(bit(Button::select));
  set(0, SDL_CONTROLLER_BUTTON_A, false);
  tap(SDL_CONTROLLER_BUTTON_START);
  tap(SDL_CONTROLLER_BUTTON_DPAD_UP);
  tap(SDL_CONTROLLER_BUTTON_A);
  CHECK_FALSE(play());
}

}  // namespace
}  // namespace mote
