// Keeps the files that a command writes from destroying anyone's work.
#pragma once

#include <string>
#include <vector>

#include "studio/loaded_cart.hpp"

namespace mote {

enum class OutputKind {
  replay,
  screenshot,
  animation,
  sound,
  packed_cart,
  folded_stacks,
  stock_map,   // a copy of a map that came with a cart or the console
  packed_map,  // made from the user's own text or picture; it may replace a stock map too
  map_picture,
  difference,  // between the screen and a test's picture
  web_page,
};

// Whether the file is an output of that kind, which nobody has edited since.
bool holds_output(const std::string& path, OutputKind kind);

class OutputGuard {
 public:
  explicit OutputGuard(std::vector<std::string> inputs) : inputs_(std::move(inputs)) {}

  // Refuses a path that cannot be written, is an input or another output, or holds anything but an earlier output of
  // the same kind.
  void claim(const std::string& path, OutputKind kind);

 private:
  std::vector<std::string> inputs_;
  std::vector<std::string> claimed_;  // canonical
};

void write_packed_cart(const LoadedCart& loaded, const std::string& path);

// Writes a map or another picture, stamped so that the next of its kind may replace it until somebody edits it.
void write_stamped(const std::vector<std::string>& inputs, const std::string& path, Bytes png, OutputKind kind);

// Text has no stamp, so it replaces nothing but an empty file or the same text.
void write_new_text(const std::string& path, std::string_view text);

}  // namespace mote
