// A home folder, a display and a sound server of a test's own, on which the real program runs. Nothing here reaches
// the display, speakers or settings of whoever runs the tests.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/pen.hpp"
#include "desktop/pitch_meter.hpp"
#include "support/process.hpp"

namespace mote {

// Fills the screen with white, and prints its input whenever that changes.
extern const std::string_view reporting_cart;

inline constexpr std::string_view no_sound_warning =
    "mote: warning: no sound device; playing in silence until there is one\n";

struct Photograph {
  static constexpr int width = 640;
  static constexpr int height = 480;

  [[nodiscard]] Rgb at(int x, int y) const;
  // The smallest box around all pixels of that colour.
  [[nodiscard]] Box bounds_of(Rgb color) const;
  [[nodiscard]] bool has(Rgb color) const { return !bounds_of(color).empty(); }

  std::string bytes;
};

class VirtualDesktop {
 public:
  // It starts with no display and no sound device.
  VirtualDesktop();
  ~VirtualDesktop() { mote.reset(); }
  VirtualDesktop(const VirtualDesktop&) = delete;
  VirtualDesktop& operator=(const VirtualDesktop&) = delete;

  void start_display();
  void start_window_manager();
  void start_sound_server();
  void stop_sound_server();
  void signal_sound_server(int signal) { sound_server_->send(signal); }

  void launch(std::string_view source, std::vector<std::string> options = {});
  // Corefall, unless the options name a cart. `mocks` are libraries to preload.
  void launch_bundled(const std::vector<std::string>& options, const std::string& mocks = {});
  // Has Corefall's bot play in the window without waiting for the clock. Gives the resident memory, in KiB.
  std::vector<int> memory_in_each_minute(int minutes);
  // Waits for the program to print this line, after the last one that was waited for.
  bool prints(const std::string& line);
  // Runs a tool on the display, and gives what it printed. The words are parted by spaces.
  std::string run(const std::string& words);
  std::string window(const std::string& title = "probe");
  Photograph photograph();
  // Of what the sound server has played.
  [[nodiscard]] MeasuredPitch pitch() const;

  TemporaryFolder home;
  std::vector<std::string> environment;
  std::optional<Process> mote;

 private:
  std::optional<Process> display_;
  std::optional<Process> window_manager_;
  std::optional<Process> sound_server_;
  std::optional<Process> recorder_;
  size_t read_up_to_ = 0;
};

}  // namespace mote
