// Keeps the files that a command writes from destroying anyone's work.
#pragma once

#include <string>
#include <vector>

#include "studio/loaded_cart.hpp"

namespace mote {

enum class OutputKind { replay, screenshot, sound, packed_cart };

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

}  // namespace mote
