#include "lang/generate/linker.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "lang/check/prelude.hpp"

namespace mote::lang {
namespace {

// The stack holds one frame of every function, and this much more for those that recurse.
constexpr uint32_t recursion_room = 32U << 10;

}  // namespace

Program Linker::link(Checker& checker, Modules& modules) {
  Program program = link_code(checker, modules);
  lay_out_ram(checker, program);
  return program;
}

Program Linker::link_code(Checker& checker, Modules& modules) {
  const Checked& checked = checker.result();
  sources_.refuse_errors();
  generator_.generate_all(checked.routines);
  size_t length = 0;
  for (const Routine& routine : checked.routines) {
    length += generator_.code_of(routine).code.size();
  }
  Program program;
  program.functions.reserve(checked.routines.size());
  program.code.reserve(length);
  program.origins.reserve(length);
  for (const Routine& routine : checked.routines) {
    const RoutineCode& generated = generator_.code_of(routine);
    program.functions.push_back({routine.name, static_cast<uint32_t>(program.code.size()),
                                 static_cast<uint32_t>(generated.code.size()), generated.parameters,
                                 routine.is_task() ? 0 : generated.frame_size});
    program.code.insert(program.code.end(), generated.code.begin(), generated.code.end());
    program.origins.insert(program.origins.end(), generated.origins.begin(), generated.origins.end());
  }
  program.inlined_calls = generator_.inlined_calls();
  for (const Module& module : modules.all()) {
    if (&module != &modules.prelude()) {
      program.files.push_back(sources_.path(module.file));
    }
  }
  generator_.tables().copy_to(program);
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
    const uint32_t size = generator_.code_of(routine).frame_size;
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
