// The real program and real PortAudio, playing into a sound server that comes and goes.
#include <doctest/doctest.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdio>

#include "desktop/rig/virtual_desktop.hpp"
#include "desktop/sound/quiet_thread.hpp"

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
};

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
  environment.insert(environment.end(), {"LD_PRELOAD=" MOTE_PICKY_DEVICE, "ASAN_OPTIONS=verify_asan_link_order=0"});
  start_sound_server();
  launch(droning_cart);
  REQUIRE(eventually([&] { return heard_tone(); }));
  check_concert_pitch();
  CHECK(run("pactl list short sink-inputs").find("2ch 48000Hz") != std::string::npos);
}

TEST_CASE_FIXTURE(SpeakerRig, "with no sound device the cart plays on, and one line says so") {
  SUBCASE("the card is missing") { home.write("alsa.conf", "pcm.!default { type hw; card 99 }\n"); }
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
  CHECK(outcome.errors == no_sound_warning);
}

TEST_CASE_FIXTURE(SpeakerRig, "ALSA's heavy plug-ins are not opened, unless the default device is made of one") {
  // The stand-in leaves a file behind when it is opened.
  const std::string stand_in = "pcm.a52 { type file; slave.pcm { type pulse }; file \"" + home / "opened" + "\" }\n";
  start_sound_server();
  for (const bool used : {false, true}) {
    home.write("alsa.conf", stand_in + (used ? "pcm.!default a52\n" : "pcm.!default { type pulse }\n"));
    const size_t periods_before = pitch().periods;
    launch(droning_cart);
    REQUIRE(eventually([&] { return pitch().periods > periods_before + 200; }));
    CHECK(home.has("opened") == used);
    mote.reset();
  }
}

TEST_CASE_FIXTURE(SpeakerRig, "`mote sound` plays a sound to its end, or says that there is no device") {
  const Invocation playing{
      {MOTE_PROGRAM, "sound", home.write("tone.txt", "sound tone square a4:1000ms"), "tone"}, home.path(), environment};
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

TEST_CASE("a quiet thread and its children are silenced, while all others are still heard") {
  const TemporaryFolder folder;
  std::FILE* capture = std::fopen((folder / "errors").c_str(), "w");
  const int original = dup(STDERR_FILENO);
  dup2(fileno(capture), STDERR_FILENO);
  std::atomic<int> stage = 0;
  std::thread quiet = start_quiet_thread([&] {
    std::fputs("noise\n", stderr);
    std::thread([] { std::fputs("more noise\n", stderr); }).join();
    stage = 1;
    eventually([&] { return stage == 2; });
  });
  eventually([&] { return stage == 1; });
  std::fputs("ours\n", stderr);
  std::thread([] { std::fputs("ours too\n", stderr); }).join();
  stage = 2;
  quiet.join();
  dup2(original, STDERR_FILENO);
  close(original);
  std::fclose(capture);
  CHECK(folder.read("errors") == "ours\nours too\n");
}

}  // namespace
}  // namespace mote
