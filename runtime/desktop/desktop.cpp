#include "desktop/desktop.hpp"

#include <SDL.h>

#include <algorithm>
#include <optional>
#include <thread>

#include "desktop/dropped_file.hpp"
#include "desktop/pads.hpp"
#include "desktop/presenter.hpp"
#include "desktop/sound/speaker.hpp"
#include "desktop/window_events.hpp"
#include "platform/user_folders.hpp"
#include "player/pacer.hpp"
#include "player/storage/kept_settings.hpp"
#include "tools/run/cart_slot.hpp"

namespace mote {
namespace {

// How long a console that stands still waits for an event: while it has pads, edits or a debugger to look after, and
// while it has only notices and signals.
constexpr std::chrono::milliseconds short_rest{25};
constexpr std::chrono::milliseconds long_rest{250};

class Desktop {
 public:
  Desktop(CartSlot& slot, Supervisor supervisor)
      : supervisor_(std::move(supervisor)),
        slot_(slot),
        session_(slot.session()),
        window_(session_.cart()->title, settings_.full_screen) {
    suit_desktop_to_cart();
    suit_desktop_to_play();
  }

  void run() {
    // The first picture does not wait for pads or sound.
    const Samples first_sound = step();
    show();
    if (session_.over()) {
      return;
    }
    pads_.emplace(panel_);
    speaker_.emplace([this](const Diagnostic& warning) { slot_.tell({warning}); });
    speaker_->set_gain(settings_.gain());
    play_sound(first_sound);
    pacer_.start(clock_now());
    while (!session_.over()) {
      rest();
      take_events();
      supervise();
      if (quitting_) {
        return;
      }
      if (slot_.follow_edits()) {
        present_new_cart();
      }
      suit_desktop_to_play();
      if (!panel_.paused()) {
        play_due_frames();
      }
      if (presenter_.update(clock_now(), speaker_->lacks_device()) || changed_) {
        show();
      }
    }
  }

 private:
  void rest() {
    if (panel_.paused() || tools_.time_stands_still()) {
      const bool must_look = (panel_.attended() && pads_->any()) || slot_.watching() || supervisor_;
      wait_for_window_event(must_look ? short_rest : long_rest, short_rest);
      pacer_.start(clock_now());
    } else {
      std::this_thread::sleep_until(pacer_.next_due());
    }
  }

  void take_events() {
    pads_->poll();
    for (SDL_Event event; !quitting_ && SDL_PollEvent(&event) != 0;) {
      route_window_event(event, window_, panel_);
      pads_->handle(event);
      const std::optional<Menu::Request> request = panel_.take_request();
      if (const std::optional<std::string> path = take_dropped_file(event)) {
        switch_cart([&] { is_meant_as_map(*path) ? slot_.insert_map(*path) : slot_.insert_cart(*path); });
      } else if (request == Menu::Request::play_from_shelf) {
        switch_cart([&] { slot_.insert_cart(std::string(bundled_cart_names()[panel_.menu().shelf_choice()])); });
      } else if (request == Menu::Request::restart || (slot_.watching() && is_press_of(restart_key, event))) {
        panel_.close_menu();
        session_.restart();
        suit_desktop_to_cart();
      }
      use_tools(event, request);
      quitting_ = event.type == SDL_QUIT || request == Menu::Request::quit;
      changed_ = changed_ || panel_.attended() || needs_new_picture(event);
    }
    apply_settings();
  }

  void use_tools(const SDL_Event& event, std::optional<Menu::Request> request) {
    using enum Menu::Request;
    const std::vector<Shortcut> shortcuts = panel_.take_shortcuts();
    for (const Shortcut shortcut : shortcuts) {
      tools_.press(shortcut);
    }
    if (request == save_state) {
      tools_.save_state();
    } else if (request == load_state || request == load_older_state) {
      tools_.load_state(request == load_older_state);
    }
    if (request || !shortcuts.empty()) {
      suit_desktop_to_cart();  // a state may have brought another version of it
    }
    tools_.scroll(notches_scrolled(event));
  }

  void switch_cart(const std::function<void()>& insert) {
    panel_.close_menu();
    try {
      insert();
      presenter_.problems().forget_refusal();
      present_new_cart();
    } catch (const Refusal& refusal) {
      slot_.tell(refusal.diagnostics);
      presenter_.problems().post_refusal(refusal, clock_now());
      presenter_.show_any_fault();
    }
  }

  // It plays a frame even while paused, because whoever saved or dropped a file has the keyboard elsewhere.
  void present_new_cart() {
    suit_desktop_to_cart();
    if (panel_.menu().page() == MenuPage::fault) {
      panel_.close_menu();
    }
    if (panel_.paused() || tools_.time_stands_still()) {
      step();
    }
  }

  // It waits until there are pads and a speaker. An event that comes meanwhile may play a frame, which comes back here.
  void supervise() {
    if (!supervisor_ || !speaker_ || quitting_ || std::exchange(supervising_, true)) {
      return;
    }
    supervisor_([&](const Machine& shown) {
      take_events();
      presenter_.draw(shown);
      pacer_.start(clock_now());
      changed_ = true;
      return !quitting_;
    });
    supervising_ = false;
  }

  // Catching up stops when it takes too long, so that a slow cart still leaves the window responsive.
  void play_due_frames() {
    const Instant start = clock_now();
    for (int left = pacer_.take_due_frames(start); left > 0; --left) {
      if (const std::optional<Samples> sound = tools_.tick()) {
        play_sound(*sound);
        changed_ = true;
      }
      supervise();
      presenter_.show_any_fault();
      if (panel_.paused() || quitting_ || session_.over() || clock_now() - start > frame_period) {
        return;
      }
    }
  }

  const Samples& step() {
    const Output& output = session_.step(panel_.next_frame(session_.machine().input));
    supervise();
    presenter_.show_any_fault();
    changed_ = true;
    return output.samples;
  }

  // The forecast is just what the next frame will sound like, unless it starts or stops a sound.
  void play_sound(const Samples& sound) {
    Beeper beeper = session_.machine().beeper;
    Samples forecast{};
    render_frame(beeper, session_.cart()->sounds, forecast);
    speaker_->play(sound, forecast);
  }

  void show() {
    presenter_.draw(session_.machine());
    pacer_.picture_shown(clock_now());
    changed_ = false;
  }

  [[nodiscard]] bool cart_calls(std::string_view system_call) const {
    const std::vector<std::string>& names = session_.cart()->program.system_calls;
    return std::find(names.begin(), names.end(), system_call) != names.end();
  }

  // An input method takes keys for itself while text input is on.
  void suit_desktop_to_cart() {
    window_.set_title(session_.cart()->title);
    panel_.set_cart_reads_text(cart_calls("typed"));
    cart_calls("typed") ? SDL_StartTextInput() : SDL_StopTextInput();
  }

  void suit_desktop_to_play() {
    // Whoever debugs has the keyboard in the editor, and a replay or a bot needs none.
    const bool was_paused = panel_.paused();
    panel_.play_unattended(supervisor_ || (session_.plays_itself() && !window_.minimised()));
    changed_ = changed_ || panel_.paused() != was_paused;
    // The screen may sleep during a pause, and the pointer stays out of a full-screen game that has no use for it.
    panel_.paused() ? SDL_EnableScreenSaver() : SDL_DisableScreenSaver();
    SDL_ShowCursor(panel_.paused() || !settings_.full_screen || cart_calls("pointer_x") ? SDL_ENABLE : SDL_DISABLE);
  }

  void apply_settings() {
    if (settings_.full_screen != applied_.full_screen) {
      window_.set_full_screen(settings_.full_screen);
    }
    if (settings_.volume != applied_.volume) {
      speaker_->set_gain(settings_.gain());
      speaker_->play_blip();
    }
    applied_ = settings_;
    kept_settings_.store(clock_now());
  }

  Supervisor supervisor_;
  CartSlot& slot_;
  Session& session_;
  NoticeBoard notices_;
  KeptSettings kept_settings_{config_folder(), notices_, [this](const Diagnostic& warning) { slot_.tell({warning}); }};
  Settings& settings_ = kept_settings_.current();
  Settings applied_ = settings_;  // what the window and the speaker were last given
  FrontPanel panel_{settings_};
  Tools tools_{slot_, panel_, notices_};
  std::optional<Speaker> speaker_;  // outlives the window, which should not linger while the device closes
  Window window_;
  std::optional<Pads> pads_;
  Presenter presenter_{slot_, panel_, tools_, notices_, window_};
  Pacer pacer_;
  bool changed_ = false;  // since the last picture
  bool supervising_ = false;
  bool quitting_ = false;
};

}  // namespace

void play_on_desktop(CartSlot& slot, Supervisor supervisor) { Desktop(slot, std::move(supervisor)).run(); }

}  // namespace mote
