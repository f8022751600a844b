// Finds the key caps in a layer by their marks, a small patch at a time, so that it also finds a cap that is cut off or
// partly covered. The rim that an outline or a shadow leaves around a cap is thinner than a patch.
#pragma once

#include <cstdint>
#include <vector>

#include "core/video_memory.hpp"

namespace mote {

// Pixels of one colour that all carry the marks of one cap.
struct CapPatch {
  static constexpr int width = 4;
  static constexpr int height = 2;

  int x = 0;  // of its top left, in the layer
  int y = 0;
  size_t prompt = 0;
  int column = 0;  // of its top left, in the cap
  int row = 0;
};

// Every patch, so they overlap.
std::vector<CapPatch> find_cap_patches(const Framebuffer& layer);

}  // namespace mote
