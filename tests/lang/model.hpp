// A plain model of what Mote programs mean, which shares nothing with the compiler or the CPU. Each piece of a program
// is its source text together with a function that acts it out.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <string>
#include <vector>

namespace mote::testing::model {

// Any value is a row of these: one for a number, and the count and then the items for a list.
using Cells = std::vector<int32_t>;

struct Type {
  enum class Kind : uint8_t { integer, fix, boolean, u8, i16, record, array, list, slice };

  Kind kind{};
  std::string name;
  std::vector<const Type*> parts;  // the fields `f0`, `f1`, ..., or the one type of the items
  int length = 0;
  int size = 1;  // in cells

  [[nodiscard]] bool is(Kind other) const { return kind == other; }
  [[nodiscard]] bool is_whole() const { return is(Kind::integer) || is(Kind::u8) || is(Kind::i16); }
  [[nodiscard]] bool is_aggregate() const { return kind >= Kind::record; }
  [[nodiscard]] bool has_items() const { return kind >= Kind::array; }
  [[nodiscard]] Cells stored(Cells value) const {
    return is(Kind::u8) ? Cells{value[0] & 255} : is(Kind::i16) ? Cells{static_cast<int16_t>(value[0])} : value;
  }
};

// Where a value is. Only a slice has a count.
struct Spot {
  int32_t* cells = nullptr;
  int count = 0;

  [[nodiscard]] Cells read(const Type& type) const { return {cells, cells + type.size}; }
  void write(const Type& type, const Cells& value) const { std::copy_n(type.stored(value).begin(), type.size, cells); }
  [[nodiscard]] int length(const Type& type) const {
    return type.is(Type::Kind::array) ? type.length : type.is(Type::Kind::list) ? cells[0] : count;
  }
  [[nodiscard]] Spot item(const Type& type, int index) const {
    return {cells + (type.is(Type::Kind::list) ? 1 : 0) + index * type.parts[0]->size};
  }
  void remove(const Type& list, int index) const {
    std::copy(item(list, index + 1).cells, item(list, cells[0]).cells, item(list, index).cells);
    --cells[0];
  }
};

struct Faulted {};
struct TooLong {};

struct World {
  std::deque<Cells> memory;  // nothing in it is ever freed
  std::vector<Spot> spots;   // for each variable of the program, which has no recursion
  std::vector<std::string> printed;
  Cells result;
  Spot named_result;
  int frame = 0;
  int fuel = 20'000;

  Spot keep(Cells value) { return {memory.emplace_back(std::move(value)).data()}; }
};

// `remove` names its loop by the variable of its item, and is that number.
enum Flow : int { go_on = -1, leave = -2, repeat = -3, give = -4 };

template <class Result>
struct Piece {
  std::string text;
  std::function<Result(World&)> run;
};
using Number = Piece<int32_t>;
using Value = Piece<Cells>;
using Step = Piece<int>;

struct Place : Piece<Spot> {
  const Type* type = nullptr;
  bool writable = false;
};

}  // namespace mote::testing::model
