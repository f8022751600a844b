#include "lang/translate/writer.hpp"

#include <fmt/format.h>

#include <utility>

#include "lang/tree/builder.hpp"

namespace mote::lang::ir {
namespace {

// The passes seldom leave less than this share of a body, so one that is longer is refused without them.
constexpr size_t most_written = size_t{5} * max_function_length;

constexpr std::string_view copy_bytes = "copy_bytes";
constexpr std::string_view zero_bytes = "zero_bytes";

}  // namespace

void fail_too_long(Sources& sources, const Routine& routine) {
  sources.fail(routine.span, fmt::format("`{}` is longer than {} instructions", routine.name, max_function_length),
               "split it, or move its data to a constant table");
}

BlockId Writer::open_block() { return open_ = open_ == none ? body.add_block() : open_; }

Value Writer::emit(Instruction instruction) {
  if (!instruction.is(Kind::mark) && ++count_ > most_written) {
    fail_too_long(sources_, *body.routine);
  }
  instruction.site = site;
  return body.append(open_block(), instruction);
}

Value Writer::value_of(Address address) {
  if (address.offset == 0) {
    return address.base;
  }
  if (const Instruction base = body[address.base]; base.floats()) {
    const int32_t number = arithmetic::add(base.number, address.offset);
    return base.is_constant() ? constant(number)
                              : body.add({.kind = Kind::object, .number = number, .object = base.object});
  }
  return emit({.kind = Kind::binary, .a = address.base, .b = constant(address.offset), .operation = &operations::add});
}

Value Writer::load(const Type& type, Address address, bool is_steady) {
  const auto width = static_cast<uint8_t>(type.size);
  return emit(
      {.kind = Kind::load, .width = width, .is_steady = is_steady, .a = address.base, .number = address.offset});
}

void Writer::store(const Type& type, Address address, Value value) {
  const auto width = static_cast<uint8_t>(type.size);
  emit({.kind = Kind::store, .width = width, .a = address.base, .b = value, .number = address.offset});
}

void Writer::copy(const Type& type, Address to, Address from, bool is_fresh) {
  const Value target = value_of(to);
  const Value source = value_of(from);
  emit(type.size <= max_block
           ? Instruction{.kind = Kind::copy, .is_fresh = is_fresh, .a = target, .b = source, .type = &type}
           : Instruction{.kind = Kind::system,
                         .list = body.add_list({target, source, constant(type.size)}),
                         .name = &copy_bytes});
}

void Writer::clear(const Type& type, Address address, bool is_fresh) {
  const Value target = value_of(address);
  emit(type.size <= max_block
           ? Instruction{.kind = Kind::clear, .is_fresh = is_fresh, .a = target, .type = &type}
           : Instruction{
                 .kind = Kind::system, .list = body.add_list({target, constant(type.size)}), .name = &zero_bytes});
}

Address Writer::take(Object object) {
  object.below = top;
  top = body.add_object(object);
  return {body.objects[top].address};
}

void Writer::branch(Relation relation, Value left, Value right, Exits& if_true, Exits& if_false) {
  emit({.kind = Kind::branch, .relation = relation, .a = left, .b = right});
  const BlockId from = std::exchange(open_, none);
  const std::array sides{if_true.emplace_back(body.add_block()), if_false.emplace_back(body.add_block())};
  body.blocks[from].successors = sides;
  for (const BlockId side : sides) {
    body.blocks[side].predecessors = {from};
  }
}

void Writer::leave(Exits& exits) {
  if (open_ != none) {
    exits.push_back(std::exchange(open_, none));
  }
}

void Writer::finish(Kind kind, Value result) {
  emit({.kind = kind, .a = result});
  open_ = none;
}

void Writer::land(const Exits& exits) {
  if (open_ == none && exits.size() == 1) {
    open_ = exits[0];
  } else if (!exits.empty()) {
    const BlockId join = body.add_block();
    go_back(exits, join);
    if (const BlockId before = std::exchange(open_, join); before != none) {
      body.jump(before, join, site);
    }
  }
}

BlockId Writer::open_loop() {
  const BlockId before = open_block();
  open_ = body.add_block();
  body.jump(before, open_, site);
  return open_;
}

void Writer::go_back(const Exits& exits, BlockId loop) {
  for (const BlockId exit : exits) {
    body.jump(exit, loop, site);
  }
}

}  // namespace mote::lang::ir
