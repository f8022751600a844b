#include "host/virtual_desktop.hpp"

#include <doctest/doctest.h>

#include <cstring>
#include <sstream>

namespace mote {

const std::string_view reporting_cart = R"(
var last = 0
fn init() { print("ready") }
fn update() {
    if held_buttons() != last {
        last = held_buttons()
        print("buttons {last}")
    }
    if typed() != 0 { print("typed {typed()}") }
    if pointer_pressed() { print("click {pointer_x()} {pointer_y()}") }
}
fn draw() { clear(7) }
)";

namespace {

constexpr int recording_rate = 44100;

std::string first_line(const std::string& text) { return text.substr(0, text.find('\n')); }

}  // namespace

Rgb Photograph::at(int x, int y) const {
  const auto channel = [&](int index) { return Rgb{static_cast<uint8_t>(bytes.at((y * width + x) * 3 + index))}; };
  return channel(0) << 16 | channel(1) << 8 | channel(2);
}

Box Photograph::bounds_of(Rgb color) const {
  Box box{width, height, 0, 0};
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      if (at(x, y) == color) {
        box = {std::min(box.left, x), std::min(box.top, y), std::max(box.right, x + 1), y + 1};
      }
    }
  }
  return box.right == 0 ? Box{0, 0, 0, 0} : box;
}

VirtualDesktop::VirtualDesktop()
    : environment{"HOME=" + home.path(),
                  "XDG_RUNTIME_DIR=" + home.path(),
                  "XDG_CONFIG_HOME",
                  "XDG_DATA_HOME",
                  "DISPLAY",
                  "WAYLAND_DISPLAY",
                  "XMODIFIERS",
                  "SDL_VIDEODRIVER",
                  "SDL_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT=0x0000/0x0000",
                  "DBUS_SESSION_BUS_ADDRESS=unix:path=" + home / "no-bus",
                  "DBUS_SYSTEM_BUS_ADDRESS=unix:path=" + home / "no-bus",
                  "JACK_DEFAULT_SERVER=mote-tests",
                  "PULSE_SERVER=unix:" + home / "pulse.sock",
                  "ALSA_CONFIG_PATH=" + home.write("alsa.conf", "pcm.!default { type pulse }\n")} {}

void VirtualDesktop::start_display() {
  display_.emplace(
      Invocation{{"Xvfb", "-displayfd", "1", "-screen", "0", "640x480x24", "-nolisten", "tcp", "-noreset"}});
  REQUIRE(eventually([&] { return display_->output().ends_with('\n') || !display_->running(); }));
  REQUIRE_MESSAGE(display_->running(), display_->errors());
  environment.push_back("DISPLAY=:" + first_line(display_->output()));
}

void VirtualDesktop::start_window_manager() {
  window_manager_.emplace(
      Invocation{{"openbox", "--sm-disable", "--startup", "touch managed"}, home.path(), environment});
  REQUIRE(eventually([&] { return home.has("managed") || !window_manager_->running(); }));
  REQUIRE_MESSAGE(window_manager_->running(), window_manager_->errors());
}

void VirtualDesktop::start_sound_server() {
  sound_server_.emplace(Invocation{
      {"pulseaudio", "-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no", "--disable-shm=yes",
       "--realtime=no", "--high-priority=no", "-L",
       "module-null-sink sink_name=cap channels=1 format=s16le norewinds=1 rate=" + std::to_string(recording_rate),
       "-L", "module-native-protocol-unix auth-anonymous=1 socket=" + home / "pulse.sock"},
      home.path(),
      environment});
  REQUIRE(eventually([&] { return !run("pactl list short sinks").empty() || !sound_server_->running(); }));
  REQUIRE_MESSAGE(sound_server_->running(), sound_server_->errors());
  recorder_.emplace(Invocation{{"parec", "-d", "cap.monitor", "--latency-msec=20", "--format=float32ne", "--channels=1",
                                "--rate=" + std::to_string(recording_rate)},
                               home.path(),
                               environment});
  REQUIRE(eventually([&] { return !recorder_->output().empty(); }));
}

void VirtualDesktop::stop_sound_server() {
  recorder_.reset();
  sound_server_.reset();
}

void VirtualDesktop::launch(std::string_view source, const std::vector<std::string>& options) {
  mote.reset();
  std::vector<std::string> arguments{MOTE_PROGRAM, "run", home.write("probe.mote", source)};
  arguments.insert(arguments.end(), options.begin(), options.end());
  mote.emplace(Invocation{arguments, home.path(), environment});
  read_up_to_ = 0;
}

bool VirtualDesktop::prints(const std::string& line) {
  const auto place = [&] { return ("\n" + mote->output()).find("\n" + line + "\n", read_up_to_); };
  eventually([&] { return place() != std::string::npos || !mote->running(); });
  if (place() == std::string::npos) {
    MESSAGE(mote->output(), mote->errors());
    return false;
  }
  read_up_to_ = place() + line.size() + 1;
  return true;
}

std::string VirtualDesktop::run(const std::string& words) {
  std::istringstream stream(words);
  std::vector<std::string> arguments;
  for (std::string word; stream >> word;) {
    arguments.push_back(word);
  }
  return run_process({arguments, home.path(), environment}).output;
}

std::string VirtualDesktop::window() { return first_line(run("xdotool search --sync --name ^probe$")); }

Photograph VirtualDesktop::photograph() { return {run("import -silent -window root -depth 8 rgb:-")}; }

MeasuredPitch VirtualDesktop::pitch() const {
  const std::string bytes = recorder_->output();
  std::vector<float> samples(bytes.size() / sizeof(float));
  std::memcpy(samples.data(), bytes.data(), samples.size() * sizeof(float));
  return measure_pitch(samples, recording_rate);
}

}  // namespace mote
