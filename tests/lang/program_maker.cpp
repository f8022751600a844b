// The declarations of a random program.
#include "lang/program_maker.hpp"

#include <fmt/format.h>

namespace mote::testing::model {

void ProgramMaker::make_types() {
  using Kind = Type::Kind;
  int_ = add_type({Kind::integer, "int"});
  fix_ = add_type({Kind::fix, "fix"});
  bool_ = add_type({Kind::boolean, "bool"});
  storable_ = {int_, int_, fix_, bool_, add_type({Kind::u8, "u8"}), add_type({Kind::i16, "i16"})};
  for (int round = 0; round < 6; ++round) {
    const Type* item = any_type();
    // A long array is too large for one `copy` instruction.
    const int length = item->is(Kind::integer) && one_in(4) ? 70 : 1 + below(item->size > 12 ? 2 : 4);
    Type type{Kind::array, fmt::format("[{}; {}]", item->name, length), {item}, length, length * item->size};
    if (round % 3 == 1) {
      type = {Kind::record, fmt::format("S{}", round), {}, 0, 0};
      source_ += fmt::format("struct {} {{", type.name);
      for (int field = 0, count = 1 + below(4); field < count; ++field) {
        type.size += type.parts.emplace_back(any_type())->size;
        source_ += fmt::format(" f{}: {},", field, type.parts.back()->name);
      }
      source_ += " }\n";
    } else if (round % 3 == 2) {
      type = {Kind::list, "list" + type.name, {item}, length, type.size + 1};
    }
    storable_.push_back(add_type(type));
  }
}

const Type* ProgramMaker::any_passed_type() {
  const Type* type = any_type();
  return type->is_whole() ? int_ : type;
}

ProgramMaker::Variable ProgramMaker::declare(const Type* type, bool writable) {
  const int number = variable_count_++;
  return visible_.emplace_back(Variable{fmt::format("v{}", number), number, type, writable});
}

void ProgramMaker::add_parameter(Routine& routine, std::string& signature) {
  const bool by_reference = one_in(3);
  const Type* type = by_reference ? any_type() : any_passed_type();
  if (type->has_items() && one_in(2)) {
    type = add_type({Type::Kind::slice, "[" + type->parts[0]->name + "]", type->parts});
  }
  const Variable parameter = declare(type, by_reference || !type->is_aggregate());
  routine.parameters.push_back(parameter);
  routine.by_value.push_back(!by_reference && !type->is(Type::Kind::slice));
  signature += fmt::format("{}: {}{}, ", parameter.name, by_reference ? "ref " : "", type->name);
}

void ProgramMaker::make_routine(bool is_task) {
  current_ = {fmt::format("r{}", routines_.size()), is_task};
  std::string signature;
  for (int count = below(4); count > 0; --count) {
    add_parameter(current_, signature);
  }
  std::string result;
  if (!is_task && !one_in(6)) {
    current_.gives_place = one_in(5);
    current_.result = current_.gives_place ? any_type() : any_passed_type();
    result = fmt::format("-> {}{} ", current_.gives_place ? "ref " : "", current_.result->name);
  }
  // So many locals that the later ones find no register.
  std::vector<Step> steps(one_in(12) ? 170 : 0);
  for (Step& filler : steps) {
    const Variable local = declare(int_);
    filler = {fmt::format("var {} = {}\n", local.name, local.number), [local](World& world) {
                world.spots[local.number] = world.keep({local.number});
                return go_on;
              }};
  }
  // Half are short enough to be inlined.
  steps.push_back(one_in(2) ? block(1, below(2)) : block(2, 1 + below(5)));
  steps.push_back(give_result());
  source_ += fmt::format("{} {}({}) {}{{\n", is_task ? "task" : "fn", current_.name, signature, result);
  for (const Step& inner : steps) {
    source_ += inner.text + "\n";
  }
  source_ += "}\n";
  current_.body.run = [steps](World& world) {
    return std::all_of(steps.begin(), steps.end(), [&](const Step& inner) { return inner.run(world) == go_on; });
  };
  routines_.push_back(current_);
  visible_.resize(global_count_);
}

std::optional<RandomProgram> ProgramMaker::make() {
  make_types();
  std::vector<Value> first_values;
  for (size_t position = 0; position < storable_.size() + 3; ++position) {
    const bool is_variable = position < storable_.size();
    const Variable global = declare(is_variable ? storable_[position] : any_type(), is_variable);
    source_ += fmt::format("{} {}: {} = {}\n", is_variable ? "var" : "const", global.name, global.type->name,
                           first_values.emplace_back(literal(global.type, -1)).text);
  }
  global_count_ = visible_.size();
  for (int count = 0; count < 8; ++count) {
    make_routine(count >= 6);
  }

  current_ = {"main", one_in(2)};
  const Step body = block(3, 10);
  std::vector<Step> ending;
  source_ += fmt::format("{} play() {}\nfn show() {{\n", current_.is_task ? "task" : "fn", body.text);
  for (const Variable& global : visible_) {
    source_ += ending.emplace_back(print(global)).text + "\n";
  }
  source_ += fmt::format("}}\n{}\n", current_.is_task ? "task whole() {\nplay()\nshow()\n}\nfn init() { start whole() }"
                                                      : "fn init() {\nplay()\nshow()\n}");
  source_ += "fn update() { var litter = [frame() - 77; 200] }\n";

  World world{.spots = std::vector<Spot>(variable_count_)};
  for (const Variable& global : visible_) {
    world.spots[global.number] = world.keep(global.type->stored(first_values[global.number].run(world)));
  }
  try {
    body.run(world);
    for (const Step& shown : ending) {
      shown.run(world);
    }
  } catch (const Faulted&) {
    world.printed.emplace_back("fault");
  } catch (const TooLong&) {
    return std::nullopt;
  }
  return RandomProgram{source_, world.printed, world.frame + 1};
}

}  // namespace mote::testing::model
