// Measures the real program in a window on a virtual desktop: its share of a core, its memory, and how soon a key shows
// and sounds. The graphics driver is left out.
#include <fmt/format.h>
#include <pulse/simple.h>

#include <atomic>
#include <fstream>
#include <thread>

#include "bench/timing.hpp"
#include "desktop/rig/scoped_environment.hpp"
#include "desktop/rig/virtual_desktop.hpp"

// Last, since their macros take common words.
#include <X11/Xutil.h>
#include <X11/extensions/XTest.h>
#include <X11/keysym.h>

namespace mote {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;
using Milliseconds = std::chrono::duration<double, std::milli>;

constexpr std::string_view answering_cart = R"(
fn init() { print("ready") }
fn update() { if pressed(.a) { beep([880, 50]) } }
fn draw() { if held(.a) { clear(7) } else { clear(0) } }
)";

// In percent of a core.
struct Load {
  double main_thread = 0;
  double all_threads = 0;
};

Load seconds_used(const Process& process) {
  const auto seconds = [](clockid_t clock) {
    timespec time{};
    clock_gettime(clock, &time);
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
  };
  clockid_t whole = 0;
  double nanoseconds = 0;
  std::ifstream(fmt::format("/proc/{}/schedstat", process.id())) >> nanoseconds;
  insist(clock_getcpuclockid(process.id(), &whole) == 0 && nanoseconds > 0, "no processor time: " + process.errors());
  return {nanoseconds / 1e9, seconds(whole)};
}

void print_load(std::string_view name, const Process& process, Clock::duration settling, Clock::duration length) {
  std::this_thread::sleep_for(settling);
  const Load before = seconds_used(process);
  std::this_thread::sleep_for(length);
  const Load after = seconds_used(process);
  const double scale = 100 / std::chrono::duration<double>(length).count();
  const double main_thread = (after.main_thread - before.main_thread) * scale;
  const double all_threads = (after.all_threads - before.all_threads) * scale;
  fmt::print("{:<36} {:>11.2f} {:>13.2f} {:>6.2f}\n", name, main_thread, std::max(all_threads - main_thread, 0.0),
             all_threads);
}

double megabytes(int kibibytes) { return kibibytes * 1024.0 / 1e6; }

int peak_kibibytes(const Process& process) {
  std::ifstream status(fmt::format("/proc/{}/status", process.id()));
  for (std::string word; status >> word && word != "VmHWM:";) {
  }
  int kibibytes = 0;
  status >> kibibytes;
  return kibibytes;
}

// Gives the peak of resident memory.
int measure_load(VirtualDesktop& desktop) {
  // The bot's input is replayed, since the bot itself runs each frame twice.
  desktop.launch_bundled({"--headless", "--autoplay", "--frames", "3600", "--record", "minute.txt"});
  insist(desktop.mote->wait().status == 0, "the bot did not play");
  const std::vector<std::string> playing{"--replay", "minute.txt"};
  fmt::print("{:<36} {:>11} {:>13} {:>6}\n", "Corefall, in % of a core", "main thread", "sound threads", "all");
  desktop.launch_bundled(playing, MOTE_BLIND_RENDERER);
  print_load("playing, without SDL's drawing", *desktop.mote, 1s, 5s);
  desktop.launch_bundled(playing);
  print_load("playing, with SDL's software drawing", *desktop.mote, 1s, 5s);
  const int peak = peak_kibibytes(*desktop.mote);
  const std::string window = desktop.window("Corefall");
  desktop.run("xdotool windowactivate --sync " + window + " key Escape");
  print_load("paused", *desktop.mote, 2500ms, 2s);
  desktop.run("xdotool key Escape windowminimize --sync " + window);
  print_load("minimised", *desktop.mote, 2500ms, 2s);
  insist(desktop.mote->errors().find("no sound device") == std::string::npos, desktop.mote->errors());
  return peak;
}

// Listens to the sound server a millisecond at a time, and notes when it is next not silent.
class Ear {
 public:
  Ear() : thread_([this](const std::stop_token& stop) { listen(stop); }) {}

  void forget() { heard_at_ = Clock::time_point{}; }
  [[nodiscard]] Clock::time_point heard_at() const { return heard_at_; }

 private:
  void listen(const std::stop_token& stop) {
    std::array<int16_t, 44> samples{};
    const pa_sample_spec format{PA_SAMPLE_S16NE, 44100, 1};
    const pa_buffer_attr buffer{.maxlength = UINT32_MAX, .fragsize = sizeof samples};
    const std::unique_ptr<pa_simple, decltype(&pa_simple_free)> stream(
        pa_simple_new(nullptr, "bench", PA_STREAM_RECORD, "cap.monitor", "ear", &format, nullptr, &buffer, nullptr),
        pa_simple_free);
    insist(stream != nullptr, "the sound server cannot be recorded");
    while (!stop.stop_requested() && pa_simple_read(stream.get(), samples.data(), sizeof samples, nullptr) == 0) {
      const bool loud = std::any_of(samples.begin(), samples.end(), [](int sample) { return std::abs(sample) > 500; });
      if (loud && heard_at() == Clock::time_point{}) {
        heard_at_ = Clock::now();
      }
    }
  }

  std::atomic<Clock::time_point> heard_at_;
  std::jthread thread_;
};

bool middle_is_white(Display* display) {
  XImage* image = XGetImage(display, XDefaultRootWindow(display), Photograph::width / 2, Photograph::height / 2, 1, 1,
                            XAllPlanes(), ZPixmap);
  const bool white = (XGetPixel(image, 0, 0) & 0xFFFFFF) == 0xFFFFFF;
  XDestroyImage(image);
  return white;
}

void print_delays(std::string_view name, std::vector<Milliseconds> delays) {
  std::sort(delays.begin(), delays.end());
  fmt::print("{:<36} {:>6.1f} {:>6.1f} {:>6.1f}\n", name, delays.front().count(), delays[delays.size() / 2].count(),
             delays.back().count());
}

void measure_delays(VirtualDesktop& desktop) {
  constexpr int presses = 31;
  desktop.launch(answering_cart);
  insist(desktop.prints("ready"), "the cart did not start");
  desktop.run("xdotool windowactivate --sync " + desktop.window());
  const ScopedEnvironment scoped(desktop.environment);
  const std::unique_ptr<Display, decltype(&XCloseDisplay)> display(XOpenDisplay(nullptr), XCloseDisplay);
  insist(display != nullptr, "the display cannot be opened");
  const auto set_key = [&](bool down) {
    XTestFakeKeyEvent(display.get(), XKeysymToKeycode(display.get(), XK_z), down ? 1 : 0, 0);
    XFlush(display.get());
  };
  Ear ear;
  std::this_thread::sleep_for(2s);
  std::vector<Milliseconds> to_picture;
  std::vector<Milliseconds> to_sound;
  std::vector<Milliseconds> between;
  for (int press = 0; press < presses; ++press) {
    std::this_thread::sleep_for(150ms + press * Milliseconds(1000.0 / 60 / presses));  // at every phase of a frame
    ear.forget();
    const Clock::time_point pressed_at = Clock::now();
    set_key(true);
    while (!middle_is_white(display.get())) {
      insist(Clock::now() < pressed_at + 5s, "a key did not show");
      std::this_thread::sleep_for(250us);
    }
    to_picture.emplace_back(Clock::now() - pressed_at);
    insist(eventually([&] { return ear.heard_at() > pressed_at; }, 5), "a key did not sound");
    to_sound.emplace_back(ear.heard_at() - pressed_at);
    between.push_back(to_sound.back() - to_picture.back());
    set_key(false);
  }
  fmt::print("\n{:<36} {:>6} {:>6} {:>6}\n", fmt::format("{} presses, in ms", presses), "least", "median", "most");
  print_delays("key to picture", to_picture);
  print_delays("picture to sound", between);
  print_delays("key to sound", to_sound);
}

void print_memory(VirtualDesktop& desktop, int peak_at_start) {
  const std::vector<int> minutes = desktop.memory_in_each_minute(60);
  insist(minutes.size() == 60, "the hour was cut short");
  fmt::print("\nCorefall's resident memory, in MB\n{:<36} {:>6.1f}\n", "peak in the first seconds",
             megabytes(peak_at_start));
  for (const int minute : {1, 10, 20, 40, 60}) {
    fmt::print("{:<36} {:>6.1f}\n", fmt::format("after minute {} of the bot's play", minute),
               megabytes(minutes[minute - 1]));
  }
  fmt::print("{:<36} {:>6.1f}\n", "most in that hour", megabytes(*std::max_element(minutes.begin(), minutes.end())));
}

}  // namespace
}  // namespace mote

int main() {
  mote::VirtualDesktop desktop;
  desktop.environment.insert(desktop.environment.end(),
                             {"SDL_RENDER_DRIVER=software", "SDL_FRAMEBUFFER_ACCELERATION=0"});
  desktop.start_display();
  desktop.start_window_manager();
  desktop.start_sound_server();
  const int peak = mote::measure_load(desktop);
  mote::measure_delays(desktop);
  mote::print_memory(desktop, peak);
}
