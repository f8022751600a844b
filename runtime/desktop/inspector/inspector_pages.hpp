// The inspector's pages, each of which shows one part of the machine.
#pragma once

#include "desktop/inspector/inspector_panel.hpp"
#include "tools/run/run.hpp"

namespace mote {

// What the pages look at.
struct Inspected {
  const Run& session;
  const Machine& machine;  // the session's, unless a debugger has stopped in another
  const Samples& sound;    // the last that was played

  [[nodiscard]] const VideoMemory& video() const { return machine.video(); }
};

struct InspectorPage {
  std::string_view title;
  void (*draw)(InspectorPanel& panel, const Inspected& inspected);
  bool boxes_sprites = false;
};

std::span<const InspectorPage> inspector_pages();

// Where an entry of the sprite table lies on the screen, before the raster table moves it.
Box sprite_box(const SpriteEntry& entry);
// The ink that stands for its priority.
int sprite_ink(const SpriteEntry& entry);

}  // namespace mote
