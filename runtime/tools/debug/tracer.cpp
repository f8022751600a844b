#include "tools/debug/tracer.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace mote {
namespace {

// Why an instruction needs a closer look.
constexpr uint8_t starts_statement = 1;
constexpr uint8_t starts_breakpoint = 2;
constexpr uint8_t writes_ram = 4;
constexpr uint8_t writes_watched_register = 8;

void end_frame(const CpuView& cpu) { cpu.context().machine.status = Machine::Status::quit; }

int32_t register_a(const CpuView& cpu, const Instruction& instruction) {
  return cpu.calls().front().registers[instruction.a];
}

// The frame in which the watched variable is in scope. Elsewhere its place is being used for something else.
std::optional<StackFrame> scope_of(const DebugInfo& info, const CpuView& cpu, const Whereabouts& where,
                                   const Watch& watch) {
  if (watch.local == nullptr) {
    return StackFrame{.origin = {watch.file}};
  }
  for (const StackFrame& frame : running_stack(info, cpu, where).frames) {
    for (const LocalValue& local : frame.locals) {
      if (local.variable->name.data() == watch.local && (!watch.address || local.owns(*watch.address))) {
        return frame;
      }
    }
  }
  return std::nullopt;
}

// Names the first part that differs.
std::string describe_change(const std::string& name, const Value& before, const Value& after, const Program& program) {
  const bool has_own_parts = before.type().is_aggregate() && before.type().is(lang::Type::Form::plain) &&
                             before.part_count() == after.part_count();
  for (uint32_t index = 0; has_own_parts && index < before.part_count(); ++index) {
    const Value old = before.part(index);
    if (!std::equal(old.bytes(), old.bytes() + old.type().size, after.part(index).bytes())) {
      return describe_change(before.path_to_part(name, index), old, after.part(index), program);
    }
  }
  return fmt::format("`{}` changed from {} to {}", name, before.describe(program), after.describe(program));
}

}  // namespace

Tracer::Tracer(const DebugInfo& info, VerifiedCart cart, Breakpoints& breakpoints, Evaluator& evaluator, Logger logger)
    : info_(info),
      cart_(std::move(cart)),
      breakpoints_(breakpoints),
      evaluator_(evaluator),
      logger_(std::move(logger)) {
  cart_.use_engine(make_watched_interpreter(cart_->program, [this](const CpuView& cpu) { look(cpu); }));
  note_changed_breakpoints();
}

void Tracer::note_changed_breakpoints() {
  interests_.clear();
  for (const Instruction& instruction : cart_->program.code) {
    const Effect effect = describe(instruction.op).effect;
    const bool writes =
        effect == Effect::store || effect == Effect::copy || effect == Effect::zero || effect == Effect::system;
    const bool starts = !info_.starting_at(static_cast<uint32_t>(interests_.size())).empty();
    interests_.push_back((writes ? writes_ram : 0) | (starts ? starts_statement : 0));
  }
  line_breakpoints_.clear();
  watches_.clear();
  for (auto& [file, group] : breakpoints_.groups()) {
    for (Breakpoint& breakpoint : group) {
      for (const DebugInfo::Statement* statement : breakpoint.statements) {
        line_breakpoints_.emplace(statement, &breakpoint);
        interests_[statement->start] |= starts_breakpoint;
      }
      for (const uint32_t instruction : breakpoint.writers) {
        interests_[instruction] |= writes_watched_register;
      }
      if (!file && breakpoint.problem.empty()) {
        watches_.push_back({&breakpoint});
      }
    }
  }
}

Tracer::Sweep Tracer::sweep(Machine& machine, const Input& input, uint64_t frame, const Search& search) {
  search_ = search;
  frame_ = frame;
  tick_ = 0;
  may_have_written_ = false;
  wanted_ = starts_breakpoint | writes_watched_register | (search.goal.kind != Goal::Kind::none ? starts_statement : 0);
  for (auto& [breakpoint, seen] : watches_) {
    if (const Watch& watch = *breakpoint->request.watch; watch.address) {
      seen.assign(&machine.ram[*watch.address], &machine.ram[*watch.address] + watch.type->size);
      wanted_ |= writes_ram;
    }
  }
  Output output = run_frame(cart_, machine, input);
  return {std::move(output), std::exchange(hit_, std::nullopt), tick_};
}

Stop Tracer::visit(const Machine& before, const Input& input, const Hit& hit) {
  Stop stop{hit, before, cart_->program.stack_address, 0, {{}}};
  if (hit.moment.tick > 0) {
    visited_ = &stop;
    tick_ = 0;
    Machine machine = before;
    run_frame(cart_, machine, input);
    visited_ = nullptr;
  }
  for (CallStack& stack : waiting_stacks(info_, stop.machine.ram)) {
    stop.stacks.push_back(std::move(stack));
  }
  return stop;
}

void Tracer::look(const CpuView& cpu) {
  ++tick_;
  if (visited_ != nullptr) {
    if (tick_ == visited_->hit.moment.tick) {
      capture(cpu);
    }
    return;
  }
  const uint32_t instruction = cpu.instruction();
  if (may_have_written_) {
    note_changes(cpu);
  }
  const uint8_t interests = interests_[instruction] & wanted_;
  may_have_written_ = (interests & (writes_ram | writes_watched_register)) != 0;
  if ((interests & (starts_statement | starts_breakpoint)) != 0 && tick_ >= search_.first_tick) {
    note_statements(cpu, instruction);
  }
  if ((interests & writes_watched_register) != 0) {
    overwritten_ = register_a(cpu, cart_->program.code[instruction]);
  }
  previous_ = instruction;
}

void Tracer::capture(const CpuView& cpu) {
  visited_->machine = cpu.context().machine;
  visited_->stack_top = stack_top_of(cpu);
  visited_->cycles = cpu.cycles();
  visited_->stacks = {running_stack(info_, cpu, visited_->hit.where)};
  end_frame(cpu);
}

bool Tracer::is_searched(const CpuView& cpu, const Moment& moment) const {
  if (search_.backward && moment >= search_.from) {
    end_frame(cpu);
  }
  return !cpu.context().stopped() && (search_.backward || moment > search_.from);
}

void Tracer::note_statements(const CpuView& cpu, uint32_t instruction) {
  Moment moment{frame_, tick_};
  for (const DebugInfo::Statement& statement : info_.starting_at(instruction)) {
    ++moment.rank;
    // A loop may go back to the very start of a statement that it is in.
    const bool is_under_way = tick_ > 1 && previous_ >= statement.start && previous_ < statement.end &&
                              jumps(cart_->program.code[previous_].op);
    if (is_under_way || !is_searched(cpu, moment)) {
      continue;
    }
    Hit hit{moment, {instruction, &statement}, Hit::Reason::breakpoint};
    for (auto [entry, end] = line_breakpoints_.equal_range(&statement); entry != end; ++entry) {
      triggers(cpu, *entry->second, nullptr, hit);
    }
    if (hit.breakpoints.empty()) {
      hit.reason = Hit::Reason::step;
    }
    if (!hit.breakpoints.empty() || reaches_goal(cpu, hit.where)) {
      accept(cpu, std::move(hit));
    }
  }
}

void Tracer::note_changes(const CpuView& cpu) {
  Hit hit{{frame_, tick_}, {previous_, nullptr, true}, Hit::Reason::change};
  for (auto& [breakpoint, seen] : watches_) {
    if (const std::optional<uint32_t> address = breakpoint->request.watch->address) {
      const uint8_t* now = &cpu.context().machine.ram[*address];
      if (!std::equal(seen.begin(), seen.end(), now)) {
        note_change(cpu, *breakpoint, seen.data(), now, hit);
        std::copy_n(now, seen.size(), seen.begin());
      }
    } else if (std::binary_search(breakpoint->writers.begin(), breakpoint->writers.end(), previous_)) {
      if (const int32_t now = register_a(cpu, cart_->program.code[previous_]); now != overwritten_) {
        note_change(cpu, *breakpoint, reinterpret_cast<const uint8_t*>(&overwritten_),
                    reinterpret_cast<const uint8_t*>(&now), hit);
      }
    }
  }
  if (!hit.breakpoints.empty()) {
    accept(cpu, std::move(hit));
  }
}

void Tracer::note_change(const CpuView& cpu, Breakpoint& breakpoint, const uint8_t* before, const uint8_t* after,
                         Hit& hit) {
  const Watch& watch = *breakpoint.request.watch;
  const auto scope = is_searched(cpu, hit.moment) ? scope_of(info_, cpu, hit.where, watch) : std::nullopt;
  if (scope && triggers(cpu, breakpoint, &*scope, hit) && hit.remark.empty()) {
    const ByteView ram = cpu.context().machine.ram;
    hit.remark = describe_change(watch.name, {*watch.type, before, ram}, {*watch.type, after, ram}, cart_->program);
  }
}

// A step in a task that has ended, or going back has yet to start, ends at once.
bool Tracer::reaches_goal(const CpuView& cpu, const Whereabouts& where) const {
  const auto& [kind, from] = search_.goal;
  if (kind == Goal::Kind::none || kind == Goal::Kind::any) {
    return kind == Goal::Kind::any;
  }
  if (from.task) {
    const SymbolMap::TaskSlot& slot = info_.task_slots()[*from.task];
    const Bytes& ram = cpu.context().machine.ram;
    if (ram[slot.busy] == 0) {
      return ram[slot.alive] == 0;
    }
  }
  const Strand now = strand_of(info_, cpu, where);
  const bool has_left_hook = !from.task && (now.hook != from.hook || frame_ != search_.from.frame);
  return now.task == from.task &&
         (kind == Goal::Kind::level ? now.depth <= from.depth : now.depth < from.depth || has_left_hook);
}

// Adds the breakpoint to the hit if it is to stop. Without a `scope`, its expressions see the innermost frame.
bool Tracer::triggers(const CpuView& cpu, Breakpoint& breakpoint, const StackFrame* scope, Hit& hit) {
  const BreakpointRequest& request = breakpoint.request;
  const bool is_new = !search_.backward && hit.moment > breakpoint.counted;
  const bool logs = !request.log_message.empty();
  if (!search_.heeds_breakpoints ||
      (!is_new && (logs || breakpoint.hits_to_pass > 0 || hit.moment <= breakpoint.last_passed))) {
    return false;
  }
  StackFrame frame;
  PausedMachine paused{cpu.context().machine, 0, cpu.cycles()};
  if (logs || !request.condition.empty()) {
    frame = scope != nullptr ? *scope : running_stack(info_, cpu, hit.where).frames.front();
    paused.stack_top = stack_top_of(cpu);
  }
  try {
    if (!request.condition.empty() && !evaluator_.holds(request.condition, frame, paused)) {
      return false;
    }
  } catch (const Refusal& refusal) {
    hit.remark = fmt::format("the condition `{}` failed: {}", request.condition, refusal_text(refusal));
    hit.breakpoints.push_back(breakpoint.id);
    return true;
  }
  breakpoint.counted = is_new ? hit.moment : breakpoint.counted;
  if (breakpoint.hits_to_pass > 0) {
    --breakpoint.hits_to_pass;
    breakpoint.last_passed = hit.moment;
    return false;
  }
  logs ? logger_(cpu.context().output, evaluator_.fill_gaps(request.log_message, frame, paused))
       : hit.breakpoints.push_back(breakpoint.id);
  return !logs;
}

void Tracer::accept(const CpuView& cpu, Hit hit) {
  hit_ = std::move(hit);
  if (!search_.backward) {
    end_frame(cpu);
  }
}

}  // namespace mote
