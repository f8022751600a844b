// Moves objects to registers. An object can go when it is only ever loaded, stored and copied at constant offsets. Each
// of its pieces then becomes a chain of values, with a phi wherever two of them meet (Cytron and others, 1991).
#include <algorithm>

#include "lang/ir/flow.hpp"
#include "lang/passes/passes.hpp"
#include "lang/passes/pieces.hpp"
#include "lang/tree/builder.hpp"

namespace mote::lang::ir {
namespace {

// Objects stay in the frame once this many pieces lie below them, to leave registers for working.
constexpr uint32_t most_pieces_at_once = 160;

class Promoter {
 public:
  explicit Promoter(Body& body) : body_(body), first_variables_(body.objects.size(), none) {}

  bool run() {
    if (!choose_objects()) {
      return false;
    }
    for (BlockId block = 0; block < body_.blocks.size(); ++block) {
      split_copies(block);
    }
    place_phis();
    rename();
    tidy(body_);
    return true;
  }

 private:
  // One piece of an object.
  struct Variable {
    Piece piece;
    bool is_scratch = false;
    Value current = zero;
  };

  bool choose_objects() {
    std::vector<bool> stays(body_.objects.size());
    for (ObjectId id = 0; id < body_.objects.size(); ++id) {
      const Object& object = body_.objects[id];
      stays[id] = object.is_promoted || object.is_pinned || pieces_.of(*object.type).empty();
    }
    if (std::all_of(body_.objects.begin(), body_.objects.end(), [](const Object& old) { return old.is_promoted; })) {
      return false;
    }
    find_live_code(body_);
    for (Object& object : body_.objects) {
      object.escapes = false;
    }
    for (const Block& block : body_.blocks) {
      for (const Value value : block.code) {
        if (body_[value].is_live) {
          note_uses(body_[value], stays);
        }
      }
    }
    std::vector<uint32_t> heights(body_.objects.size());
    for (ObjectId id = 0; id < body_.objects.size(); ++id) {
      Object& object = body_.objects[id];
      const bool may_move = !stays[id] && !object.escapes;
      heights[id] = (object.below == none ? 0 : heights[object.below]) +
                    (may_move || object.is_promoted ? pieces_.of(*object.type).size() : 0);
      if (may_move && heights[id] <= most_pieces_at_once) {
        object.is_promoted = true;
        first_variables_[id] = static_cast<uint32_t>(variables_.size());
        for (const Piece& piece : pieces_.of(*object.type)) {
          variables_.push_back({piece, object.is_scratch});
        }
      }
    }
    return !variables_.empty();
  }

  void note_uses(const Instruction& user, std::vector<bool>& stays) {
    const bool is_block = user.is(Kind::copy) || user.is(Kind::clear);
    body_.for_operands(user, [&](const Value& operand) {
      const bool is_address = is_block || (&operand == &user.a && (user.is_access() || user.is(Kind::item)));
      const Instruction& root =
          body_[is_address ? body_[operand].floats() ? operand : zero : region_of(body_, {operand}, 0).root];
      if (!root.is(Kind::object)) {
        return;
      }
      Object& object = body_.objects[root.object];
      object.escapes = object.escapes || !is_address;
      const auto fits = [&](const Piece& piece) {
        return pieces_.find(*object.type, root.number + piece.offset, piece.width) != none;
      };
      if (!stays[root.object]) {
        const std::vector<Piece>* parts = is_block ? &pieces_.of(*user.type) : nullptr;
        stays[root.object] = is_block ? parts->empty() || !std::all_of(parts->begin(), parts->end(), fits)
                                      : !user.is_access() || !fits({user.number, user.width});
      }
    });
  }

  [[nodiscard]] bool is_chosen(Value address) const {
    return body_[address].is(Kind::object) && first_variables_[body_[address].object] != none;
  }

  // `none` for an access to anything else.
  uint32_t variable_of(const Instruction& access) {
    if (!access.is_access() || !is_chosen(access.a)) {
      return none;
    }
    const Instruction& address = body_[access.a];
    const uint32_t piece =
        pieces_.find(*body_.objects[address.object].type, address.number + access.number, access.width);
    return piece == none ? none : first_variables_[address.object] + piece;
  }

  // All the loads come before the stores, since the two places may be one. Padding is always zero.
  void split_copies(BlockId block) {
    const auto splits = [&](Value value) {
      const Instruction& copy = body_[value];
      return (copy.is(Kind::copy) || copy.is(Kind::clear)) && (is_chosen(copy.a) || is_chosen(copy.b));
    };
    if (std::none_of(body_.blocks[block].code.begin(), body_.blocks[block].code.end(), splits)) {
      return;
    }
    for (const Value value : std::exchange(body_.blocks[block].code, {})) {
      if (!splits(value)) {
        body_.blocks[block].code.push_back(value);
        continue;
      }
      const Instruction copy = body_[value];
      std::vector<Instruction> stores;
      for (const auto& [offset, width, type] : pieces_.of(*copy.type)) {
        Instruction access{.kind = Kind::load, .width = width, .a = copy.b, .number = offset, .site = copy.site};
        access.b = copy.is(Kind::copy) && type != nullptr ? body_.append(block, access) : zero;
        access.kind = Kind::store;
        access.a = copy.a;
        if (type != nullptr || copy.is_fresh) {
          stores.push_back(access);
        }
      }
      for (const Instruction& store : stores) {
        body_.append(block, store);
      }
    }
  }

  // For each variable, the blocks that store to it. It has none if it never passes from one block to another, or if it
  // has only one store, which then comes before all its loads.
  std::vector<std::vector<BlockId>> find_stores() {
    std::vector<BlockId> last_stored(variables_.size(), none);
    std::vector<uint32_t> counts(variables_.size());
    std::vector<bool> passes(variables_.size());
    std::vector<std::pair<uint32_t, BlockId>> all;
    for (BlockId block = 0; block < body_.blocks.size(); ++block) {
      for (const Value value : body_.blocks[block].code) {
        if (const uint32_t variable = variable_of(body_[value]); variable != none && last_stored[variable] != block) {
          if (body_[value].is(Kind::store)) {
            last_stored[variable] = block;
            ++counts[variable];
            all.emplace_back(variable, block);
          } else {
            passes[variable] = true;
          }
        }
      }
    }
    std::vector<std::vector<BlockId>> stores(variables_.size());
    for (const auto& [variable, block] : all) {
      if (passes[variable] && counts[variable] > 1) {
        stores[variable].push_back(block);
      }
    }
    return stores;
  }

  [[nodiscard]] std::vector<std::vector<BlockId>> dominance_frontiers() const {
    std::vector<std::vector<BlockId>> frontiers(body_.blocks.size());
    for (BlockId join = 1; join < body_.blocks.size(); ++join) {
      for (BlockId block : body_.blocks[join].predecessors) {
        for (; block != body_.blocks[join].dominator && (frontiers[block].empty() || frontiers[block].back() != join);
             block = body_.blocks[block].dominator) {
          frontiers[block].push_back(join);
        }
      }
    }
    return frontiers;
  }

  // A variable's first store is where it is declared, so it needs no phi where that does not reach.
  void place_phis() {
    std::vector<std::vector<BlockId>> stores = find_stores();
    std::vector<std::vector<BlockId>> frontiers;
    std::vector<uint32_t> last_placed(body_.blocks.size(), none);
    phis_.resize(body_.blocks.size());
    for (uint32_t variable = 0; variable < variables_.size(); ++variable) {
      std::vector<BlockId>& waiting = stores[variable];
      if (waiting.empty()) {
        continue;
      }
      if (frontiers.empty()) {
        frontiers = dominance_frontiers();
      }
      const BlockId first = waiting[0];
      const bool has_one_start =
          std::all_of(waiting.begin(), waiting.end(), [&](BlockId block) { return body_.dominates(first, block); });
      for (size_t next = 0; next < waiting.size(); ++next) {
        for (const BlockId join : frontiers[waiting[next]]) {
          const bool is_reached = !has_one_start || (join != first && body_.dominates(first, join));
          if (is_reached && std::exchange(last_placed[join], variable) != variable) {
            const uint32_t list = body_.add_list(std::vector<Value>(body_.blocks[join].predecessors.size()));
            phis_[join].emplace_back(variable, body_.add({.kind = Kind::phi, .list = list, .block = join}));
            waiting.push_back(join);
          }
        }
      }
    }
  }

  // Walks the dominator tree, and undoes each block's stores as it leaves that.
  void rename() {
    std::vector<BlockId> order(body_.blocks.size());
    for (BlockId block = 0; block < order.size(); ++block) {
      order[body_.blocks[block].first_rank] = block;
    }
    for (const BlockId block : order) {
      for (; !undo_.empty() && !body_.dominates(undo_.back().block, block); undo_.pop_back()) {
        variables_[undo_.back().variable].current = undo_.back().before;
      }
      rename_in(block);
      if (const BlockId next = body_.blocks[block].successors[0]; next != none && !phis_[next].empty()) {
        const auto way = body_.way_from(block, next);
        for (const auto& [variable, phi] : phis_[next]) {
          body_.lists[body_[phi].list][way] = variables_[variable].current;
        }
      }
    }
  }

  void rename_in(BlockId block) {
    const auto set = [&](uint32_t variable, Value value) {
      undo_.push_back({block, variable, std::exchange(variables_[variable].current, value)});
    };
    std::vector<Value>& code = body_.blocks[block].code;
    old_code_.assign(code.begin(), code.end());
    code.clear();
    for (const auto& [variable, phi] : phis_[block]) {
      set(variable, code.emplace_back(phi));
    }
    for (const Value value : old_code_) {
      const uint32_t variable = variable_of(body_[value]);
      if (variable != none && body_[value].is(Kind::load)) {
        body_.replace(value, variables_[variable].current);
        continue;
      }
      if (variable != none) {
        set(variable, as_stored(block, body_[value], variables_[variable].piece));
        body_[value].is_ghost = true;
      }
      if (variable == none || !variables_[variable].is_scratch) {
        code.push_back(value);
      }
    }
  }

  // A register would keep the bits that `u8` and `i16` drop.
  Value as_stored(BlockId block, const Instruction store, const Piece& piece) {
    const Value value = body_.resolved(store.b);
    const auto apply = [&](const Operation& operation, Value left, int32_t right) {
      const Value amount = body_.constant(right);
      return body_.append(block,
                          {.kind = Kind::binary, .a = left, .b = amount, .operation = &operation, .site = store.site});
    };
    if (piece.type == nullptr || (body_[value].is(Kind::load) && body_[value].width == piece.width)) {
      return value;
    }
    return piece.type->is(Type::Kind::u8) ? apply(operations::bit_and, value, UINT8_MAX)
           : piece.type->is(Type::Kind::i16)
               ? apply(operations::shift_right, apply(operations::shift_left, value, 16), 16)
               : value;
  }

  struct Undo {
    BlockId block;
    uint32_t variable;
    Value before;
  };

  Body& body_;
  Pieces pieces_;
  std::vector<uint32_t> first_variables_;  // for each object that is being promoted
  std::vector<Variable> variables_;
  std::vector<std::vector<std::pair<uint32_t, Value>>> phis_;  // for each block, each with its variable
  std::vector<Undo> undo_;
  std::vector<Value> old_code_;
};

}  // namespace

bool promote_objects(Body& body) { return Promoter(body).run(); }

}  // namespace mote::lang::ir
