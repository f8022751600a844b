#include "lang/generate/emitter.hpp"

#include <algorithm>

#include "lang/tree/builder.hpp"

namespace mote::lang::ir {
namespace {

// Each load and store has its four ways of addressing in a row: direct, based, indexed, and both.
constexpr Op addressed(Op direct, bool based, bool indexed) {
  return static_cast<Op>(static_cast<int>(direct) + (based ? 1 : 0) + (indexed ? 2 : 0));
}
static_assert(addressed("load8"_op, true, false) == "load8.r"_op &&
              addressed("store32"_op, true, true) == "store32.rx"_op);

// In the order of Relation.
constexpr std::array jumps_on_immediate{"jeq.i"_op, "jne.i"_op, "jlt.i"_op, "jle.i"_op, "jgt.i"_op, "jge.i"_op};
constexpr std::array jumps_on_register{"jeq"_op, "jne"_op, "jlt"_op, "jle"_op};

struct Move {
  int to = 0;
  Value value = zero;
  int from = Allocation::unused;  // which is so for a value that floats
};

class Emitter {
 public:
  Emitter(const Body& body, const Allocation& allocation, CodeTables& tables)
      : body_(body), allocation_(allocation), tables_(tables), goals_(body.blocks.size()), starts_(body.blocks.size()) {
    result_.positions.assign(body.instructions.size(), none);
  }

  Bytecode run() {
    const std::vector<BlockId> order = order_blocks();
    for (size_t place = 0; place < order.size(); ++place) {
      block_ = order[place];
      next_ = place + 1 < order.size() ? order[place + 1] : none;
      starts_[block_] = result_.code.size();
      for (const Value value : body_.blocks[block_].code) {
        if (body_[value].is_live) {
          site_ = body_[value].site;
          emit_instruction(value);
        }
      }
    }
    for (const auto& [position, goal] : jumps_) {
      set_jump(result_.code[position], static_cast<int32_t>(starts_[goal]) - static_cast<int32_t>(position) - 1);
    }
    return std::move(result_);
  }

 private:
  // A block that would only jump is left out, and its goal stands for it. Those that end in a fault come last.
  std::vector<BlockId> order_blocks() {
    std::vector<BlockId> order;
    for (auto id = static_cast<BlockId>(body_.blocks.size()); id-- > 0;) {
      const Block& block = body_.blocks[id];
      const auto has_code = [&](Value value) { return body_[value].is_live && !body_[value].is(Kind::phi); };
      const bool is_entered_late =
          std::any_of(block.predecessors.begin(), block.predecessors.end(), [&](BlockId way) { return way >= id; });
      const bool is_empty = id != 0 && !is_entered_late && body_.end_of(id).is(Kind::jump) &&
                            std::none_of(block.code.begin(), block.code.end() - 1, has_code) &&
                            moves_out_of(id).empty();
      const BlockId next = block.successors[0];
      goals_[id] = !is_empty ? id : next > id ? goals_[next] : next;
      if (!is_empty) {
        order.push_back(id);
      }
    }
    std::reverse(order.begin(), order.end());
    std::stable_partition(order.begin() + 1, order.end(), [&](BlockId id) { return !body_.end_of(id).is(Kind::stop); });
    return order;
  }

  [[nodiscard]] int register_of(Value value) const { return allocation_.registers[value]; }
  // An instruction whose value nothing reads is there for its check.
  [[nodiscard]] int target_of(Value value) const {
    return register_of(value) == Allocation::unused ? spare_register : register_of(value);
  }

  uint32_t emit(Op op, int a = 0, int b = 0, int c = 0, int64_t immediate = 0) {
    result_.code.push_back({op, static_cast<uint8_t>(a), static_cast<uint8_t>(b), static_cast<uint8_t>(c),
                            static_cast<int32_t>(immediate)});
    result_.sites.push_back(site_);
    return static_cast<uint32_t>(result_.code.size() - 1);
  }

  uint32_t emit_jump(BlockId goal, Op op, int a = 0, int b = 0, int32_t immediate = 0) {
    return jumps_.emplace_back(emit(op, a, b, 0, immediate), goal).first;
  }

  void emit_instruction(Value value) {
    const Instruction& it = body_[value];
    const Instruction& right = body_[it.b];
    const int target = target_of(value);
    const int a = register_of(it.a);
    const int b = register_of(it.b);
    uint32_t position = none;
    switch (it.kind) {
      case Kind::frame: emit("frame"_op, target); break;
      case Kind::move: emit_moves(a == target ? std::vector<Move>{} : std::vector<Move>{{target, it.a, a}}); break;
      case Kind::unary: emit(it.op, target, a); break;
      case Kind::binary:
        position = body_[it.a].is_constant() ? emit(it.operation->with_immediate, target, b, 0, body_[it.a].number)
                   : right.is_constant()     ? emit(it.operation->with_immediate, target, a, 0, right.number)
                                             : emit(it.operation->with_register, target, a, b);
        position = describe(it.operation->with_register).divides ? position : none;
        break;
      case Kind::item: position = emit_indexed(it.a == zero ? "item"_op : "item.r"_op, target, it, 0); break;
      case Kind::load:
        position = emit_access(it.width == 1 ? "load8"_op : it.width == 2 ? "load16"_op : "load32"_op, target, it);
        break;
      case Kind::store:
        position = emit_access(it.width == 1 ? "store8"_op : it.width == 2 ? "store16"_op : "store32"_op, b, it);
        break;
      case Kind::check:
        position = right.is_constant() ? emit("check.i"_op, a, 0, 0, right.number) : emit("check"_op, a, b);
        break;
      case Kind::copy: position = emit("copy"_op, a, b, 0, it.type->size); break;
      case Kind::clear: position = emit("zero"_op, a, 0, 0, it.type->size); break;
      case Kind::call:
      case Kind::call_value:
      case Kind::system: position = emit_call(value); break;
      case Kind::jump:
        emit_moves(moves_out_of(block_));
        position = go_to(goals_[body_.blocks[block_].successors[0]]);
        break;
      case Kind::branch: position = emit_branch(it); break;
      case Kind::give:
      case Kind::stop:
        position = body_[it.a].is_constant() ? emit("ret.i"_op, 0, 0, 0, body_[it.a].number) : emit("ret"_op, a);
        break;
      default: break;
    }
    result_.positions[value] = position;
  }

  void emit_floating(int target, Value value) {
    const Instruction& it = body_[value];
    if (it.is_constant()) {
      emit("set"_op, target, 0, 0, it.number);
    } else {
      emit(body_.routine->is_task() ? "add.i"_op : "frame"_op, target, 0, 0,
           body_.objects[it.object].offset + it.number);
    }
  }

  uint32_t emit_indexed(Op op, int value, const Instruction& item, int32_t offset) {
    const int32_t array = tables_.array({static_cast<uint32_t>(item.number + offset), item.stride, item.length});
    return item.a == zero ? emit(op, value, register_of(item.b), 0, array)
                          : emit(op, value, register_of(item.a), register_of(item.b), array);
  }

  uint32_t emit_access(Op direct, int value, const Instruction& access) {
    if (!access.is_fused) {
      return emit(addressed(direct, access.a != zero, false), value, std::max(register_of(access.a), 0), 0,
                  access.number);
    }
    // A fault here is the index's.
    const Instruction& item = body_[access.a];
    site_ = item.is_safe ? site_ : item.site;
    return emit_indexed(addressed(direct, item.a != zero, true), value, item, access.number);
  }

  uint32_t emit_call(Value value) {
    const Instruction& call = body_[value];
    const int window = allocation_.windows.at(value);
    std::vector<Move> moves;
    const std::vector<Value>& arguments = body_.lists[call.list];
    for (int place = window; const Value argument : arguments) {
      add_move(moves, place++, argument);
    }
    emit_moves(std::move(moves));
    const uint32_t position = call.is(Kind::call) ? emit("call"_op, window, 0, 0, call.routine->index)
                              : call.is(Kind::system)
                                  ? emit("sys"_op, window, 0, 0, tables_.system_call(*call.name))
                                  : emit("call.r"_op, window, register_of(call.a), 0, std::ssize(arguments));
    if (const int result = register_of(value); result != Allocation::unused && result != window) {
      emit("move"_op, result, window);
    }
    return position;
  }

  uint32_t go_to(BlockId goal) { return goal == next_ ? none : emit_jump(goal, "jump"_op); }

  uint32_t emit_branch(const Instruction& branch) {
    BlockId goal = goals_[body_.blocks[block_].successors[0]];
    BlockId other = goals_[body_.blocks[block_].successors[1]];
    Relation relation = branch.relation;
    if (goal == other) {
      return go_to(goal);
    }
    if (goal == next_ || (other != next_ && other <= block_)) {
      std::swap(goal, other);
      relation = opposite(relation);
    }
    const bool is_immediate = body_[branch.b].is_constant();
    const int32_t limit = is_immediate ? body_[branch.b].number : 0;
    int left = register_of(branch.a);
    int right = std::max(register_of(branch.b), 0);
    if (!is_immediate && relation > Relation::at_most) {
      std::swap(left, right);
      relation = mirrored(relation);
    }
    Op op = is_immediate ? jumps_on_immediate[static_cast<size_t>(relation)]
                         : jumps_on_register[static_cast<size_t>(relation)];
    const mote::Instruction count{"add.i"_op, static_cast<uint8_t>(left), static_cast<uint8_t>(left), 0, 1};
    if (relation == Relation::less && goal <= block_ && result_.code.size() > starts_[block_] &&
        result_.code.back() == count) {
      result_.code.pop_back();
      result_.sites.pop_back();
      op = is_immediate ? "loop.i"_op : "loop"_op;
    }
    const uint32_t position = emit_jump(goal, op, left, right, limit);
    go_to(other);
    return position;
  }

  void add_move(std::vector<Move>& moves, int to, Value value) const {
    if (register_of(value) != to) {
      moves.push_back({to, value, register_of(value)});
    }
  }

  // Those that the phis of its successor need.
  [[nodiscard]] std::vector<Move> moves_out_of(BlockId from) const {
    const Block& to = body_.blocks[body_.blocks[from].successors[0]];
    std::vector<Move> moves;
    if (body_[to.code[0]].is(Kind::phi)) {
      const auto way = body_.way_from(from, body_.blocks[from].successors[0]);
      for (auto phi = to.code.begin(); body_[*phi].is(Kind::phi); ++phi) {
        if (body_[*phi].is_live) {
          add_move(moves, register_of(*phi), body_.lists[body_[*phi].list][way]);
        }
      }
    }
    return moves;
  }

  // As if all at once. A register is written only when no move has yet to read it.
  void emit_moves(std::vector<Move> moves) {
    while (!moves.empty()) {
      auto ready = std::find_if(moves.begin(), moves.end(), [&](const Move& move) {
        return std::none_of(moves.begin(), moves.end(), [&](const Move& other) { return other.from == move.to; });
      });
      if (ready == moves.end()) {
        ready = moves.begin();
        emit("move"_op, spare_register, ready->to);
        for (Move& move : moves) {
          move.from = move.from == ready->to ? spare_register : move.from;
        }
      }
      ready->from == Allocation::unused ? emit_floating(ready->to, ready->value)
                                        : void(emit("move"_op, ready->to, ready->from));
      moves.erase(ready);
    }
  }

  const Body& body_;
  const Allocation& allocation_;
  CodeTables& tables_;
  Bytecode result_;
  std::vector<BlockId> goals_;  // for each block, the one that a jump to it goes to
  std::vector<size_t> starts_;
  std::vector<std::pair<uint32_t, BlockId>> jumps_;
  BlockId block_ = 0;
  BlockId next_ = none;  // the block that follows in the code
  Site site_;
};

}  // namespace

Bytecode emit_bytecode(const Body& body, const Allocation& allocation, CodeTables& tables) {
  return Emitter(body, allocation, tables).run();
}

}  // namespace mote::lang::ir
