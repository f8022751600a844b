// What an author reads when a cart faults.
#include <doctest/doctest.h>

#include <algorithm>

#include "tools/run/run.hpp"
#include "tools/source_cart.hpp"

namespace mote {
namespace {

std::string first_fault(LoadedCart cart) {
  Run session(std::move(cart), {});
  for (int frame = 0; frame < 5; ++frame) {
    session.step();
  }
  return session.fault().value_or("no fault");
}

TEST_CASE("a fault gives its place, the line and each call that led to it") {
  const std::string expected =
      "game.mote:1:13: error: ouch\n"
      "  1 | fn hurt() { fail(\"ouch\") }\n"
      "    |             ^\n"
      "  in hurt at game.mote:1:13\n"
      "  in update at game.mote:3:3\n";
  CHECK(first_fault(cart_from_source("fn hurt() { fail(\"ouch\") }\nfn update() {\n  hurt()\n}\n")) == expected);
  CHECK(first_fault(cart_from_source("\xEF\xBB\xBF"
                                     "fn hurt() { fail(\"ouch\") }\r\nfn update() {\r\n  hurt()\r\n}")) == expected);
}

TEST_CASE("the console's own code is left out of a call stack") {
  const std::string report =
      first_fault(cart_from_source("task later() {\n  wait(2)\n  fail(\"late\")\n}\nfn init() { start later() }"));
  CHECK(report.ends_with("^\n  in later at game.mote:3:3\n"));
}

TEST_CASE("runaway recursion is folded") {
  const std::string direct = first_fault(cart_from_source("fn dive() { dive() }\nfn init() { dive() }"));
  CHECK(direct.ends_with(" times)\n  in init at game.mote:2:13\n"));
  CHECK(std::count(direct.begin(), direct.end(), '\n') == 5);

  const std::string mutual =
      first_fault(cart_from_source("fn ping() { pong() }\nfn pong() { ping() }\nfn init() { ping() }"));
  CHECK(mutual.ends_with("  in init at game.mote:3:13\n"));
  CHECK(std::count(mutual.begin(), mutual.end(), '\n') == 3 + 10 + 1 + 10);
}

TEST_CASE("without the source a fault still has its place") {
  LoadedCart cart = cart_from_source("fn init() { fail(\"gone\") }");
  cart.sources.clear();
  CHECK(first_fault(std::move(cart)) == "game.mote:1:13: error: gone\n  in init at game.mote:1:13\n");
}

}  // namespace
}  // namespace mote
