// The statements of a random program.
#include <fmt/format.h>

#include <array>

#include "lang/program_maker.hpp"

namespace mote::testing::model {
namespace {

constexpr int expression_depth = 3;

Step plain(std::string text, const std::function<void(World&)>& act) {
  return {std::move(text), [act](World& world) { return act(world), go_on; }};
}

// Source that prints each number in a value, one to a line.
std::string printing(const std::string& name, const Type& type, int depth) {
  std::string text;
  if (type.has_items()) {
    const std::string item = fmt::format("item{}", depth);
    return fmt::format("for {} in {} {{\n{}}}\n", item, name, printing(item, *type.parts[0], depth + 1));
  }
  for (size_t field = 0; field < type.parts.size(); ++field) {
    text += printing(fmt::format("{}.f{}", name, field), *type.parts[field], depth);
  }
  return text.empty()
             ? fmt::format("print(\"{{frame()}} {{{}({})}}\")\n", type.is(Type::Kind::fix) ? "raw" : "int", name)
             : text;
}

void print_spot(World& world, Spot spot, const Type& type) {
  if (type.has_items()) {
    for (int index = 0; index < spot.length(type); ++index) {
      print_spot(world, spot.item(type, index), *type.parts[0]);
    }
  } else if (type.is_aggregate()) {
    for (const Type* field : type.parts) {
      print_spot(world, spot, *field);
      spot.cells += field->size;
    }
  } else {
    --world.fuel;
    world.printed.push_back(fmt::format("{} {}", world.frame, *spot.cells));
  }
}

}  // namespace

Step ProgramMaker::print(const Variable& variable) {
  return plain("{\n" + printing(variable.name, *variable.type, 0) + "}",
               [=](World& world) { print_spot(world, world.spots[variable.number], *variable.type); });
}

Step ProgramMaker::block(int depth, int count) {
  const size_t outer = visible_.size();
  std::vector<Step> steps;
  std::string text = "{\n";
  for (; count > 0; --count) {
    text += steps.emplace_back(step(depth)).text + "\n";
  }
  visible_.resize(outer);
  return {text + "}", [steps](World& world) {
            if (--world.fuel < 0) {
              throw TooLong{};
            }
            int flow = go_on;
            for (auto inner = steps.begin(); inner != steps.end() && flow == go_on; ++inner) {
              flow = inner->run(world);
            }
            return flow;
          }};
}

Step ProgramMaker::step(int depth) {
  switch (below(depth > 0 ? 18 : 13)) {
    case 0:
    case 1: return declaration();
    case 2:
    case 3:
    case 4: return assignment();
    case 5: return list_change();
    case 6: return exit();
    case 7: return current_.is_task ? wait() : declaration();
    case 8:
    case 9:
      if (const Routine* routine =
              routine_that([&](const Routine& other) { return current_.is_task || !other.is_task; })) {
        const Value called = call(*routine, expression_depth - 1);
        return plain(called.text, called.run);
      }
      [[fallthrough]];
    case 10: {
      const Number shown = scalar(int_, expression_depth);
      return plain(fmt::format("print(\"{{{}}}\")", shown.text),
                   [=](World& world) { world.printed.push_back(std::to_string(shown.run(world))); });
    }
    case 11:
    case 12: return print(visible_[visible_.size() - 1 - below(6)]);
    case 13: return branch(depth - 1);
    case 14: return match(depth - 1);
    case 15: return counted_loop(depth - 1);
    default: return item_loop(depth - 1);
  }
}

Step ProgramMaker::declaration() {
  const Type* type = any_type();
  if (one_in(4)) {
    const Place named = place_of(type, true, expression_depth - 1);
    const Variable local = declare(type);
    return plain(fmt::format("ref {} = {}", local.name, named.text),
                 [=](World& world) { world.spots[local.number] = named.run(world); });
  }
  const bool is_zero = one_in(6);
  const Value first = value(type, expression_depth);
  const Variable local = declare(type);
  return plain(fmt::format("var {}: {}{}", local.name, type->name, is_zero ? "" : " = " + first.text),
               [=](World& world) {
                 world.spots[local.number] = world.keep(is_zero ? Cells(type->size) : type->stored(first.run(world)));
               });
}

Step ProgramMaker::assignment() {
  constexpr std::array symbols{"+", "-", "*", "&", "|", "^", "<<", ">>"};
  const Type* type = any_type();
  const Place target = place_of(type, true, expression_depth - 1);
  const Value source = value(type, expression_depth);
  const std::string_view symbol = one_in(2)          ? ""
                                  : type->is_whole() ? any_of(symbols)
                                  : type == fix_     ? symbols[below(3)]
                                                     : "";
  return plain(fmt::format("{} {}= {}", target.text, symbol, source.text), [=](World& world) {
    const Spot spot = target.run(world);
    const int32_t before = *spot.cells;
    const Cells given = source.run(world);
    spot.write(*type, symbol.empty() ? given : Cells{calculate(symbol, before, given[0], type->is(Type::Kind::fix))});
  });
}

Step ProgramMaker::list_change() {
  const Place list = place([](const Type& type) { return type.is(Type::Kind::list); }, true, expression_depth - 1);
  const Type& type = *list.type;
  const Value item = value(type.parts[0], expression_depth - 1);
  if (one_in(4)) {
    return plain(fmt::format("{{\nref all = {}\nif all.len > 0 {{ all.remove(all.len / 2) }}\n}}", list.text),
                 [=, &type](World& world) {
                   if (const Spot spot = list.run(world); spot.cells[0] > 0) {
                     spot.remove(type, spot.cells[0] / 2);
                   }
                 });
  }
  const bool at_start = one_in(2);
  const std::string insertion =
      fmt::format("{{\nref all = {}\nvar first: {} = {}\nif !all.full {{ all.insert(0, first) }}\n}}", list.text,
                  type.parts[0]->name, item.text);
  return plain(at_start ? insertion : fmt::format("{}.try_push({})", list.text, item.text), [=, &type](World& world) {
    const Spot spot = list.run(world);
    const Cells added = item.run(world);
    if (const int count = spot.cells[0]; count < type.length) {
      const int position = at_start ? 0 : count;
      std::copy_backward(spot.item(type, position).cells, spot.item(type, count).cells,
                         spot.item(type, count + 1).cells);
      spot.item(type, position).write(*type.parts[0], added);
      ++spot.cells[0];
    }
  });
}

Step ProgramMaker::branch(int depth) {
  const Number test = scalar(bool_, expression_depth);
  const Step yes = block(depth, below(4));
  const Step no = one_in(4) ? branch(depth) : block(depth, below(3));
  return {fmt::format("if {} {} else {}", test.text, yes.text, no.text),
          [=](World& world) { return test.run(world) != 0 ? yes.run(world) : no.run(world); }};
}

Step ProgramMaker::match(int depth) {
  const Number subject = index_below(7, expression_depth);
  const std::array arms{block(depth, 1), block(depth, 2), block(depth, 1)};
  const bool has_else = one_in(2);
  return {fmt::format("match {} {{\n0, 6 => {}\n1..4 => {}\n{} => {}\n}}", subject.text, arms[0].text, arms[1].text,
                      has_else ? "else" : "4", arms[2].text),
          [=](World& world) {
            const int32_t taken = subject.run(world);
            return taken == 5 && !has_else ? go_on : arms[taken % 6 == 0 ? 0 : taken < 4 ? 1 : 2].run(world);
          }};
}

// A range, or the same rounds as a `while`.
Step ProgramMaker::counted_loop(int depth) {
  const int stride = any_of(std::array{1, 1, 1, 2, -1});
  const Number first = index_below(stride > 0 ? 2 : 5, expression_depth);
  const Number limit = index_below(stride > 0 ? 5 : 2, expression_depth);
  const bool is_while = stride == 1 && one_in(3);
  const Variable counter = declare(int_, false);
  ++loop_depth_;
  const Step body = block(depth, 1 + below(3));
  --loop_depth_;
  visible_.pop_back();
  return {is_while
              ? fmt::format("{{\nvar next = {1}\nwhile next < {2} {{\nvar {0} = next\nnext++\n{3}\n}}\n}}",
                            counter.name, first.text, limit.text, body.text)
              : fmt::format("for {} in {}..{} step {} {}", counter.name, first.text, limit.text, stride, body.text),
          [=](World& world) {
            int32_t count = first.run(world);
            for (int32_t end = limit.run(world); stride > 0 ? count < end : count > end; count += stride) {
              world.spots[counter.number] = world.keep({count});
              if (const int flow = body.run(world); flow != go_on && flow != repeat) {
                return flow == leave ? go_on : flow;
              }
              end = is_while ? limit.run(world) : end;
            }
            return +go_on;
          }};
}

Step ProgramMaker::item_loop(int depth) {
  const Place items = place([](const Type& type) { return type.has_items(); }, false, expression_depth - 1);
  const Type& type = *items.type;
  const Variable counter = declare(int_, false);
  const Variable item = declare(type.parts[0], items.writable);
  visible_.back().removable = items.writable && type.is(Type::Kind::list);
  ++loop_depth_;
  const Step body = block(depth, 1 + below(3));
  --loop_depth_;
  visible_.resize(visible_.size() - 2);
  return {fmt::format("for {}, {} in {} {}", counter.name, item.name, items.text, body.text), [=, &type](World& world) {
            const Spot spot = items.run(world);
            for (int index = 0; index < spot.length(type); ++index) {
              world.spots[counter.number] = world.keep({index});
              world.spots[item.number] = spot.item(type, index);
              if (const int flow = body.run(world); flow == item.number) {
                if (index >= spot.cells[0]) {
                  throw Faulted{};
                }
                spot.remove(type, index--);
              } else if (flow != go_on && flow != repeat) {
                return flow == leave ? go_on : flow;
              }
            }
            return +go_on;
          }};
}

Step ProgramMaker::exit() {
  const auto item =
      std::find_if(visible_.begin(), visible_.end(), [](const Variable& variable) { return variable.removable; });
  const int flow = item != visible_.end()          ? item->number
                   : loop_depth_ == 0 || one_in(4) ? give
                   : one_in(2)                     ? leave
                                                   : repeat;
  const Step taken = flow == give ? give_result()
                                  : Step{flow == leave    ? "break"
                                         : flow == repeat ? "continue"
                                                          : "remove " + item->name,
                                         [=](World& /*world*/) { return flow; }};
  const Number test = index_below(3, expression_depth);
  return {fmt::format("if {} == 0 {{\n{}\n}}", test.text, taken.text),
          [=](World& world) { return test.run(world) == 0 ? taken.run(world) : go_on; }};
}

Step ProgramMaker::give_result() {
  if (current_.result == nullptr) {
    return {"return", [](World& /*world*/) { return give; }};
  }
  if (current_.gives_place) {
    // Only a global outlasts the call, though a local may pick the item.
    Place named;
    while (named.type == nullptr || named.type->name != current_.result->name || !named.writable) {
      named = whole(visible_[below(global_count_)]);
      while ((named.type->is(Type::Kind::record) || named.type->is(Type::Kind::array)) && one_in(2)) {
        named = step_into(named, expression_depth - 1);
      }
    }
    return {"return " + named.text, [=](World& world) { return world.named_result = named.run(world), give; }};
  }
  const Value result = value(current_.result, 1 + below(expression_depth));
  return {"return " + result.text, [=](World& world) { return world.result = result.run(world), give; }};
}

Step ProgramMaker::wait() {
  const Number frames = index_below(3, expression_depth);
  return plain(fmt::format("wait({})", frames.text), [=](World& world) { world.frame += frames.run(world); });
}

}  // namespace mote::testing::model
