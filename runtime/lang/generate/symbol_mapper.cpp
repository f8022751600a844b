#include "lang/generate/symbol_mapper.hpp"

#include <algorithm>

#include "lang/syntax/lexer.hpp"

namespace mote::lang {
namespace {

// A few lines can declare types with millions of parts. This gives up on them before their shapes are made.
constexpr uint64_t max_mapped_weight = 800'000;

class SymbolMapper {
 public:
  SymbolMapper(Modules& modules, Linker& linker, const Image& image, const Program& program)
      : modules_(modules), linker_(linker), image_(image), program_(program) {}

  SymbolMap run() {
    result_.routines.resize(program_.functions.size());
    for (const Module& module : modules_.all()) {
      for (const Symbol& symbol : module.symbols) {
        if (symbol.routine != nullptr) {
          add_routine(symbol);
        } else if (symbol.value != nullptr && symbol.declaration != nullptr) {
          add_global(symbol);
        }
      }
    }
    // Describing one may find more.
    while (result_.targets.size() < target_types_.size()) {
      result_.targets.push_back(shape_for({target_types_[result_.targets.size()]}));
    }
    std::stable_sort(result_.globals.begin(), result_.globals.end(),
                     [](const auto& a, const auto& b) { return a.address < b.address; });
    result_.constants = image_.constants();
    result_.end = program_.stack_address;
    result_.task_slots = find_task_slots(modules_, image_);
    return std::move(result_);
  }

 private:
  [[nodiscard]] SymbolMap::Name name_of(const Symbol& symbol) const {
    return {linker_.sources().path(symbol.module->file), std::string(symbol.name)};
  }

  Shape shape_for(Passing held, std::string name = {}, uint32_t offset = 0) {
    const auto number_target = [this](const Type& type) {
      const auto [entry, added] = target_numbers_.emplace(&type, target_types_.size());
      if (added) {
        target_types_.push_back(&type);
      }
      return entry->second;
    };
    weight_ += held.by_reference ? 1 : held.type->weight;
    if (weight_ > max_mapped_weight) {
      throw Abandoned{};
    }
    Shape shape = held.by_reference ? Shape{.kind = Shape::Kind::reference, .length = number_target(*held.type)}
                                    : shape_of(*held.type, number_target);
    shape.name = std::move(name);
    shape.offset = offset;
    return shape;
  }

  // The prelude's variables are video memory, which never moves, and the scheduler's.
  void add_global(const Symbol& symbol) {
    using Role = SymbolMap::Global::Role;
    const Node& value = *symbol.value;
    if (symbol.module == &modules_.prelude()) {
      return;
    }
    if (symbol.declaration->kind == Declaration::Kind::variable) {
      result_.globals.push_back({name_of(symbol), symbol.declaration->is_saved ? Role::saved : Role::variable,
                                 static_cast<uint32_t>(value.value), shape_for({value.type})});
    } else if (value.is(Node::Kind::data) && value.bytes->size() == value.type->size) {
      if (const std::optional<uint32_t> address = image_.find(value.bytes)) {
        result_.globals.push_back({name_of(symbol), Role::constant, *address, shape_for({value.type})});
      }
    }
  }

  void add_routine(const Symbol& symbol) {
    SymbolMap::Routine& routine = result_.routines[symbol.routine->index];
    routine = {name_of(symbol), symbol.type->name};
    if (symbol.routine->is_task()) {
      routine.task = describe_task(symbol);
    }
  }

  SymbolMap::Task describe_task(const Symbol& symbol) {
    const Routine& routine = *symbol.routine;
    SymbolMap::Task task{.wording = wording_of(symbol),
                         .arguments = {.kind = Shape::Kind::record, .size = routine.task_header->size},
                         .is_started = routine.is_started};
    for (size_t position = 0; position < routine.parameters.size(); ++position) {
      const Field& field = routine.task_header->fields[position + 1];
      task.arguments.parts.push_back(
          shape_for(symbol.type->parameters[position], std::string(field.name), field.offset));
      if (const Node* fallback = symbol.defaults[position]; fallback != nullptr && fallback->is_known()) {
        task.defaults.emplace(field.name, Builder::bytes_of(*fallback, field.type));
      }
    }
    const RoutineCode& code = linker_.generator().code_of(routine);
    for (const Pause& pause : code.pauses) {
      task.pauses.push_back({locals_at(code, pause),
                             pause.awaited != nullptr ? std::optional(pause.awaited->index) : std::nullopt,
                             pause.awaited_frame});
    }
    return task;
  }

  std::vector<Shape> locals_at(const RoutineCode& code, const Pause& pause) {
    std::vector<Shape> locals;
    for (std::optional<uint32_t> index = pause.top_slot; index; index = code.slots[*index].below) {
      const FrameSlot& slot = code.slots[*index];
      locals.push_back(shape_for(slot.held, {}, slot.offset));
    }
    return locals;
  }

  uint64_t wording_of(const Symbol& task) {
    const Span whole = task.declaration->binder.name.span.through(task.declaration->body->span);
    std::string words;
    for (const Token& token : tokenize(linker_.sources(), whole).tokens) {
      words.append(token.text) += ' ';
    }
    return hash_bytes({reinterpret_cast<const uint8_t*>(words.data()), words.size()});
  }

  Modules& modules_;
  Linker& linker_;
  const Image& image_;
  const Program& program_;
  SymbolMap result_;
  std::vector<const Type*> target_types_;
  std::unordered_map<const Type*, uint32_t> target_numbers_;
  uint64_t weight_ = 0;  // of all shapes together
};

}  // namespace

std::vector<SymbolMap::TaskSlot> find_task_slots(Modules& modules, const Image& image) {
  const auto variable = [&](std::string_view name) { return modules.prelude().find(name)->value; };
  if (variable("task_frames") == nullptr) {
    return {};
  }
  const Node& slots = *variable("task_slots");
  const Type& slot = *slots.type->item;
  const auto frames = static_cast<uint32_t>(image.word_at(variable("task_frames")->value));
  const auto frame_size = static_cast<uint32_t>(image.word_at(variable("task_frame_size")->value));
  std::vector<SymbolMap::TaskSlot> result;
  for (uint32_t index = 0; index < slots.type->length; ++index) {
    const uint32_t start = slots.value + index * slot.size;
    result.push_back({start + slot.find("body")->offset, start + slot.find("delay")->offset,
                      start + slot.find("alive")->offset, frames + index * frame_size,
                      start + slot.find("busy")->offset, start + slot.find("run")->offset});
  }
  return result;
}

std::optional<SymbolMap> make_symbol_map(Modules& modules, Linker& linker, const Image& image, const Program& program) {
  std::optional<SymbolMap> symbol_map;
  try {
    attempt([&] { symbol_map = SymbolMapper(modules, linker, image, program).run(); });
  } catch (const std::bad_alloc&) {
    // The cart itself has fitted, and can run without a map.
  }
  return symbol_map;
}

}  // namespace mote::lang
