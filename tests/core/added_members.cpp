// How a stored type grows: a member that is added changes no byte until it is used.
#include <doctest/doctest.h>

#include "core/archive.hpp"

namespace mote {
namespace {

struct FirstItem {
  uint8_t size = 0;
  static void transfer(auto& archive, auto& self) { archive(self.size); }
};

struct GrownItem {
  uint8_t size = 0;
  uint8_t color = 0;
  std::string name;

  bool operator==(const GrownItem&) const = default;
  static void transfer(auto& archive, auto& self) { archive(added(1, self.color), self.size, added(2, self.name)); }
};

using GrownItems = std::vector<GrownItem>;

TEST_CASE("added members that have their defaults leave the bytes, and so a cart's identity, as they were") {
  const Bytes first = to_bytes(std::vector<FirstItem>{{7}, {8}});
  CHECK(to_bytes(GrownItems{{7}, {8}}) == first);
  CHECK(from_bytes<GrownItems>(first) == GrownItems{{7}, {8}});
}

TEST_CASE("added members that are used follow in a section, which an earlier reader does not pass over in silence") {
  const GrownItems items{{7, 0}, {8, 5}};
  const Bytes bytes = to_bytes(items);
  CHECK(bytes == Bytes{2, 0, 0, 0, 7, 8, 1, 0, 0, 0, 2, 0, 0, 0, 0, 5});
  CHECK(from_bytes<GrownItems>(bytes) == items);
  CHECK_FALSE(from_bytes<std::vector<FirstItem>>(bytes));
}

TEST_CASE("each section may be there without the others, and none may be cut short") {
  for (const GrownItems& items : {GrownItems{{1, 0, "one"}, {2}}, GrownItems{{1, 3, "one"}, {2, 4, "two"}}}) {
    const Bytes bytes = to_bytes(items);
    CHECK(from_bytes<GrownItems>(bytes) == items);
    CHECK_FALSE(from_bytes<GrownItems>(ByteView(bytes).first(bytes.size() - 1)));
  }
}

}  // namespace
}  // namespace mote
