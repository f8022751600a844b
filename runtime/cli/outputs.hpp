// Keeps the files that a command writes from destroying anyone's work.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "formats/folder.hpp"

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
  // `cart` is as the user named it. `inputs` are the files that the command reads.
  OutputGuard(const std::optional<std::string>& cart, std::vector<std::string> inputs);

  // Refuses a path that cannot be written, is an input or another output, holds anything but an earlier output of the
  // same kind, or follows a link out of the cart's folder.
  void claim(const std::string& path, OutputKind kind);

  // Each claims its path, and then writes.
  void write(const std::string& path, ByteView bytes, OutputKind kind);
  // A map or another picture, stamped so that the next of its kind may replace it until somebody edits it.
  void write_stamped(const std::string& path, Bytes png, OutputKind kind);
  // Text has no stamp, so it replaces nothing but an empty file or the same text.
  void write_text(const std::string& path, std::string_view text) const;

 private:
  void check_way_to(const std::string& path) const;

  std::optional<Folder> cart_folder_;  // none for a cart that is one file, whose folder is the user's own
  std::vector<std::string> inputs_;
  std::vector<std::string> claimed_;  // canonical
};

}  // namespace mote
