#include "desktop/desktop.hpp"

#include <SDL.h>

#include <optional>
#include <thread>

#include "desktop/captures.hpp"
#include "desktop/dropped_file.hpp"
#include "desktop/inspector/inspector.hpp"
#include "desktop/pads.hpp"
#include "desktop/sound/speaker.hpp"
#include "desktop/window_events.hpp"
#include "formats/carts/cartridge_art.hpp"
#include "platform/background_jobs.hpp"
#include "platform/files.hpp"
#include "platform/user_folders.hpp"
#include "player/storage/settings_text.hpp"
#include "tools/run/cart_slot.hpp"

namespace mote {
namespace {

// How long a console that stands still waits for an event: while it has pads, edits or a debugger to look after, and
// while it has only notices and signals.
constexpr std::chrono::milliseconds short_rest{25};
constexpr std::chrono::milliseconds long_rest{250};

constexpr Features desktop_features{
    .settings = true, .full_screen = true, .time_travel = true, .tools = true, .shelf = true, .quit = true};

class Desktop final : FrontEnd {
 public:
  Desktop(CartSlot& slot, Supervisor supervisor) : supervisor_(std::move(supervisor)), slot_(slot) {
    read_keyboard_layout(panel_.labels());
    player_.follow_session();
    suit_desktop_to_play();
  }

  void run() {
    // The first picture does not wait for pads or sound.
    const Samples first_sound = player_.step();
    show_any_change();
    if (run_.over()) {
      return;
    }
    pads_.emplace(player_.pads());
    speaker_.emplace([this](const Diagnostic& warning) { tell(warning); });
    play_sound(first_sound);
    pacer_.start(clock_now());
    while (!run_.over()) {
      rest();
      take_events();
      if (!after_frame()) {
        return;
      }
      if (slot_.follow_edits()) {
        present_new_cart();
      }
      suit_desktop_to_play();
      player_.play_frames(pacer_.take_due_frames(clock_now()));
      show_any_change();
    }
  }

 private:
  // The forecast is just what the next frame will sound like, unless it starts or stops a sound.
  void play_sound(std::span<const int16_t> samples) override {
    speaker_->set_gain(player_.settings().gain());
    if (panel_.paused()) {
      return speaker_->play(samples);
    }
    std::copy_n(samples.begin(), last_sound_.size(), last_sound_.begin());
    Beeper beeper = run_.machine().beeper;
    Samples forecast{};
    render_frame(beeper, run_.cart()->sounds, forecast);
    speaker_->play(samples, forecast);
  }

  void tell(const Diagnostic& diagnostic) override { slot_.tell({diagnostic}); }

  std::string shorten(std::string message) override { return with_short_home(std::move(message)); }

  void carry_out(Menu::Request request) override {
    if (request == Menu::Request::play_from_shelf) {
      switch_cart([&] { slot_.insert_cart(std::string(bundled_cart_names()[panel_.menu().shelf_choice()])); });
    }
    quitting_ = request == Menu::Request::quit;
  }

  void use_tool(Shortcut shortcut) override {
    switch (shortcut) {
      case Shortcut::screenshot: captures_.save_screenshot(); break;
      case Shortcut::gif: captures_.save_gif(); break;
      default: inspector_.turn_page();
    }
  }

  Shelf load_shelf() override {
    Shelf shelf;
    for (const std::string_view name : bundled_cart_names()) {
      const CartAssets assets = bundled_cart_assets(name);
      shelf.push_back(shelve_cart(assets.cart.title, printed_label(assets.cart.title, assets.label)));
    }
    return shelf;
  }

  std::string remark_on_fault() override {
    const std::optional<Diagnostic> news = captures_.save_fault_replay();
    if (news) {
      tell(*news);
    }
    return news ? with_short_home(news->message) : "";
  }

  // A debugger waits until there are pads and a speaker. An event that comes meanwhile may play a frame, which comes
  // back here.
  bool after_frame() override {
    if (supervisor_ && speaker_ && !quitting_ && !std::exchange(supervising_, true)) {
      supervisor_([&](const Machine& shown) {
        take_events();
        show(shown);
        pacer_.start(clock_now());
        player_.mark_picture_stale();
        return !quitting_;
      });
      supervising_ = false;
    }
    return !quitting_;
  }

  void rest() {
    if (player_.stands_still()) {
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
      route_window_event(event, window_, player_);
      pads_->handle(event);
      inspector_.scroll(notches_scrolled(event));
      quitting_ = event.type == SDL_QUIT;
      if (const std::optional<std::string> path = take_dropped_file(event)) {
        open_dropped_file(*path);
      } else if (slot_.watching() && is_press_of(restart_key, event)) {
        panel_.menu().close();
        run_.restart();
        player_.follow_session();
      }
      player_.take_requests();
    }
    if (const bool wanted = player_.settings().full_screen; std::exchange(full_screen_, wanted) != wanted) {
      window_.set_full_screen(wanted);
    }
  }

  void open_dropped_file(const std::string& path) {
    if (!is_meant_as_save(path)) {
      return switch_cart([&] { is_meant_as_map(path) ? slot_.insert_map(path) : slot_.insert_cart(path); });
    }
    try {
      player_.import_save(path, read_file(path, max_save_file_size));
    } catch (const Refusal& refusal) {
      player_.say(refusal.diagnostics.front());
    }
  }

  void switch_cart(const std::function<void()>& insert) {
    panel_.menu().close();
    try {
      insert();
      problems_.forget_refusal();
      present_new_cart();
    } catch (const Refusal& refusal) {
      slot_.tell(refusal.diagnostics);
      problems_.post_refusal(refusal, clock_now());
      player_.follow_session();
    }
  }

  // It plays a frame even while paused, because whoever saved or dropped a file has the keyboard elsewhere.
  void present_new_cart() {
    player_.follow_session();
    if (player_.stands_still()) {
      player_.step();
    }
  }

  void show_any_change() {
    const Instant now = clock_now();
    if (player_.update(
            now, {speaker_ && speaker_->lacks_device(), slot_.watching(), problems_.shown(slot_.problems(), now)})) {
      show(run_.machine());
      pacer_.picture_shown(clock_now());
    }
  }

  void show(const Machine& machine) {
    const ScreenColors picture = player_.make_picture(machine);
    SharpLayer above;
    for (const auto& [area, image] : player_.thumbnails()) {
      above.insets.push_back({window_.viewport().on_display(area), *image});
    }
    if (!panel_.menu().is_open() || panel_.menu().page() == MenuPage::fault) {
      inspector_.draw(above, window_.viewport(), player_.overlay().font, {run_, machine, last_sound_});
    }
    window_.show(picture, above);
  }

  void suit_desktop_to_play() {
    const Cart& cart = *run_.cart();
    if (std::exchange(title_, cart.title) != cart.title) {
      window_.set_title(cart.title);
    }
    // An input method takes keys for itself while text input is on.
    if (panel_.cart_reads_text() != (SDL_IsTextInputActive() == SDL_TRUE)) {
      panel_.cart_reads_text() ? SDL_StartTextInput() : SDL_StopTextInput();
    }
    // Whoever debugs has the keyboard in the editor, and a replay or a bot needs none.
    const bool was_paused = panel_.paused();
    panel_.play_unattended(supervisor_ || (run_.plays_itself() && !window_.minimised()));
    if (panel_.paused() != was_paused) {
      player_.mark_picture_stale();
    }
    // The screen may sleep during a pause, and the pointer stays out of a full-screen game that has no use for it.
    panel_.paused() ? SDL_EnableScreenSaver() : SDL_DisableScreenSaver();
    SDL_ShowCursor(panel_.paused() || !full_screen_ || cart.program.calls("pointer_x") ? SDL_ENABLE : SDL_DISABLE);
  }

  Supervisor supervisor_;
  CartSlot& slot_;
  Run& run_ = slot_.run();
  DiskStorage settings_storage_{config_folder()};
  DiskStorage state_storage_{slot_.save_folder().value_or(default_save_folder())};
  BackgroundJobs jobs_;
  Player player_{
      run_,
      *this,
      {desktop_features, default_assets().cart.font, settings_as_text(settings_storage_), state_storage_, jobs_}};
  FrontPanel& panel_ = player_.panel();
  Captures captures_{run_, jobs_, data_folder() + "/captures"};
  Inspector inspector_;
  ProblemBoard problems_;
  Samples last_sound_{};
  // These two are as the window was last given them.
  std::string title_ = run_.cart()->title;
  bool full_screen_ = player_.settings().full_screen;
  std::optional<Speaker> speaker_;  // outlives the window, which should not linger while the device closes
  Window window_{title_, full_screen_};
  std::optional<Pads> pads_;
  Pacer pacer_;
  bool supervising_ = false;
  bool quitting_ = false;
};

}  // namespace

void play_on_desktop(CartSlot& slot, Supervisor supervisor) { Desktop(slot, std::move(supervisor)).run(); }

}  // namespace mote
