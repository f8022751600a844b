#include "desktop/rig/virtual_desktop.hpp"

#include <cstdio>
#include <cstring>
#include <sstream>
#include <stdexcept>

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

void await_start(Process& server, const std::function<bool()>& is_ready) {
  if (!eventually([&] { return is_ready() || !server.running(); }) || !server.running()) {
    throw std::runtime_error("a server did not start: " + server.errors());
  }
}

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
  await_start(*display_, [&] { return display_->output().ends_with('\n'); });
  environment.push_back("DISPLAY=:" + first_line(display_->output()));
}

void VirtualDesktop::start_window_manager() {
  window_manager_.emplace(
      Invocation{{"openbox", "--sm-disable", "--startup", "touch managed"}, home.path(), environment});
  await_start(*window_manager_, [&] { return home.has("managed"); });
}

void VirtualDesktop::start_sound_server() {
  sound_server_.emplace(Invocation{
      {"pulseaudio", "-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no", "--disable-shm=yes",
       "--realtime=no", "--high-priority=no", "-L",
       "module-null-sink sink_name=cap channels=1 format=s16le norewinds=1 rate=" + std::to_string(recording_rate),
       "-L", "module-native-protocol-unix auth-anonymous=1 socket=" + home / "pulse.sock"},
      home.path(),
      environment});
  await_start(*sound_server_, [&] { return !run("pactl list short sinks").empty(); });
  recorder_.emplace(Invocation{{"parec", "-d", "cap.monitor", "--latency-msec=20", "--format=float32ne", "--channels=1",
                                "--rate=" + std::to_string(recording_rate)},
                               home.path(),
                               environment});
  await_start(*recorder_, [&] { return !recorder_->output().empty(); });
}

void VirtualDesktop::stop_sound_server() {
  recorder_.reset();
  sound_server_.reset();
}

void VirtualDesktop::launch(std::string_view source, std::vector<std::string> options) {
  mote.reset();
  options.insert(options.begin(), home.write("probe.mote", source));
  launch_bundled(options);
}

void VirtualDesktop::launch_bundled(const std::vector<std::string>& options, const std::string& mocks) {
  Invocation invocation{{MOTE_PROGRAM, "run"}, home.path(), environment};
  invocation.arguments.insert(invocation.arguments.end(), options.begin(), options.end());
  if (!mocks.empty()) {
    invocation.environment.push_back("LD_PRELOAD=" + mocks);
  }
  mote.emplace(invocation);
  read_up_to_ = 0;
}

std::vector<int> VirtualDesktop::memory_in_each_minute(int minutes) {
  launch_bundled({"--autoplay", "--seed", "0", "--frames", std::to_string((minutes * 60 + 1) * 60)},
                 MOTE_HASTY_CLOCK ":" MOTE_BLIND_RENDERER);
  std::istringstream words(mote->wait().output);
  std::vector<int> kibibytes;
  for (std::string word; words >> word;) {
    if (word == "resident") {
      words >> kibibytes.emplace_back();
    }
  }
  return kibibytes;
}

bool VirtualDesktop::prints(const std::string& line) {
  const auto place = [&] { return ("\n" + mote->output()).find("\n" + line + "\n", read_up_to_); };
  eventually([&] { return place() != std::string::npos || !mote->running(); });
  if (place() == std::string::npos) {
    std::fputs((mote->output() + mote->errors()).c_str(), stdout);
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

std::string VirtualDesktop::window(const std::string& title) {
  return first_line(run("xdotool search --sync --name ^" + title + "$"));
}

Photograph VirtualDesktop::photograph() { return {run("import -silent -window root -depth 8 rgb:-")}; }

MeasuredPitch VirtualDesktop::pitch() const {
  const std::string bytes = recorder_->output();
  std::vector<float> samples(bytes.size() / sizeof(float));
  std::memcpy(samples.data(), bytes.data(), samples.size() * sizeof(float));
  return measure_pitch(samples, recording_rate);
}

}  // namespace mote
