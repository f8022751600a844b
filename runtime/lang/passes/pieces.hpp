// Splits a small value into the numbers that it is made of, each of which fits a register.
#pragma once

#include <unordered_map>
#include <vector>

#include "lang/tree/types.hpp"

namespace mote::lang::ir {

struct Piece {
  int32_t offset = 0;
  uint8_t width = 0;
  const Type* type = nullptr;  // null for padding
};

class Pieces {
 public:
  // In the order of their offsets, and with no gaps. None for a value that is too large, or a list or a buffer.
  const std::vector<Piece>& of(const Type& type);
  // The index of just that piece, or UINT32_MAX.
  uint32_t find(const Type& type, int32_t offset, uint8_t width);

 private:
  std::unordered_map<const Type*, std::vector<Piece>> known_;
};

}  // namespace mote::lang::ir
