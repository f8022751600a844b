// Steps along a straight slope exactly, with no division for each step. Lines, the edges of triangles and stretched
// sprites all use it, so that clipping a shape never moves a pixel of it.
#pragma once

#include <cstdint>

#include "core/arithmetic.hpp"

namespace mote {

// floor((step * rise + bias) / run), for step = first, first + 1, ...
class Ramp {
 public:
  // `run` is from 1 to 2^32 - 1, and `first` from 0 to `run`.
  Ramp(int64_t rise, int64_t run, int64_t bias, int64_t first = 0)
      : run_(run), slope_(divide(rise)), value_(divide(bias)) {
    if (first != 0) {
      // This can need all 64 bits.
      const uint64_t parts = static_cast<uint64_t>(first) * slope_.part + value_.part;
      value_ = {value_.whole + first * slope_.whole + static_cast<int64_t>(parts / run),
                static_cast<int64_t>(parts % run)};
    }
  }

  [[nodiscard]] int64_t value() const { return value_.whole; }

  void advance() {
    value_.part += slope_.part;
    const int64_t carry = value_.part >= run_ ? 1 : 0;
    value_.part -= run_ & -carry;
    value_.whole += slope_.whole + carry;
  }

 private:
  struct Quotient {
    int64_t whole;
    int64_t part;  // from 0 to run - 1
  };

  [[nodiscard]] Quotient divide(int64_t amount) const {
    const int64_t whole = arithmetic::floor_divide(amount, run_);
    return {whole, amount - whole * run_};
  }

  int64_t run_;
  Quotient slope_;
  Quotient value_;
};

}  // namespace mote
