#include "lang/tree_evaluator.hpp"

#include <algorithm>
#include <cstring>
#include <map>

#include "core/system_call.hpp"
#include "lang/generate/linker.hpp"
#include "lang/script.hpp"

namespace mote::testing {
namespace {

using lang::Node;
using lang::Routine;
using lang::Type;
using Tree = Node::Kind;

struct Faults {};
struct TakesTooMuch {};

// How a statement has ended, if not by going on: the `leave`, `repeat`, `give` or `wait` that is under way.
using Detour = const Node*;

class TreeEvaluator {
 public:
  TreeEvaluator(const std::deque<Routine>& routines, const VerifiedCart& cart)
      : routines_(routines), cart_(cart), machine_(power_on(cart, 0)) {
    machine_.ram.resize(lasting_top_);
  }

  Lines run(int frames) {
    bool has_faulted = false;
    try {
      for (; machine_.frame < static_cast<uint64_t>(frames); ++machine_.frame) {
        for (const std::string_view name : {hook::init, hook::update, hook::tasks, hook::draw}) {
          const auto index = cart_->program.find_function(name);
          if (index && (name != hook::init || machine_.frame == 0)) {
            call(routines_[*index], {}, 0);
          }
        }
      }
    } catch (const Faults&) {
      has_faulted = machine_.status != Machine::Status::quit;
    }
    Lines lines;
    for (const Message& message : output_.messages) {
      lines.push_back(message.text);
    }
    lines.insert(lines.end(), has_faulted ? 1 : 0, "fault");
    return lines;
  }

 private:
  // One call of a function, or one run of a task.
  struct Run {
    bool lasts = false;
    std::map<const void*, int32_t> homes;  // of its locals and temporary values
    const Node* waits_at = nullptr;
    int32_t result = 0;  // or the address for it
    int32_t current = 0;
  };

  uint8_t* at(int32_t address, uint32_t size) {
    if (uint64_t{static_cast<uint32_t>(address)} + size > machine_.ram.size()) {
      throw Faults{};
    }
    return &machine_.ram[address];
  }

  int32_t read(int32_t address, const Type& type) {
    const uint8_t* bytes = at(address, type.size);
    return type.size == 1 ? *bytes : type.size == 2 ? peek<int16_t>(bytes) : peek<int32_t>(bytes);
  }
  int32_t read_word(int32_t address) { return peek<int32_t>(at(address, 4)); }
  void copy(int32_t to, int32_t from, uint32_t size) { std::memmove(at(to, size), at(from, size), size); }

  // The stack starts at the end of the cart's RAM, and what a task or a constant takes comes after the stack's room.
  int32_t take(uint32_t size, bool lasts) {
    uint32_t& top = lasts ? lasting_top_ : stack_top_;
    const uint32_t address = std::exchange(top, top + size);
    if (stack_top_ > 3 * max_ram || lasting_top_ > 8 * max_ram) {
      throw TakesTooMuch{};
    }
    machine_.ram.resize(lasting_top_);
    return static_cast<int32_t>(address);
  }

  int32_t home_of(const void* owner, uint32_t size) {
    const auto [entry, is_new] = run_->homes.try_emplace(owner);
    return entry->second = is_new ? take(size, run_->lasts) : entry->second;
  }

  static int32_t checked(int32_t index, int64_t length) {
    return index >= 0 && index < length ? index : throw Faults{};
  }

  int32_t place(const Node& node) {
    switch (node.kind) {
      case Tree::local: return run_->homes.at(node.local);
      case Tree::global: return node.value;
      case Tree::data: {
        const auto [entry, is_new] = constants_.try_emplace(node.bytes);
        if (is_new) {
          entry->second = take(node.bytes->size(), true);
          std::copy(node.bytes->begin(), node.bytes->end(), at(entry->second, 0));
        }
        return entry->second + node.value;
      }
      case Tree::field: return place(node[0]) + node.value;
      case Tree::item: return item(node);
      case Tree::pointee: return value(node[0]);
      case Tree::sequence: return place(after_steps(node));
      default: return made(node);
    }
  }

  int32_t item(const Node& node) {
    const Type& type = *node[0].type;
    const int32_t whole = type.is_aggregate() ? place(node[0]) : value(node[0]);
    const int32_t index = value(node[1]);
    const bool is_array = type.is(Type::Kind::array);
    const bool is_slice = type.is(Type::Kind::slice);
    if (!node.is_counted) {
      checked(index, is_array ? type.length : read_word(whole + (is_slice ? 4 : 0)));
    }
    return (is_array ? whole : is_slice ? read_word(whole) : whole + 4) + index * static_cast<int32_t>(type.item->size);
  }

  // Makes an aggregate, or a copy of one, in a place that belongs to the node.
  int32_t made(const Node& node) {
    const int32_t home = home_of(&node, node.type->size);
    if (node.is(Tree::compose)) {
      std::memset(at(home, node.type->size), 0, node.type->size);
      for (const Node* part : node.operands) {
        put(home + part->value, (*part)[0], *part->type);
      }
    } else if (node.is(Tree::call) || node.is(Tree::call_value)) {
      call(node, home);
    } else {
      put(home, node.is(Tree::choice) ? node[value(node[0]) != 0 ? 1 : 2] : node, *node.type);
    }
    return home;
  }

  void put(int32_t address, const Node& node, const Type& type) {
    if (type.is_aggregate()) {
      copy(address, place(node), type.size);
    } else {
      const int32_t number = value(node);
      std::memcpy(at(address, type.size), &number, type.size);
    }
  }

  const Node& after_steps(const Node& sequence) {
    for (const Node* step : sequence.operands.first(sequence.operands.size() - 1)) {
      if (const Detour detour = execute(*step)) {
        throw detour;  // NOLINT(misc-throw-by-value-catch-by-reference): the statement around the expression takes it
      }
    }
    return *sequence.operands.back();
  }

  int32_t value(const Node& node) {
    const auto holds = [&](const Node* part) { return value(*part) != 0; };
    switch (node.kind) {
      case Tree::constant: return node.value;
      case Tree::current: return run_->current;
      case Tree::address: return place(node[0]);
      case Tree::convert: return value(node[0]);
      case Tree::unary: return describe(node.op).compute(value(node[0]), 0);
      case Tree::binary:
      case Tree::compare:
      case Tree::checked: {
        const int32_t left = value(node[0]);
        const int32_t right = value(node[1]);
        if (!node.is(Tree::binary)) {
          return node.is(Tree::checked) ? checked(left, right) : arithmetic::holds(node.relation, left, right) ? 1 : 0;
        }
        const Opcode& row = describe(node.operation->with_register);
        return row.divides && right == 0 ? throw Faults{} : row.compute(left, right);
      }
      case Tree::both: return std::all_of(node.operands.begin(), node.operands.end(), holds) ? 1 : 0;
      case Tree::either: return std::any_of(node.operands.begin(), node.operands.end(), holds) ? 1 : 0;
      case Tree::negation: return value(node[0]) == 0 ? 1 : 0;
      case Tree::choice: return value(node[value(node[0]) != 0 ? 1 : 2]);
      case Tree::call:
      case Tree::call_value:
      case Tree::system: return call(node, 0);
      case Tree::sequence: return value(after_steps(node));
      default: return read(place(node), *node.type);
    }
  }

  // Every aggregate that is passed is copied.
  int32_t call(const Node& node, int32_t result) {
    std::vector<int32_t> arguments;
    for (const Node* const& passed : node.operands) {
      const Type& type = *passed->type;
      arguments.push_back(type.is_aggregate() ? home_of(&passed, type.size) : value(*passed));
      if (type.is_aggregate()) {
        put(arguments.back(), *passed, type);
      }
    }
    if (node.is(Tree::system)) {
      Context context{cart_, machine_, output_, cart_->program.stack_address};
      result = find_system_call(*node.name)->run(context, arguments.data());
      return context.stopped() ? throw Faults{} : result;
    }
    if (node.is(Tree::call)) {
      return call(*node.routine, arguments, result);
    }
    return call(routines_[checked(arguments[0] - 1, std::ssize(routines_))], std::span(arguments).subspan(1), result);
  }

  int32_t call(const Routine& routine, std::span<const int32_t> arguments, int32_t result) {
    if (++depth_ > most_depth) {
      throw TakesTooMuch{};
    }
    const uint32_t stack_top = stack_top_;
    Run own{.result = result};
    Run* caller = std::exchange(run_, routine.is_task() ? &task_at(routine, arguments[0]) : &own);
    for (size_t index = 0; !routine.is_task() && index < arguments.size(); ++index) {
      const Type& type = *routine.parameters[index]->type;
      std::memcpy(at(home_of(routine.parameters[index], type.size), type.size), &arguments[index], type.size);
    }
    const Detour detour = execute(*routine.body);
    result = routine.is_task() && (detour == nullptr || detour->is(Tree::give)) ? 0 : run_->result;
    run_ = caller;
    stack_top_ = stack_top;
    --depth_;
    return result;
  }

  // A task's frame opens with 0 until it has begun.
  Run& task_at(const Routine& task, int32_t frame) {
    Run& run = tasks_[frame];
    if (read_word(frame) == 0) {
      poke(at(frame, 4), int32_t{1});
      run = {.lasts = true};
      for (size_t index = 0; index < task.parameters.size(); ++index) {
        run.homes[task.parameters[index]] = frame + static_cast<int32_t>(task.task_header->fields[index + 1].offset);
      }
    }
    return run;
  }

  static bool contains(const Node& outer, const Node* inner) {
    return &outer == inner || std::any_of(outer.operands.begin(), outer.operands.end(),
                                          [&](const Node* part) { return contains(*part, inner); });
  }

  // A task that goes on passes over all until it comes to where it waited.
  Detour execute(const Node& node) {
    if (run_->waits_at != nullptr && !contains(node, run_->waits_at)) {
      return nullptr;
    }
    if (--steps_left_ < 0) {
      throw TakesTooMuch{};
    }
    try {
      return perform(node);
    } catch (const Detour detour) {  // NOLINT(misc-throw-by-value-catch-by-reference)
      return detour;
    }
  }

  Detour perform(const Node& node) {
    switch (node.kind) {
      case Tree::sequence:
      case Tree::block:
        for (const Node* inner : node.operands) {
          if (const Detour detour = execute(*inner)) {
            return detour;
          }
        }
        break;
      case Tree::declare:
        if (const int32_t home = home_of(node.local, node.local->type->size); !node.operands.empty()) {
          put(home, node[0], *node.local->type);
        }
        break;
      case Tree::assign:
      case Tree::update: {
        const int32_t address = place(node[0]);
        const int32_t outer = run_->current;
        run_->current = node.is(Tree::update) ? read(address, *node[0].type) : outer;
        put(address, node[1], *node[0].type);
        run_->current = outer;
        break;
      }
      case Tree::branch: return branch(node);
      case Tree::loop: return loop(node);
      case Tree::give:
        if (!node.operands.empty()) {
          node[0].type->is_aggregate() ? put(run_->result, node[0], *node[0].type)
                                       : void(run_->result = value(node[0]));
        }
        return &node;
      case Tree::leave:
      case Tree::repeat: return &node;
      case Tree::wait:
      case Tree::await: return wait(node);
      default: node.type->is_aggregate() ? place(node) : value(node);
    }
    return nullptr;
  }

  Detour branch(const Node& node) {
    size_t arm = 0;
    for (; arm + 1 < node.operands.size(); arm += 2) {
      if (run_->waits_at != nullptr ? contains(node[arm + 1], run_->waits_at) : value(node[arm]) != 0) {
        return execute(node[arm + 1]);
      }
    }
    return arm < node.operands.size() ? execute(node[arm]) : nullptr;
  }

  Detour loop(const Node& node) {
    for (; run_->waits_at != nullptr || value(node[0]) != 0; execute(node[2])) {
      const Detour detour = execute(node[1]);
      const bool is_own =
          detour != nullptr && (detour->is(Tree::leave) || detour->is(Tree::repeat)) && detour->target == &node;
      if (detour != nullptr && !(is_own && detour->is(Tree::repeat))) {
        return is_own ? nullptr : detour;
      }
    }
    return nullptr;
  }

  Detour wait(const Node& node) {
    const bool goes_on = std::exchange(run_->waits_at, nullptr) != nullptr;
    int32_t frames = 0;
    if (node.is(Tree::await)) {
      const int32_t frame = home_of(&node, node[0].type->size);
      if (!goes_on) {
        put(frame, node[0], *node[0].type);
      }
      frames = call(*node.routine, std::array{frame}, 0);
    } else if (!goes_on) {
      frames = value(node[0]);
    }
    run_->result = frames;
    return run_->waits_at = frames > 0 ? &node : nullptr;
  }

  static constexpr int most_depth = 200;

  const std::deque<Routine>& routines_;
  const VerifiedCart& cart_;
  Machine machine_;
  Output output_;
  Run* run_ = nullptr;
  std::map<int32_t, Run> tasks_;  // by the address of the frame
  std::map<const Bytes*, int32_t> constants_;
  uint32_t stack_top_ = max_ram;
  uint32_t lasting_top_ = 3 * max_ram;
  int depth_ = 0;
  int steps_left_ = 2'000'000;
};

}  // namespace

// The program is linked only for the first values in its RAM.
std::optional<Lines> evaluate_tree(const CompileRequest& request, int frames) {
  lang::Sources sources;
  lang::Modules modules(sources, request);
  lang::Image image(sources);
  lang::Checker checker(sources, modules, image);
  checker.check_program();
  const VerifiedCart cart = cart_of(lang::Linker(sources, image, false).link(checker, modules));
  try {
    return TreeEvaluator(checker.result().routines, cart).run(frames);
  } catch (const TakesTooMuch&) {
    return std::nullopt;
  }
}

}  // namespace mote::testing
