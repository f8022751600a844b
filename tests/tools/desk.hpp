// A cart on disk, and a workspace in which the tests of the language server type. `$` in their text is the cursor.
#pragma once

#include <doctest/doctest.h>

#include <algorithm>

#include "support/lines.hpp"
#include "support/temporary_folder.hpp"
#include "tools/lsp/workspace.hpp"

namespace mote::lsp {

inline constexpr std::string_view foes_source = R"(// Things that fight.

enum Kind { rover, turret }

// One of them.
struct Foe {
    hp: int  // dead at 0
    kind: Kind
    think: fn(ref Foe, int)
}

var foes: list[Foe; 8]
private var secret = 0
const TOUGH = 2 * 21

// Takes health away.
// Says whether any is left.
fn hurt(foe: ref Foe, damage = 1, loud = false) -> bool {
    foe.hp -= damage
    return foe.hp > secret
}

task march() {}
)";

// Declarations with each of the forms that foes.mote lacks.
inline constexpr std::string_view spells_source = R"(enum Spell { rest, blast(foe: Foe, radius: int) }
struct Stack[T; N = 8] { items: list[T; N] }
var undo: Stack[fix]
var horde: pool[Foe; 8]
fn put[T; N](stack: ref Stack[T; N], item: T) { stack.items.push(item) }
fn weakest(limit: int) -> ref Foe? {
    if var index = [foes.count(fn(foe) => foe.hp < limit)].index_of(match Spell.rest { .blast(_, r) => r, else => 0 }) {
        return foes[index]
    }
    return none
}
task chase(foe: ref Foe) {}
)";

class Desk : public TemporaryFolder {
 public:
  Desk() {
    write("game/cart.toml", "sounds = [\"sounds.txt\"]\n");
    write("game/sounds.txt", "# Effects\nsound jump\n  square c4\n");
    write("game/main.mote", "import \"parts/foes.mote\"\n");
    write("game/parts/foes.mote", foes_source);
  }

  // Opens the file with that text, which must be ASCII before the cursor, and gives the cursor.
  Position type(std::string text, const std::string& name = "game/main.mote") {
    const size_t cursor = std::min(text.find('$'), text.size());
    const std::vector<std::string_view> before = lines_of(std::string_view(text).substr(0, cursor));
    const Position position{before.size() - 1, before.back().size()};
    workspace.open(*this / name, text.erase(cursor, 1));
    return position;
  }

  // The same, in a main file that imports foes.mote on its first line.
  Position type_main(const std::string& text) { return type("import \"parts/foes.mote\"\n" + text); }

  // The document's text once an editor has made the edits, which are in order.
  [[nodiscard]] std::string edited(const std::string& file, const std::vector<Edit>& edits) const {
    std::string text = workspace.text_of(file);
    std::for_each(edits.rbegin(), edits.rend(), [&](const Edit& edit) {
      const size_t start = offset_of(text, edit.range.start);
      text.replace(start, offset_of(text, edit.range.end) - start, edit.text);
    });
    return text;
  }

  Workspace workspace{*this / "cache"};
  std::string main = *this / "game/main.mote";
};

}  // namespace mote::lsp
