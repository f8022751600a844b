// What sets a save aside, and bringing one back, played through a whole player as a front end would.
#include <doctest/doctest.h>

#include "formats/carts/cart_assets.hpp"
#include "platform/disk_storage.hpp"
#include "player/player.hpp"
#include "player/storage/save_writer.hpp"
#include "tools/source_cart.hpp"

namespace mote {
namespace {

using Scores = std::vector<int>;

// A commits a higher score.
std::string climbing_cart(const std::string& type = "int") {
  return "save var score: " + type +
         "\nfn update() {\n if pressed(.a) {\n score += 1\n commit()\n }\n print(\"{score}\")\n}";
}

class WholePlayer : FrontEnd {
 public:
  WholePlayer(const TemporaryFolder& folder, const std::string& source)
      : storage_(folder.path()),
        session(std::make_shared<LoadedCart>(cart_from_source(source)), {.time_travel = true}, &saves_, {}),
        player(session, *this,
               {{.time_travel = true}, default_assets().cart.font, packed_settings(storage_), storage_, jobs_}) {
    player.follow_session();
    play(10);
  }

  void play(int frames) {
    for (; frames > 0; --frames) {
      player.play_frames(1);
    }
  }
  void hold(Key pressed, int frames) {
    player.panel().press(key(pressed));
    player.take_requests();
    play(frames);
    player.panel().release(key(pressed));
    play(2);
  }
  void tap(std::initializer_list<Key> keys) {
    for (const Key pressed : keys) {
      hold(pressed, 6);
    }
  }
  Scores earlier_scores() {
    Scores scores;
    for (const EarlierSave& earlier : saves_.earlier_saves()) {
      scores.push_back(peek<int32_t>(earlier.save.at(0).bytes.data()));
    }
    return scores;
  }

 private:
  void play_sound(std::span<const int16_t> /*samples*/) override {}
  void tell(const Diagnostic& /*diagnostic*/) override {}

  DiskStorage storage_;
  SaveWriter saves_{storage_, {"game"}};
  JobQueue jobs_;

 public:
  Session session;
  Player player;
};

struct Climb {
  [[nodiscard]] std::string stored_score() const { return WholePlayer(folder, climbing_cart()).session.last_printed(); }

  TemporaryFolder folder;
  WholePlayer game{folder, climbing_cart()};
};

TEST_CASE_FIXTURE(Climb, "plain play and restarts set nothing aside") {
  game.tap({Key::z, Key::z, Key::escape, Key::down, Key::enter, Key::z});
  CHECK(stored_score() == "3");
  CHECK(game.earlier_scores().empty());
}

TEST_CASE_FIXTURE(Climb,
                  "the first commit after a loaded state sets the newer save aside, and the menu brings it back") {
  game.tap({Key::f6, Key::z, Key::z, Key::z, Key::z, Key::f9});
  CHECK(stored_score() == "4");
  game.tap({Key::z, Key::z});
  CHECK(stored_score() == "2");
  CHECK(game.earlier_scores() == Scores{4});
  game.tap({Key::escape, Key::down, Key::down, Key::down, Key::enter, Key::enter});
  CHECK(game.session.last_printed() == "4");
  CHECK(stored_score() == "4");
  CHECK(game.earlier_scores().at(0) == 2);
}

TEST_CASE_FIXTURE(Climb, "rewinding to the start and committing sets the newer save aside") {
  game.tap({Key::z, Key::z, Key::z});
  game.hold(Key::r, 100);
  game.tap({Key::z, Key::z});
  CHECK(stored_score() == "2");
  CHECK(game.earlier_scores() == Scores{3});
}

TEST_CASE_FIXTURE(Climb, "a version whose variable has another shape sets the save aside before it commits") {
  game.tap({Key::z, Key::z});
  WholePlayer changed(folder, climbing_cart("fix"));
  CHECK(changed.earlier_scores().empty());
  changed.tap({Key::z, Key::z});
  CHECK(changed.session.last_printed().starts_with("4"));
  CHECK(changed.earlier_scores() == Scores{2});
}

TEST_CASE_FIXTURE(Climb,
                  "an imported save takes the place of one that is set aside, and any other file changes nothing") {
  game.tap({Key::z});
  const Bytes exported = game.player.export_save();
  game.tap({Key::z, Key::z});
  const TemporaryFolder elsewhere;
  WholePlayer other(elsewhere, "save var lives: int\nfn init() { commit() }");
  for (const Bytes& wrong : {Bytes{}, Bytes(exported.begin(), exported.begin() + 30), other.player.export_save()}) {
    game.player.import_save("wrong.save", wrong);
    CHECK(stored_score() == "3");
  }
  game.player.import_save("game.save", exported);
  CHECK(stored_score() == "1");
  CHECK(game.earlier_scores() == Scores{3});
}

}  // namespace
}  // namespace mote
