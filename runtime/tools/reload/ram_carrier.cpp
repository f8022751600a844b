#include "tools/reload/ram_carrier.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/machine.hpp"
#include "tools/reload/relinker.hpp"

namespace mote {
namespace {

// Gives `target` each part of a first value that the author has changed from `was` to `is`.
void take_edits(const Shape& shape, const uint8_t* was, const uint8_t* is, uint8_t* target) {
  if (std::equal(was, was + shape.size, is)) {
    return;
  }
  // The room in an empty list holds its items' defaults, which are no first value.
  if (shape.kind == Shape::Kind::list && peek<int32_t>(was) == 0 && peek<int32_t>(is) == 0) {
    return;
  }
  if (shape.kind == Shape::Kind::record && find_field(shape, tag_field) == nullptr) {
    for (const Shape& field : shape.parts) {
      take_edits(field, was + field.offset, is + field.offset, target + field.offset);
    }
  } else if (shape.kind == Shape::Kind::array) {
    for (uint32_t offset = 0; offset < shape.size; offset += shape.parts[0].size) {
      take_edits(shape.parts[0], was + offset, is + offset, target + offset);
    }
  } else {
    std::copy_n(is, shape.size, target);
  }
}

bool all_zero(ByteView bytes) { return std::count(bytes.begin(), bytes.end(), 0) == std::ssize(bytes); }

class RamCarrier {
 public:
  RamCarrier(const LoadedCart& before, const Bytes& old_ram, const LoadedCart& after, Bytes& new_ram)
      : before_(*before.symbol_map),
        after_(*after.symbol_map),
        old_ram_(old_ram),
        old_first_ram_(power_on(before.cart, 0).ram),
        new_ram_(new_ram),
        relinker_(before_, old_ram, after_, new_ram, after.cart->program.stack_address) {}

  std::vector<Diagnostic> run() {
    for (const SymbolMap::Global& global : before_.globals) {
      if (const SymbolMap::Global* now = relinker_.successor(global); now != nullptr && !now->is_constant()) {
        carry_variable(global, *now);
      }
    }
    for (size_t slot = 0; slot < before_.task_slots.size(); ++slot) {
      // An empty slot keeps its count of runs too, so that a handle to one that has ended stays stale.
      if (slot < after_.task_slots.size()) {
        poke(&new_ram_[after_.task_slots[slot].run], peek<int32_t>(&old_ram_[before_.task_slots[slot].run]));
      }
      if (old_ram_[before_.task_slots[slot].alive] != 0) {
        carry_task_slot(slot);
      }
    }
    return std::move(notes_);
  }

 private:
  // One run of a task.
  struct Run {
    uint32_t routine = 0;
    uint32_t frame = 0;
  };

  enum class Fate : uint8_t { goes_on, starts_again, stops };

  void note(const SymbolMap::Name& name, std::string_view what) {
    std::string message = fmt::format("`{}` in {} {}", name.name, name.file, what);
    if (std::none_of(notes_.begin(), notes_.end(), [&](const Diagnostic& old) { return old.message == message; })) {
      notes_.push_back(as_note(std::move(message)));
    }
  }

  void carry_variable(const SymbolMap::Global& from, const SymbolMap::Global& to) {
    if (!compatible(from.shape, to.shape)) {
      note(to.name, "has another type, so it has its first value again");
      return;
    }
    uint8_t* target = &new_ram_[to.address];
    const Bytes first(target, target + to.shape.size);
    if (!relinker_.carry(from.shape, &old_ram_[from.address], to.shape, target)) {
      note(to.name, "held a function or a view that is gone; that part has its first value again");
    }
    // An edit must not cost the player their progress.
    const ByteView old_first(&old_first_ram_[from.address], from.shape.size);
    if (to.role != SymbolMap::Global::Role::saved && !(all_zero(old_first) && all_zero(first))) {
      Bytes was = first;
      relinker_.carry(from.shape, old_first.data(), to.shape, was.data());
      take_edits(to.shape, was.data(), first.data(), target);
    }
  }

  void carry_task_slot(size_t index) {
    const SymbolMap::TaskSlot& from = before_.task_slots[index];
    const uint32_t routine = peek<uint32_t>(&old_ram_[from.body]) - 1;
    if (routine >= before_.routines.size() || !before_.routines[routine].task) {
      return;  // the cart has written over the slot
    }
    const std::optional<uint32_t> now = relinker_.successor(routine);
    const bool is_started = now && after_.routines[*now].task && after_.routines[*now].task->is_started;
    const Fate fate =
        is_started ? carry_run({routine, from.frame}, {*now, after_.task_slots[index].frame}) : Fate::stops;
    if (fate == Fate::stops) {
      note(before_.routines[routine].name,
           is_started ? "has stopped, because its arguments no longer fit" : "has stopped, because nothing starts it");
      return;
    }
    const SymbolMap::TaskSlot& to = after_.task_slots[index];
    poke(&new_ram_[to.body], *now + 1);
    poke(&new_ram_[to.delay], fate == Fate::goes_on ? peek<int32_t>(&old_ram_[from.delay]) : 1);
    new_ram_[to.alive] = 1;
  }

  // It starts again when the task that it waits for does, though only that one goes back to its top.
  Fate carry_run(Run from, Run to) {
    const SymbolMap::Task& old_task = *before_.routines[from.routine].task;
    const SymbolMap::Task& task = *after_.routines[to.routine].task;
    if (!carry_arguments(old_task, from.frame, task, to.frame)) {
      return Fate::stops;
    }
    const auto state = peek<uint32_t>(&old_ram_[from.frame]);
    Fate fate = Fate::stops;
    if (old_task.wording == task.wording && state - 1 < std::min(old_task.pauses.size(), task.pauses.size())) {
      fate = carry_pause(old_task.pauses[state - 1], from.frame, task.pauses[state - 1], to.frame);
    }
    poke(&new_ram_[to.frame], fate == Fate::stops ? 0 : state);
    if (fate == Fate::stops) {
      note(after_.routines[to.routine].name, "starts again");
      return Fate::starts_again;
    }
    return fate;
  }

  bool carry_arguments(const SymbolMap::Task& from, uint32_t old_frame, const SymbolMap::Task& to, uint32_t frame) {
    for (const Shape& parameter : to.arguments.parts) {
      const Shape* given = find_field(from.arguments, parameter.name);
      if (given != nullptr && compatible(*given, parameter)) {
        if (!carry_local(*given, old_frame, parameter, frame)) {
          return false;
        }
      } else if (const auto fallback = to.defaults.find(parameter.name); fallback != to.defaults.end()) {
        std::copy(fallback->second.begin(), fallback->second.end(), &new_ram_[frame + parameter.offset]);
      } else {
        return false;
      }
    }
    return true;
  }

  Fate carry_pause(const SymbolMap::Pause& from, uint32_t old_frame, const SymbolMap::Pause& to, uint32_t frame) {
    const bool awaits_same =
        from.awaited ? to.awaited && relinker_.successor(*from.awaited) == to.awaited : !to.awaited;
    if (!awaits_same ||
        !std::equal(from.locals.begin(), from.locals.end(), to.locals.begin(), to.locals.end(), compatible)) {
      return Fate::stops;
    }
    // All are paired first, because a view may point to a local that comes later in the list.
    for (size_t i = 0; i < to.locals.size(); ++i) {
      relinker_.pair({old_frame + from.locals[i].offset, &from.locals[i]},
                     {frame + to.locals[i].offset, &to.locals[i]});
    }
    for (size_t i = 0; i < to.locals.size(); ++i) {
      if (!carry_local(from.locals[i], old_frame, to.locals[i], frame)) {
        return Fate::stops;
      }
    }
    if (!from.awaited) {
      return Fate::goes_on;
    }
    return carry_run({*from.awaited, old_frame + from.awaited_frame}, {*to.awaited, frame + to.awaited_frame});
  }

  bool carry_local(const Shape& from, uint32_t old_frame, const Shape& to, uint32_t frame) {
    relinker_.pair({old_frame + from.offset, &from}, {frame + to.offset, &to});
    return relinker_.carry(from, &old_ram_[old_frame + from.offset], to, &new_ram_[frame + to.offset]);
  }

  const SymbolMap& before_;
  const SymbolMap& after_;
  const Bytes& old_ram_;
  Bytes old_first_ram_;
  Bytes& new_ram_;
  Relinker relinker_;
  std::vector<Diagnostic> notes_;
};

}  // namespace

std::vector<Diagnostic> carry_ram(const LoadedCart& before, const Bytes& old_ram, const LoadedCart& after,
                                  Bytes& new_ram) {
  return RamCarrier(before, old_ram, after, new_ram).run();
}

}  // namespace mote
