// The generator's rules for places in RAM and for values too large for a register.
#include <numeric>

#include "lang/generate/generator.hpp"
#include "lang/generate/linker.hpp"

namespace mote::lang {
namespace {

// Each load and store has its four ways of addressing in a row: direct, based, indexed, and both.
constexpr Op addressed(Op direct, bool based, bool indexed) {
  return static_cast<Op>(static_cast<int>(direct) + (based ? 1 : 0) + (indexed ? 2 : 0));
}
static_assert(addressed("load8"_op, true, false) == "load8.r"_op &&
              addressed("store32"_op, true, true) == "store32.rx"_op);

}  // namespace

std::optional<Generator::Register> Generator::register_of(const Node& node) {
  if (node.is(Node::Kind::convert) || (node.is(Node::Kind::sequence) && node.operands.size() == 1)) {
    return register_of(node[0]);
  }
  if (node.is(Node::Kind::local) && node.local->in_register) {
    return static_cast<Register>(node.local->home);
  }
  return std::nullopt;
}

Generator::Location Generator::in_frame(uint32_t offset) {
  if (routine_.is_task()) {
    return {.base = 0, .offset = offset};
  }
  if (frame_register_) {
    return {.base = frame_register_, .offset = offset};
  }
  const Register base = take_register();
  emit_immediate("frame"_op, base, offset);
  return {.base = base};
}

// An aggregate that is no place is first built in the frame.
Generator::Location Generator::locate(const Node& node) {
  switch (node.kind) {
    case Node::Kind::local: return in_frame(node.local->home);
    case Node::Kind::global: return {.offset = static_cast<uint32_t>(node.value)};
    case Node::Kind::data: return {.offset = linker_.address_of(node)};
    case Node::Kind::field: {
      Location location = locate(node[0]);
      location.offset += static_cast<uint32_t>(node.value);
      return location;
    }
    case Node::Kind::item: return locate_item(node);
    case Node::Kind::pointee: {
      const std::optional<int32_t> known = constant_of(node[0]);
      return known ? Location{.offset = static_cast<uint32_t>(*known)} : Location{.base = operand(node[0])};
    }
    case Node::Kind::sequence: return locate(run_steps(node));
    default: return temporary(node);
  }
}

Generator::Location Generator::locate_item(const Node& node) {
  const Type& type = *node[0].type;
  Location location = type.is_aggregate() ? flattened(locate(node[0])) : Location{.base = operand(node[0])};
  const Register index = operand(node[1]);
  span_ = node.span;
  if (!type.is(Type::Kind::array)) {
    const bool is_slice = type.is(Type::Kind::slice);
    const Register scratch = take_register();
    if (!node.is_counted) {
      access("load32"_op, scratch, {.base = location.base, .offset = location.offset + (is_slice ? 4 : 0)});
      emit("check"_op, index, scratch);
    }
    if (is_slice) {
      access("load32"_op, scratch, location);
      location.base = scratch;
    } else {
      location.offset += count_size;
    }
  }
  location.index = index;
  location.stride = type.item->size;
  location.length = type.is_aggregate() ? type.length : max_ram;
  return location;
}

Generator::Location Generator::temporary(const Node& node) {
  const Location location = in_frame(take_slot(*node.type));
  initialise(location, node, *node.type);
  return location;
}

// The same place, with no index.
Generator::Location Generator::flattened(const Location& location) {
  return location.index ? Location{.base = push_address(location)} : location;
}

void Generator::address(const Location& location, Register target) {
  if (location.index) {
    const int32_t array = linker_.tables().array({location.offset, location.stride, location.length});
    location.base ? emit("item.r"_op, target, *location.base, *location.index, array)
                  : emit("item"_op, target, *location.index, 0, array);
  } else if (!location.base) {
    emit_immediate("set"_op, target, location.offset);
  } else if (location.offset != 0 || *location.base != target) {
    emit("add.i"_op, target, *location.base, 0, location.offset);
  }
}

Generator::Register Generator::push_address(const Location& location) {
  address(location, free_register_);
  return take_register();
}

// A register that holds the address and must not be written.
Generator::Register Generator::address_operand(const Location& location) {
  return location.base && location.offset == 0 && !location.index ? *location.base : push_address(location);
}

void Generator::access(Op direct, Register value, const Location& location) {
  const Op op = addressed(direct, location.base.has_value(), location.index.has_value());
  if (!location.index) {
    emit(op, value, location.base.value_or(0), 0, location.offset);
    return;
  }
  emit(op, value, location.base.value_or(*location.index), location.base ? *location.index : 0,
       linker_.tables().array({location.offset, location.stride, location.length}));
}

void Generator::load(const Type& type, Register target, const Location& location) {
  access(type.size == 1 ? "load8"_op : type.size == 2 ? "load16"_op : "load32"_op, target, location);
}

void Generator::store(const Type& type, Register source, const Location& location) {
  access(type.size == 1 ? "store8"_op : type.size == 2 ? "store16"_op : "store32"_op, source, location);
}

// Writes a value to a place that nothing else can see yet.
void Generator::initialise(const Location& location, const Node& node, const Type& type) {
  using Kind = Node::Kind;
  const Register registers = free_register_;
  if (!type.is_aggregate()) {
    store(type, operand(node), location);
  } else if (node.is(Kind::compose)) {
    compose(location, node);
  } else if (node.is(Kind::call) || node.is(Kind::call_value)) {
    if (!inline_call(node, {.location = &location})) {
      call(node, &location);
    }
  } else if (node.is(Kind::sequence)) {
    initialise(location, run_steps(node), type);
  } else if (node.is(Kind::choice)) {
    Jumps otherwise;
    jump_if(node[0], false, otherwise);
    initialise(location, node[1], type);
    const size_t end = emit("jump"_op);
    land(otherwise);
    initialise(location, node[2], type);
    land({end});
  } else {
    copy(location, locate(node), type.size);
  }
  free_register_ = registers;
}

void Generator::compose(const Location& location, const Node& node) {
  const uint32_t given = std::accumulate(node.operands.begin(), node.operands.end(), 0U,
                                         [](uint32_t sum, const Node* part) { return sum + part->type->size; });
  if (given < node.type->size) {
    zero(location, node.type->size);
  }
  for (const Node* part : node.operands) {
    initialise({.base = location.base, .offset = location.offset + part->value}, (*part)[0], *part->type);
  }
}

void Generator::copy(const Location& target, const Location& source, uint32_t size) {
  const Register window = free_register_;
  if (size <= max_block) {
    const Register to = address_operand(target);
    emit("copy"_op, to, address_operand(source), 0, size);
  } else {
    push_address(target);
    push_address(source);
    emit_immediate("set"_op, window + 2, size);
    emit_immediate("sys"_op, window, linker_.tables().system_call("copy_bytes"));
  }
  free_register_ = window;
}

void Generator::zero(const Location& target, uint32_t size) {
  const Register window = free_register_;
  if (size <= max_block) {
    emit_immediate("zero"_op, address_operand(target), size);
  } else {
    push_address(target);
    emit_immediate("set"_op, window + 1, size);
    emit_immediate("sys"_op, window, linker_.tables().system_call("zero_bytes"));
  }
  free_register_ = window;
}

}  // namespace mote::lang
