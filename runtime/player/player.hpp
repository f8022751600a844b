// The console as a player meets it, the same on every front end: it plays a session's frames, works the system menu and
// the shortcuts, and makes the finished picture. A front end feeds its front panel, and shows what it makes.
#pragma once

#include "player/front_end.hpp"
#include "player/input/pad_group.hpp"
#include "player/save_commands.hpp"
#include "player/screen/overlay.hpp"
#include "player/storage/kept_settings.hpp"
#include "player/time/transport.hpp"

namespace mote {

class Player {
 public:
  // What only the front end knows, for the screen to show.
  struct Conditions {
    bool lacks_sound = false;
    bool watching = false;
    std::optional<ShownProblem> problem;
  };

  // It is shown at the display's own resolution.
  struct Thumbnail {
    Box area;
    const Image* image = nullptr;
  };

  Player(Session& session, FrontEnd& front_end, const FrontEnd::Equipment& equipment);
  // Waits for the files that are being written.
  ~Player();
  Player(const Player&) = delete;
  Player& operator=(const Player&) = delete;

  FrontPanel& panel() { return panel_; }
  PadGroup& pads() { return pads_; }
  Settings& settings() { return settings_.current(); }

  // Carries out what the player has asked of the menu and the shortcuts. Call it after each press or click.
  void take_requests();
  // Call it when the front end has changed the session's cart or machine.
  void follow_session();
  // Does what so many sixtieths of a second call for, unless the game is paused. It stops when that takes too long, so
  // that a slow cart still leaves the front end responsive.
  void play_frames(int count);
  // Plays one frame even while paused, in silence, and gives its sound.
  Samples step();
  // Whether frames would do nothing until the player presses something.
  [[nodiscard]] bool stands_still() const { return panel_.paused() || transport_.stands_still(); }

  // Each tells the player how it went. The first two give nothing after a failure.
  Bytes export_save();
  // The fault's report, or else the line that the cart last printed.
  std::string copy_text();
  void import_save(const std::string& file, ByteView bytes);
  void say(const Diagnostic& news);

  // Takes up new notices, and stores what waits to be stored. True when the picture may differ from the last one made.
  bool update(Instant now, Conditions conditions);
  void mark_picture_stale() { stale_ = true; }
  ScreenColors make_picture(const Machine& machine);
  // They go over that picture, and are valid until the next call that is not const.
  [[nodiscard]] std::vector<Thumbnail> thumbnails() const;
  [[nodiscard]] const Overlay& overlay() const { return overlay_; }

 private:
  void press(Shortcut shortcut);
  void carry_out(Menu::Request request);
  // The command gives what to say, if anything.
  void attempt(const std::function<std::string()>& command);
  void fill_open_page();
  void show_any_stop();
  void report_jobs();
  [[nodiscard]] bool has_stopped() const;

  Session& session_;
  FrontEnd& front_end_;
  JobQueue& jobs_;
  NoticeBoard notices_;
  KeptSettings settings_;
  FrontPanel panel_{settings_.current()};
  PadGroup pads_{panel_, Control::Kind::pad};
  Transport transport_{session_, panel_};
  SaveCommands saves_;
  Overlay overlay_;
  MenuPage filled_page_ = MenuPage::closed;  // the one whose contents `overlay_` has
  int heard_volume_ = settings_.current().volume;
  bool stale_ = true;
};

}  // namespace mote
