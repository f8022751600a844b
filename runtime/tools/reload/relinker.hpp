// Carries values from the RAM of one build to that of the next, and makes their links point to the right things there.
#pragma once

#include <map>
#include <optional>
#include <tuple>

#include "lang/symbol_map.hpp"

namespace mote {

class Relinker {
 public:
  struct Place {
    uint32_t address = 0;
    const Shape* shape = nullptr;
  };

  // Constants that the new build lacks are copied to its spare room, which runs from `after.end` to `spare_end`.
  Relinker(const SymbolMap& before, const Bytes& old_ram, const SymbolMap& after, Bytes& new_ram, uint32_t spare_end);

  // Makes links into one place lead into the other. Globals are paired from the start.
  void pair(Place from, Place to) { pairs_[from.address] = {from, to}; }

  // As `mote::carry` does. False if a link's target is gone; that link is left as it was.
  bool carry(const Shape& from, const uint8_t* source, const Shape& to, uint8_t* target);

  // The same declaration in the new build.
  [[nodiscard]] const SymbolMap::Global* successor(const SymbolMap::Global& global) const;
  [[nodiscard]] std::optional<uint32_t> successor(uint32_t routine) const;

 private:
  using Word = std::optional<uint32_t>;  // nothing for a link that is lost

  struct Pair {
    Place from;
    Place to;  // has no shape when it is gone
    bool is_constant = false;
  };

  // An old address, as `offset` bytes into a value, and where that value is now.
  struct Spot {
    const Shape* from = nullptr;
    uint32_t offset = 0;
    Place to;
  };

  Word relink(const Shape& from, uint32_t word, const Shape& to);
  [[nodiscard]] Word relink_function(uint32_t word, const Shape& to) const;
  Word relink_text(uint32_t address);
  Word relink_reference(uint32_t address, const Shape& from, const Shape& to);
  Word relink_slice(uint32_t address, const Shape& from, const Shape& to);

  [[nodiscard]] const Pair* pair_at(uint32_t address) const;
  [[nodiscard]] bool is_constant(uint32_t address) const;
  std::optional<Spot> find_spot(uint32_t address, const auto& is_wanted) const;
  static std::optional<Spot> step_inside(const Spot& spot);

  [[nodiscard]] bool was_in_ram(uint32_t address, uint64_t size) const { return address + size <= old_ram_.size(); }
  Word keep_items(uint32_t address, uint32_t count, const Shape& from, const Shape& to);
  Word keep(ByteView bytes);

  const SymbolMap& before_;
  const Bytes& old_ram_;
  const SymbolMap& after_;
  Bytes& new_ram_;
  uint32_t spare_start_;
  uint32_t spare_end_;
  std::map<SymbolMap::Name, const SymbolMap::Global*> new_globals_;
  std::map<SymbolMap::Name, uint32_t> new_routines_;
  std::map<uint32_t, Pair> pairs_;  // by old address
  std::map<std::tuple<Shape::Kind, uint32_t, uint32_t, uint32_t>, Word> relinked_;
  std::map<std::string, uint32_t> kept_;
  int depth_ = 0;
};

}  // namespace mote
