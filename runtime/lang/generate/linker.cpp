#include "lang/generate/linker.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "lang/check/prelude.hpp"

namespace mote::lang {
namespace {

constexpr int max_task_nesting = 32;
// The stack holds one frame of every function, and this much more for those that recurse.
constexpr uint32_t recursion_room = 32U << 10;

}  // namespace

const RoutineCode& Linker::code_of(const Routine& routine, Span use) {
  Slot& slot = routines_[routine.index];
  if (!slot.code) {
    if (slot.begun) {
      sources_.fail(use, fmt::format("the task `{}` would wait for itself", routine.name),
                    fmt::format("use a loop, or `start {}(...)`", routine.name));
    }
    const Nesting nesting(depth_, max_task_nesting, sources_, use);
    slot.begun = true;
    slot.code = Generator(*this, routine).run();
    slot.code->code.shrink_to_fit();
    slot.code->sites.shrink_to_fit();
  }
  return *slot.code;
}

// The prelude is file 0, and is left out of the program's list.
Origin Linker::origin_of(Site site) const {
  const Origin place = sources_.origin(site.span);
  return place.file == 0 ? Origin{.inlined = site.inlined}
                         : Origin{place.file - 1, place.line, place.column, site.inlined};
}

bool Linker::take_inlining_room(size_t nodes) {
  const bool fits = nodes <= inlining_room_;
  inlining_room_ -= fits ? nodes : 0;
  return fits;
}

uint32_t Linker::add_inlined_call(const std::string& function, Site site) {
  inlined_calls_.push_back({function, origin_of(site)});
  return static_cast<uint32_t>(inlined_calls_.size());
}

uint32_t Linker::address_of(const Node& data) {
  return image_.address_of(data.bytes, data.span) + static_cast<uint32_t>(data.value);
}

Program Linker::link(Checker& checker, Modules& modules) {
  Program program = link_code(checker, modules);
  lay_out_ram(checker, program);
  return program;
}

Program Linker::link_code(Checker& checker, Modules& modules) {
  const Checked& checked = checker.result();
  sources_.refuse_errors();
  routines_.resize(checked.routines.size());
  size_t length = 0;
  for (const Routine& routine : checked.routines) {
    if (!attempt([&] { length += code_of(routine, routine.span).code.size(); })) {
      sources_.refuse_errors();
    }
  }
  Program program;
  program.functions.reserve(checked.routines.size());
  program.code.reserve(length);
  program.origins.reserve(length);
  for (const Routine& routine : checked.routines) {
    const RoutineCode& generated = code_of(routine, routine.span);
    program.functions.push_back({routine.name, static_cast<uint32_t>(program.code.size()),
                                 static_cast<uint32_t>(generated.code.size()), generated.parameters,
                                 routine.is_task() ? 0 : generated.frame_size});
    program.code.insert(program.code.end(), generated.code.begin(), generated.code.end());
    for (const Site site : generated.sites) {
      program.origins.push_back(origin_of(site));
    }
  }
  program.inlined_calls = inlined_calls_;
  for (const Module& module : modules.all()) {
    if (&module != &modules.prelude()) {
      program.files.push_back(sources_.path(module.file));
    }
  }
  tables_.copy_to(program);
  program.save_variables = checked.save_variables;
  return program;
}

// After the data come the frames of the task slots, then the stack.
void Linker::lay_out_ram(Checker& checker, Program& program) {
  uint64_t all_frames = 0;
  uint32_t largest_frame = 0;
  uint32_t task_frame = 0;
  const Routine* hungriest = nullptr;
  uint64_t most_needed = 0;
  for (const Routine& routine : checker.result().routines) {
    const uint32_t size = code_of(routine, routine.span).frame_size;
    const uint32_t on_stack = program.functions[routine.index].frame_size;
    all_frames += on_stack;
    largest_frame = std::max(largest_frame, on_stack);
    task_frame = std::max(task_frame, routine.is_started ? size : 0);
    if (const uint64_t needed = routine.is_started ? uint64_t{size} * max_tasks : on_stack; needed > most_needed) {
      most_needed = needed;
      hungriest = &routine;
    }
  }

  const uint32_t data_end = image_.end();
  for (const auto& [name, value] : {std::pair{"task_frames", data_end}, std::pair{"task_frame_size", task_frame}}) {
    if (const auto address = checker.prelude_address(name)) {
      image_.write(*address, to_bytes(value));
    }
  }
  program.data = image_.initial_data();

  program.stack_address = data_end + task_frame * max_tasks;
  if (hungriest != nullptr && program.stack_address + largest_frame > max_ram) {
    sources_.refuse(
        hungriest->span,
        fmt::format("the variables of `{}` need {} bytes of RAM, and with them the cart passes 1 MiB", hungriest->name,
                    most_needed),
        hungriest->is_started ? fmt::format("each of the {} task slots has room for the largest task", max_tasks) : "");
  }
  const uint64_t stack = all_frames > 0 ? all_frames + recursion_room : 0;
  program.ram_size = static_cast<uint32_t>(std::min<uint64_t>(program.stack_address + stack, max_ram));
}

}  // namespace mote::lang
