#include "lang/ir/effects.hpp"

#include <algorithm>
#include <unordered_map>

#include "core/system_call.hpp"
#include "core/video_memory.hpp"

namespace mote::lang::ir {
namespace {

using Reach = Writes::Reach;

// A test's calls run the cart's own hooks.
Reach reach_of_system_call(std::string_view name) {
  static const auto reaches = [] {
    std::unordered_map<std::string_view, Reach> table;
    for (const auto device : devices()) {
      for (const SystemCall& call : device().calls) {
        const bool takes_address = device == memory_device || call.signature.find("ref ") != std::string_view::npos;
        table[call.name()] = takes_address || device == testing_device ? Reach::anything
                             : device == math_device || device == input_device || device == sound_device
                                 ? Reach::nothing
                                 : Reach::video;
      }
    }
    return table;
  }();
  return reaches.at(name);
}

bool is_object(const Body& body, const Region& region) { return body[region.root].is(Kind::object); }

bool is_private(const Body& body, const Region& region) {
  return is_object(body, region) && !body.objects[body[region.root].object].escapes;
}

// What a parameter points at was there before this call's frame.
bool may_overlap(const Body& body, const Region& one, const Region& other) {
  if (one.root == other.root) {
    const int64_t stride = one.stride;
    const bool interleave = stride != 0 && stride == other.stride;
    const int64_t apart = interleave ? ((other.start - one.start) % stride + stride) % stride : 0;
    return one.start < other.end && other.start < one.end &&
           (!interleave || apart < one.size || apart + other.size > stride);
  }
  const auto excludes = [&](const Region& own, const Region& foreign) {
    const Instruction& root = body[foreign.root];
    return is_private(body, own) || (is_object(body, own) && (root.floats() || root.is(Kind::parameter)));
  };
  return !excludes(one, other) && !excludes(other, one);
}

}  // namespace

bool has_effect(const Body& body, const Instruction& instruction) {
  switch (instruction.kind) {
    case Kind::binary:
      return describe(instruction.operation->with_register).divides &&
             (!body[instruction.b].is_constant() || instruction.b == zero);
    case Kind::item: return !instruction.is_safe;
    case Kind::store: return !instruction.is_ghost;
    case Kind::mark: return false;
    default: return instruction.kind >= Kind::check;
  }
}

Region region_of(const Body& body, Address address, uint32_t size) {
  Region region{body.resolved(address.base), address.offset, int64_t{address.offset} + size, size};
  const auto move = [&](Value root, int64_t by) {
    region.root = body.resolved(root);
    region.start += by;
    region.end += by;
  };
  for (int arrays = 0;;) {
    const Instruction& root = body[region.root];
    if (root.floats()) {
      move(root.is_constant() ? zero : body.objects[root.object].address, root.number);
      return region;
    }
    if (root.is(Kind::item)) {
      region.stride = ++arrays == 1 ? root.stride : 0;
      region.end += (int64_t{root.length} - 1) * root.stride;
      move(root.a, root.number);
    } else if (root.is(Kind::binary) && root.operation->with_register == "add"_op && body[root.b].is_constant()) {
      move(root.a, body[root.b].number);
    } else {
      return region;
    }
  }
}

int32_t call_number_for(Reach reach) { return static_cast<int32_t>(Reach::anything) - static_cast<int32_t>(reach); }

Writes writes_of(const Body& body, const Instruction& instruction) {
  switch (instruction.kind) {
    case Kind::store: return instruction.is_ghost ? Writes{} : Writes{Reach::region, region_of(body, instruction)};
    case Kind::copy:
    case Kind::clear: return {Reach::region, region_of(body, {instruction.a}, instruction.type->size)};
    case Kind::call: return {static_cast<Reach>(static_cast<int32_t>(Reach::anything) - instruction.number)};
    case Kind::call_value: return {Reach::anything};
    case Kind::system: return {reach_of_system_call(*instruction.name)};
    default: return {};
  }
}

// What happens on the way to a fault does not count, since nothing runs after it.
Reach reach_of(const Body& body) {
  Reach reach = body.routine->is_task() ? Reach::anything : Reach::nothing;
  for (const Block& block : body.blocks) {
    if (body[block.code.back()].is(Kind::stop)) {
      continue;
    }
    for (const Value value : block.code) {
      const Writes writes = writes_of(body, body[value]);
      if (writes.reach != Reach::region) {
        reach = std::max(reach, writes.reach);
      } else if (!is_object(body, writes.region)) {
        return Reach::anything;
      }
    }
  }
  return reach;
}

bool may_change(const Body& body, const Writes& writes, const Region& region, bool is_steady) {
  const Instruction& root = body[region.root];
  if ((is_steady && !root.is(Kind::object)) || (root.is(Kind::parameter) && root.is_steady)) {
    return false;
  }
  switch (writes.reach) {
    case Reach::nothing: return false;
    case Reach::region: return may_overlap(body, writes.region, region);
    case Reach::video: return may_overlap(body, {zero, 0, data_address}, region);
    default: return !is_private(body, region);
  }
}

}  // namespace mote::lang::ir
