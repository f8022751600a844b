// A session whose cart is edited between its frames.
#pragma once

#include <doctest/doctest.h>

#include "support/temporary_folder.hpp"
#include "tools/loading/cart_loader.hpp"
#include "tools/run/run.hpp"

namespace mote {

struct ReloadRig : TemporaryFolder {
  void begin(const std::string& first_source, RunOptions options = {}) {
    source = first_source;
    write("game/main.mote", source);
    options.watched = true;
    session.emplace(load_cart({*this / "game"}, Purpose::watch), std::move(options));
  }

  // Every other build has more data and code ahead of the cart's own, so that all addresses and numbers move.
  void reload() {
    padded = !padded;
    write("game/main.mote", (padded ? "var padding = [\"pad\"; 9]\nfn pad() { print(\"padding\") }\n" : "") + source);
    notes.clear();
    for (const Diagnostic& note : session->reload(load_cart({*this / "game"}, Purpose::reload))) {
      notes += note.message + "\n";
    }
  }

  void change(const std::string& from, const std::string& to) {
    REQUIRE(source.find(from) != std::string::npos);
    source.replace(source.find(from), from.size(), to);
  }

  void edit(const std::string& from, const std::string& to) {
    change(from, to);
    reload();
  }

  // What the cart prints in so many frames, with `|` for the end of each line.
  std::string play(int frames = 1) {
    std::string printed;
    for (; frames > 0; --frames) {
      for (const Message& message : session->step().messages) {
        printed += message.text + "|";
      }
    }
    return printed + (session->fault() ? "fault" : "");
  }

  std::string source;
  std::optional<Run> session;
  std::string notes;
  bool padded = false;
};

}  // namespace mote
