// Makes the picture that a player sees from video memory: the screen, the sprite table, the raster table and the HUD.
#pragma once

#include <array>

#include "core/cart.hpp"
#include "core/machine.hpp"
#include "core/prompt.hpp"

namespace mote {

struct Picture {
  Framebuffer pixels{};  // each is bank * 16 + colour: an index into `colors`
  std::array<Rgb, size_t{bank_count} * color_count> colors{};

  bool operator==(const Picture&) const = default;
};

// It changes nothing, so a frame that nobody sees need not be scanned out.
Picture scan_out(const Cart& cart, const Machine& machine, const PromptLabels& labels = console_labels());

}  // namespace mote
