#include "lang/generate/generator.hpp"

#include <fmt/format.h>

#include "lang/generate/call_order.hpp"
#include "lang/generate/emitter.hpp"
#include "lang/generate/selection.hpp"
#include "lang/translate/translator.hpp"

namespace mote::lang {
namespace {

constexpr int max_task_depth = 32;

void describe_pauses(const ir::Body& body, RoutineCode& code) {
  std::vector<std::optional<uint32_t>> top_slots;  // for each object, with those below it
  const auto top_slot = [&](ir::ObjectId object) { return object == ir::none ? std::nullopt : top_slots[object]; };
  for (const ir::Object& object : body.objects) {
    top_slots.push_back(top_slot(object.below));
    if (object.is_pinned && !object.is_placed && object.type != nullptr) {
      const Type* refers_to = object.local != nullptr ? object.local->refers_to : nullptr;
      const Passing held = refers_to != nullptr ? Passing{refers_to, true} : Passing{object.type};
      code.slots.push_back({object.offset, held, top_slots.back()});
      top_slots.back() = code.slots.size() - 1;
    }
  }
  for (const ir::Pause& pause : body.pauses) {
    code.pauses.push_back(
        {top_slot(pause.top), pause.awaited, pause.awaited != nullptr ? body.objects[pause.awaited_frame].offset : 0});
  }
}

}  // namespace

void Generator::generate_all(const std::deque<Routine>& routines) {
  const size_t first = codes_.size();
  codes_.resize(routines.size());
  for (size_t index = first; index < routines.size(); ++index) {
    surroundings_.callees.push_back({&routines[index]});
  }
  attempt([&] {
    for (const Routine* routine : order_by_calls(sources_, routines, first)) {
      codes_[routine->index] = generate(*routine, surroundings_.callees[routine->index]);
    }
  });
  sources_.refuse_errors();
}

// The passes are never what breaks a limit: a routine that does not fit is made again with fewer of them.
RoutineCode Generator::generate(const Routine& routine, ir::Callee& callee) {
  sources_.work_on(routine.span);
  for (ir::Effort effort = effort_;; effort = static_cast<ir::Effort>(static_cast<int>(effort) - 1)) {
    ir::Body body = translate(routine);
    ir::optimise(body, surroundings_, effort);
    ir::describe_callee(body, callee, surroundings_.keeping_room);
    const uint64_t frame_size = ir::lay_out_frame(body);
    if (frame_size > max_ram && effort != ir::Effort::full) {
      sources_.fail(routine.span, fmt::format("the variables of `{}` need more than 1 MiB of RAM", routine.name));
    }
    ir::select_instructions(body, image_.end());
    ir::Allocation allocation;
    if (const std::optional<ir::Value> homeless = ir::allocate_registers(body, allocation)) {
      if (effort == ir::Effort::plain) {
        sources_.fail(body[*homeless].site.span,
                      "this expression needs more than the 256 registers that a function has",
                      "work out its parts in statements of their own");
      }
      continue;
    }
    ir::Bytecode bytecode = ir::emit_bytecode(body, allocation, tables_);
    if (bytecode.code.size() <= max_function_length && frame_size <= max_ram) {
      return finish(std::move(body), std::move(bytecode), static_cast<uint32_t>(frame_size));
    }
    if (effort == ir::Effort::plain) {
      ir::fail_too_long(sources_, routine);
    }
  }
}

// A constant table takes RAM only once some code needs it.
ir::Body Generator::translate(const Routine& routine) {
  const auto address_of = [this](const Node& data) {
    const uint32_t address = image_.address_of(data.bytes, data.span);
    surroundings_.constants.emplace(address, *data.bytes);
    return address + static_cast<uint32_t>(data.value);
  };
  const auto frame_size_of = [this](const Routine& task) { return code_of(task).frame_size; };
  return ir::translate(routine, {sources_, address_of, frame_size_of, recorder_});
}

int Generator::task_depth(const ir::Body& body) const {
  int depth = 1;
  for (const ir::Pause& pause : body.pauses) {
    depth = std::max(depth, pause.awaited != nullptr ? code_of(*pause.awaited).task_depth + 1 : 1);
    if (depth > max_task_depth) {
      sources_.fail(pause.site.span, fmt::format("tasks call tasks more than {} levels deep here", max_task_depth));
    }
  }
  return depth;
}

RoutineCode Generator::finish(ir::Body body, ir::Bytecode bytecode, uint32_t frame_size) {
  RoutineCode result{{bytecode.code.begin(), bytecode.code.end()},
                     {},
                     static_cast<uint32_t>(body.parameters.size()),
                     frame_size,
                     task_depth(body)};
  std::vector<uint32_t> numbers(body.inlined_calls.size() + 1);
  result.origins.reserve(bytecode.sites.size());
  for (const ir::Site& site : bytecode.sites) {
    result.origins.push_back(origin_of(body, site, numbers));
  }
  if (body.routine->is_task()) {
    describe_pauses(body, result);
  }
  if (recorder_ != nullptr) {
    result.body = std::make_unique<ir::Body>(std::move(body));
    result.positions = std::move(bytecode.positions);
  }
  return result;
}

// The prelude is file 0, and is left out of the program's list.
Origin Generator::origin_of(Span span) const {
  const Origin place = sources_.origin(span);
  return place.file == 0 ? Origin{} : Origin{place.file - 1, place.line, place.column};
}

// The program lists only the inlined calls that have left code. `numbers` has those of this body's that it lists.
Origin Generator::origin_of(const ir::Body& body, const ir::Site& site, std::vector<uint32_t>& numbers) {
  if (site.inlined != 0 && numbers[site.inlined] == 0) {
    const ir::Inlining& call = body.inlined_calls[site.inlined - 1];
    const Origin outer = origin_of(body, call.site, numbers);
    inlined_calls_.push_back({call.routine->name, outer});
    numbers[site.inlined] = static_cast<uint32_t>(inlined_calls_.size());
  }
  Origin origin = origin_of(site.span);
  origin.inlined = numbers[site.inlined];
  return origin;
}

}  // namespace mote::lang
