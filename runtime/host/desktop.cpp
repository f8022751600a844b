#include "host/desktop.hpp"

#include <SDL.h>

#include <algorithm>
#include <cstdio>
#include <optional>
#include <thread>

#include "host/cart_slot.hpp"
#include "host/dropped_file.hpp"
#include "host/input/pads.hpp"
#include "host/input/window_events.hpp"
#include "host/pacer.hpp"
#include "host/screen/notice_board.hpp"
#include "host/screen/overlay.hpp"
#include "host/sound/speaker.hpp"
#include "host/storage/user_folders.hpp"
#include "host/tools/tools.hpp"
#include "media/cart_assets.hpp"

namespace mote {
namespace {

// How often a paused console looks for events.
constexpr std::chrono::milliseconds menu_rest{25};
constexpr std::chrono::milliseconds background_rest{100};

Instant clock_now() { return std::chrono::steady_clock::now(); }

// A blip by which to judge the volume. It is longer than the backlog that playback waits for, and ends at rest.
std::vector<int16_t> volume_blip() {
  constexpr int length = sample_rate / 10;
  constexpr int half_period = sample_rate / 660 / 2;
  std::vector<int16_t> samples(length);
  for (int i = 0; i < length; ++i) {
    samples[i] = static_cast<int16_t>((i / half_period % 2 == 0 ? 1 : -1) * (length - i));
  }
  return samples;
}

bool calls(const Cart& cart, std::string_view system_call) {
  const std::vector<std::string>& names = cart.program.system_calls;
  return std::find(names.begin(), names.end(), system_call) != names.end();
}

class Desktop {
 public:
  Desktop(CartSlot& slot, Supervisor supervisor)
      : supervisor_(std::move(supervisor)),
        slot_(slot),
        session_(slot.session()),
        settings_(read_settings()),
        applied_(settings_),
        window_(cart().title, settings_.full_screen) {
    overlay_ = {.font = default_assets().cart.font, .watching = slot.watching()};
    suit_desktop_to_cart();
    // Whoever debugs has the keyboard in the editor.
    panel_.play_unattended(supervisor_ != nullptr);
  }

  void run() {
    // The first picture does not wait for pads or sound.
    const Samples first_sound = step();
    show();
    if (session_.over()) {
      return;
    }
    pads_.emplace(panel_);
    speaker_.emplace();
    speaker_->set_gain(settings_.gain());
    speaker_->play(first_sound);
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
      apply_settings();
      suit_desktop_to_play();
      if (!panel_.paused()) {
        play_due_frames();
      }
      update_overlay();
      if (changed_) {
        show();
      }
    }
  }

 private:
  [[nodiscard]] const Cart& cart() const { return *session_.cart(); }

  void rest() {
    if (panel_.paused()) {
      std::this_thread::sleep_for(panel_.attended() || slot_.watching() ? menu_rest : background_rest);
      pacer_.start(clock_now());
    } else {
      std::this_thread::sleep_until(pacer_.next_due());
    }
  }

  void take_events() {
    for (SDL_Event event; !quitting_ && SDL_PollEvent(&event) != 0;) {
      route_window_event(event, window_, panel_);
      pads_->handle(event);
      const std::optional<Menu::Request> request = panel_.take_request();
      if (request == Menu::Request::restart || is_restart_key(event)) {
        panel_.close_menu();
        session_.restart();
        suit_desktop_to_cart();
      } else if (request == Menu::Request::play_from_shelf) {
        switch_cart([&] { slot_.insert_cart(overlay_.shelf[panel_.menu().shelf_choice()].name); });
      } else if (event.type == SDL_DROPFILE) {
        const std::unique_ptr<char, void (*)(void*)> path(event.drop.file, SDL_free);
        switch_cart(
            [&] { is_meant_as_map(path.get()) ? slot_.insert_map(path.get()) : slot_.insert_cart(path.get()); });
      } else if (panel_.menu().page() == MenuPage::shelf && overlay_.shelf.empty()) {
        overlay_.shelf = load_shelf();
      }
      use_tools(event, request);
      quitting_ = event.type == SDL_QUIT || request == Menu::Request::quit;
      changed_ = changed_ || panel_.attended() || event.type == SDL_WINDOWEVENT;
    }
    if (quitting_) {
      apply_settings();
    }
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

  [[nodiscard]] bool is_restart_key(const SDL_Event& event) const {
    return slot_.watching() && event.type == SDL_KEYDOWN && event.key.repeat == 0 &&
           key(event.key.keysym.scancode) == restart_key;
  }

  void switch_cart(const std::function<void()>& insert) {
    panel_.close_menu();
    try {
      insert();
      problems_.forget_refusal();
      present_new_cart();
    } catch (const Refusal& refusal) {
      slot_.tell(refusal.diagnostics);
      problems_.post_refusal(refusal, clock_now());
      show_any_fault();
    }
  }

  // It plays a frame even while paused, because whoever saved or dropped a file has the keyboard elsewhere.
  void present_new_cart() {
    suit_desktop_to_cart();
    if (panel_.menu().page() == MenuPage::fault) {
      panel_.close_menu();
    }
    if (panel_.paused() || tools_.sign().kind == TimeSign::Kind::paused) {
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
      apply_settings();
      draw(shown);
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
        speaker_->play(*sound);
        changed_ = true;
      }
      supervise();
      show_any_fault();
      if (panel_.paused() || quitting_ || session_.over() || clock_now() - start > frame_period) {
        return;
      }
    }
  }

  const Samples& step() {
    const Output& output = session_.step(panel_.next_frame(session_.machine().input));
    supervise();
    show_any_fault();
    changed_ = true;
    return output.samples;
  }

  void show_any_fault() {
    if (const std::optional<std::string>& report = session_.fault()) {
      overlay_.fault = lay_out_fault(overlay_.font, *report, fault_text.width(), tools_.save_fault_replay());
      panel_.show_fault(static_cast<int>(overlay_.fault.size()));
    }
  }

  void update_overlay() {
    tools_.report();
    if (TimeSign sign = tools_.sign(); sign != overlay_.sign) {
      overlay_.sign = std::move(sign);
      changed_ = true;
    }
    for (std::string& notice : session_.take_notices()) {
      notices_.post(std::move(notice));
    }
    if ((panel_.attended() && notices_.update(clock_now())) || overlay_.lacks_sound != speaker_->lacks_device()) {
      overlay_.notice = notices_.shown();
      overlay_.lacks_sound = speaker_->lacks_device();
      changed_ = true;
    }
    if (auto problem = problems_.shown(slot_.problems(), clock_now()); problem != overlay_.problem) {
      overlay_.problem = std::move(problem);
      changed_ = true;
    }
  }

  void draw(const Machine& machine) {
    overlay_.states = panel_.menu().page() == MenuPage::states ? &tools_.state_cards() : nullptr;
    window_.show(compose_screen(scan_out(cart(), machine), panel_, overlay_),
                 tools_.draw(window_.viewport(), overlay_.font, machine));
  }

  void show() {
    draw(session_.machine());
    pacer_.picture_shown(clock_now());
    changed_ = false;
  }

  // An input method takes keys for itself while text input is on.
  void suit_desktop_to_cart() {
    overlay_.title = cart().title;
    window_.set_title(cart().title);
    panel_.set_cart_reads_text(calls(cart(), "typed"));
    calls(cart(), "typed") ? SDL_StartTextInput() : SDL_StopTextInput();
  }

  // The screen may sleep during a pause, and the pointer stays out of a full-screen game that has no use for it.
  void suit_desktop_to_play() {
    if (panel_.paused()) {
      SDL_EnableScreenSaver();
    } else {
      SDL_DisableScreenSaver();
    }
    SDL_ShowCursor(panel_.paused() || !settings_.full_screen || calls(cart(), "pointer_x") ? SDL_ENABLE : SDL_DISABLE);
  }

  Settings read_settings() {
    try {
      return load_settings(config_folder());
    } catch (const Refusal& refusal) {
      warn_of_settings(refusal, "The settings file cannot be read, so the defaults apply");
      return {};
    }
  }

  void apply_settings() {
    if (settings_ == applied_) {
      return;
    }
    if (settings_.full_screen != applied_.full_screen) {
      window_.set_full_screen(settings_.full_screen);
    }
    if (settings_.volume != applied_.volume) {
      speaker_->set_gain(settings_.gain());
      speaker_->play(volume_blip());
    }
    applied_ = settings_;
    try {
      store_settings(config_folder(), settings_);
    } catch (const Refusal& refusal) {
      warn_of_settings(refusal, "The settings cannot be saved");
    }
  }

  void warn_of_settings(const Refusal& refusal, const std::string& notice) {
    if (std::exchange(warned_of_settings_, true)) {
      return;
    }
    Diagnostic warning = refusal.diagnostics.front();
    warning.severity = Diagnostic::Severity::warning;
    warning.hint += warning.hint.empty() ? "" : " ";
    warning.hint += "until this is mended, changes to the settings last only until you quit";
    std::fputs(render(warning).c_str(), stderr);
    notices_.post(notice);
  }

  Supervisor supervisor_;
  CartSlot& slot_;
  Session& session_;
  NoticeBoard notices_;
  ProblemBoard problems_;
  bool warned_of_settings_ = false;
  Settings settings_;
  Settings applied_;  // what the window, the speaker and the file were last given
  FrontPanel panel_{settings_};
  Tools tools_{slot_, panel_, notices_};
  std::optional<Speaker> speaker_;  // outlives the window, which should not linger while the device closes
  Window window_;
  std::optional<Pads> pads_;
  Overlay overlay_;
  Pacer pacer_;
  bool changed_ = false;  // since the last picture
  bool supervising_ = false;
  bool quitting_ = false;
};

}  // namespace

int play_on_desktop(CartSlot& slot, Supervisor supervisor) {
  Desktop(slot, std::move(supervisor)).run();
  return slot.session().totals().faulted ? 1 : 0;
}

}  // namespace mote
