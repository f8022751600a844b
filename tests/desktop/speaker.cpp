// The real program playing into a sound server that comes, goes and stalls, and into a mock of a device with faults.
#include <doctest/doctest.h>

#include <csignal>
#include <sstream>

#include "desktop/rig/virtual_desktop.hpp"

namespace mote {
namespace {

constexpr std::string_view droning_cart = R"(
fn update() {
    if frame() % 60 == 0 {
        beep([440, 1000])
        print("second")
    }
}
)";

struct SpeakerRig : VirtualDesktop {
  SpeakerRig() { environment.emplace_back("SDL_VIDEODRIVER=dummy"); }

  [[nodiscard]] bool heard_tone() const { return pitch().periods > 200; }
  // Correcting drift may bend it by half a percent.
  void check_concert_pitch() const { CHECK(pitch().hertz == doctest::Approx(440).epsilon(0.006)); }

  void preload(const std::string& mock) {
    environment.insert(environment.end(), {"LD_PRELOAD=" + mock, "ASAN_OPTIONS=verify_asan_link_order=0"});
  }
  // What the scripted device prints until one of its streams plays steadily.
  std::string streams_opened_with(const std::string& fault) {
    preload(MOTE_SCRIPTED_DEVICE);
    environment.push_back("MOTE_DEVICE_FAULT=" + fault);
    launch("fn update() {}");
    REQUIRE(prints("steady"));
    const std::string output = mote->output();
    return output.substr(0, output.find("steady"));
  }
  [[nodiscard]] Invocation playing_tone(const std::string& notes) {
    return {{MOTE_PROGRAM, "sound", home.write("tone.txt", "sound tone square " + notes), "tone"},
            home.path(),
            environment};
  }
};

// PortAudio prints a few lines when a stream breaks, and Debian's has no call to stop that.
std::string without_portaudio_lines(const std::string& errors) {
  std::istringstream lines(errors);
  std::string rest;
  int dropped = 0;
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("Expression '")) {
      ++dropped;
    } else {
      rest += line + "\n";
    }
  }
  CHECK(dropped < 40);
  return rest;
}

TEST_CASE_FIXTURE(SpeakerRig, "a beep of 440 Hz measures 440 Hz at the sound server") {
  start_sound_server();
  // On a busy machine the beep may be over before the device has opened.
  REQUIRE(eventually([&] {
    launch("fn init() { beep([440, 2000]) }", {"--frames", "130"});
    const Outcome outcome = mote->wait();
    REQUIRE(outcome.errors == "");
    REQUIRE(outcome.status == 0);
    return heard_tone();
  }));
  check_concert_pitch();
}

TEST_CASE_FIXTURE(SpeakerRig, "a device that takes only 48000 Hz in stereo plays at the right pitch") {
  preload(MOTE_PICKY_DEVICE);
  start_sound_server();
  launch(droning_cart);
  REQUIRE(eventually([&] { return heard_tone(); }));
  check_concert_pitch();
  CHECK(run("pactl list short sink-inputs").find("2ch 48000Hz") != std::string::npos);
}

TEST_CASE_FIXTURE(SpeakerRig, "with no sound device the cart plays on, and one line says so") {
  SUBCASE("the card is missing") { home.write("alsa.conf", "pcm.!default { type hw; card 99 }\n"); }
  SUBCASE("the server is missing") { home.write("alsa.conf", "pcm.!default { type pulse }\n"); }
  SUBCASE("ALSA's configuration is empty") { home.write("alsa.conf", ""); }
  launch(droning_cart);
  REQUIRE(eventually([&] { return !mote->errors().empty(); }));
  CHECK((prints("second") && prints("second") && prints("second")));
  mote->send(SIGTERM);
  const Outcome outcome = mote->wait();
  CHECK(outcome.status == 0);
  CHECK(outcome.errors == no_sound_warning);
}

TEST_CASE_FIXTURE(SpeakerRig, "sound starts when a device comes, and again after it has gone and come back") {
  launch(droning_cart);
  REQUIRE(eventually([&] { return mote->errors() == no_sound_warning; }));
  for (int round = 0; round < 2; ++round) {
    start_sound_server();
    REQUIRE(eventually([&] { return heard_tone(); }));
    check_concert_pitch();
    stop_sound_server();
  }
  mote->send(SIGTERM);
  const Outcome outcome = mote->wait();
  CHECK(outcome.status == 0);
  CHECK(without_portaudio_lines(outcome.errors) == no_sound_warning);
}

TEST_CASE_FIXTURE(SpeakerRig, "the device's buffer grows by half until it no longer runs empty") {
  for (const char* fault : {"underflows", "runs_empty"}) {
    CAPTURE(fault);
    CHECK(streams_opened_with(fault) == "opened 20\nopened 30\nopened 45\n");
    CHECK(mote->errors() == "");
  }
}

TEST_CASE_FIXTURE(SpeakerRig, "two underflows leave the device's buffer short") {
  CHECK(streams_opened_with("stumbles") == "opened 20\n");
}

TEST_CASE_FIXTURE(SpeakerRig, "a stream that takes no more sound and reports no error is replaced") {
  CHECK(streams_opened_with("stalls") == "opened 20\nopened 20\n");
  CHECK(mote->errors() == no_sound_warning);
}

TEST_CASE_FIXTURE(SpeakerRig, "while the sound server is stalled the cart plays on, says so, and can be ended") {
  start_sound_server();
  signal_sound_server(SIGSTOP);
  launch(droning_cart);
  CHECK(eventually([&] { return mote->errors() == no_sound_warning; }, 20));
  mote->send(SIGTERM);
  CHECK(eventually([&] { return !mote->running(); }, 15));
  signal_sound_server(SIGCONT);
  CHECK(mote->wait().status == 0);
}

TEST_CASE_FIXTURE(SpeakerRig, "`mote sound` ends with an error when the sound server stalls") {
  start_sound_server();
  Process playing(playing_tone("a4:2000ms a4:2000ms a4:2000ms a4:2000ms"));
  REQUIRE(eventually([&] { return heard_tone(); }));
  signal_sound_server(SIGSTOP);
  Process starting(playing_tone("a4:100ms"));
  // PulseAudio's own library would give up on connecting after 30 seconds.
  CHECK(eventually([&] { return !playing.running() && !starting.running(); }, 20));
  signal_sound_server(SIGCONT);
  for (Process* process : {&playing, &starting}) {
    const Outcome outcome = process->wait();
    CHECK(outcome.status == 1);
    CHECK(outcome.errors.starts_with("mote: error: the sound device is not playing"));
  }
}

TEST_CASE_FIXTURE(SpeakerRig, "`mote sound` plays a sound to its end, or says that there is no device") {
  const Invocation playing = playing_tone("a4:1000ms");
  const Outcome silent = run_process(playing);
  CHECK(silent.status == 1);
  CHECK(silent.errors.starts_with("mote: error: there is no sound device\n"));

  start_sound_server();
  // On a busy machine some of the sound may be dropped as stale.
  REQUIRE(eventually([&] {
    const Outcome heard = run_process(playing);
    REQUIRE(heard.status == 0);
    REQUIRE(heard.errors == "");
    return heard_tone();
  }));
  check_concert_pitch();
}

}  // namespace
}  // namespace mote
