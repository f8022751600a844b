// The expressions of a random program. Any of them may call a function that changes what its neighbours read.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <cmath>
#include <numeric>

#include "lang/program_maker.hpp"

namespace mote::testing::model {

Place ProgramMaker::whole(const Variable& variable) {
  return {{variable.name, [number = variable.number](World& world) { return world.spots[number]; }},
          variable.type,
          variable.writable};
}

Number ProgramMaker::index_below(int length, int depth) {
  return depth < 0 || one_in(3) ? exactly(below(length)) : combine(scalar(int_, depth - 1), "%", exactly(length));
}

Place ProgramMaker::step_into(const Place& outer, int depth) {
  const Type& type = *outer.type;
  if (type.is(Type::Kind::array)) {
    return item_of(outer, index_below(type.length, depth));
  }
  const int field = below(type.parts.size());
  const int offset = std::accumulate(type.parts.begin(), type.parts.begin() + field, 0,
                                     [](int sum, const Type* part) { return sum + part->size; });
  return {
      {fmt::format("{}.f{}", outer.text, field), [=](World& world) { return Spot{outer.run(world).cells + offset}; }},
      type.parts[field],
      outer.writable};
}

Place ProgramMaker::root(int depth) {
  if (depth > 0 && one_in(6)) {
    if (const Routine* giver = routine_that([](const Routine& routine) { return routine.gives_place; })) {
      const Value called = call(*giver, depth - 1);
      return {{called.text, [=](World& world) { return called.run(world), world.named_result; }}, giver->result, true};
    }
  }
  if (const Type* type = any_type(); depth > 0 && type->is(Type::Kind::record) && one_in(2)) {
    return kept(choose(boolean(depth - 1), value(type, depth - 1), value(type, depth - 1)), type);
  }
  if (const Routine* giver = depth > 0 && one_in(8) ? routine_that([](const Routine& routine) {
        return routine.result != nullptr && routine.result->is_aggregate() && !routine.gives_place;
      })
                                                    : nullptr) {
    return kept(call(*giver, depth - 1), giver->result);
  }
  const size_t recent = std::min<size_t>(visible_.size(), 6);
  return whole(one_in(2) ? any_of(visible_) : visible_[visible_.size() - 1 - below(recent)]);
}

// There is a global variable of every type, so this ends.
Place ProgramMaker::place(const Wanted& wanted, bool writable, int depth) {
  for (;; depth -= one_in(4) ? 1 : 0) {
    Place found = root(depth);
    while ((found.type->is(Type::Kind::record) || found.type->is(Type::Kind::array)) &&
           (!wanted(*found.type) || one_in(4))) {
      found = step_into(found, depth);
    }
    if (wanted(*found.type) && (found.writable || !writable)) {
      return found;
    }
  }
}

Place ProgramMaker::place_of(const Type* type, bool writable, int depth) {
  return place([&](const Type& other) { return other.name == type->name; }, writable, depth);
}

Number ProgramMaker::constant(const Type* type) {
  constexpr std::array edges{0, 1, -1, 2, 8, 255, 256, 32767, -32768, 65536, INT32_MAX, INT32_MIN};
  const int32_t number = one_in(4) ? any_of(edges) : below(41) - 20;
  if (type == bool_) {
    return {number % 2 != 0 ? "true" : "false", [=](World& /*world*/) { return number & 1; }};
  }
  if (type == fix_ && number > -100 && number < 100) {
    return {fmt::format("({:.2f})", number / 4.0), [=](World& /*world*/) { return number * 16384; }};
  }
  return type == fix_ ? wrapped("from_raw", exactly(number), unchanged) : exactly(number);
}

// At a depth below 0 it is a constant.
Value ProgramMaker::literal(const Type* type, int depth) {
  if (!type->is_aggregate()) {
    return as_value(constant(type));
  }
  const bool is_record = type->is(Type::Kind::record);
  const bool is_list = type->is(Type::Kind::list);
  const bool repeats = type->is(Type::Kind::array) && (type->length > 4 || one_in(4));
  const int count = is_record ? static_cast<int>(type->parts.size())
                    : repeats ? 1
                    : is_list ? below(std::min(type->length, 4) + 1)
                              : type->length;
  std::vector<std::tuple<int, const Type*, Value>> parts;
  std::vector<std::string> texts;
  for (int position = 0, offset = is_list ? 1 : 0; position < count; ++position) {
    const Type* part = type->parts[is_record ? position : 0];
    if (!is_record || !one_in(4)) {
      const Value given = depth < 0 ? literal(part, depth) : value(part, std::max(depth - 1, 0));
      // Fields come in any order.
      const int at = is_record ? below(parts.size() + 1) : position;
      parts.emplace(parts.begin() + at, offset, part, given);
      texts.insert(texts.begin() + at, is_record ? fmt::format("f{}: {}", position, given.text) : given.text);
    }
    offset += part->size;
  }
  const std::string inside = fmt::format("{}", fmt::join(texts, ", "));
  return {is_record ? fmt::format("({} {{ {} }})", type->name, inside)
          : repeats ? fmt::format("[{}; {}]", inside, type->length)
                    : "[" + inside + "]",
          [=](World& world) {
            Cells cells(type->size);
            cells[0] = is_list ? count : 0;
            for (const auto& [offset, part, given] : parts) {
              const Cells item = given.run(world);
              for (int copy = 0; copy < (repeats ? type->length : 1); ++copy) {
                Spot{&cells[offset + copy * part->size]}.write(*part, item);
              }
            }
            return cells;
          }};
}

// The place is worked out three times, so now and then the list is another, and the index faults.
Value ProgramMaker::last_item(const Type* type, int depth) {
  const Place items = place([](const Type& other) { return other.kind >= Type::Kind::list; }, false, depth - 1);
  if (items.type->parts[0]->name != type->name && !(type == int_ && items.type->parts[0]->is_whole())) {
    return value(type, depth - 1);
  }
  Value last = read(item_of(items, combine(length_of(items), "-", exactly(1))));
  if (items.writable && items.type->is(Type::Kind::list) && one_in(2)) {
    last = {items.text + ".pop()", [=](World& world) {
              const Spot list = items.run(world);
              if (list.cells[0] == 0) {
                throw Faulted{};
              }
              return list.item(*items.type, --list.cells[0]).read(*items.type->parts[0]);
            }};
  }
  return choose(combine(length_of(items), ">", exactly(0)), last, value(type, depth - 1));
}

Value ProgramMaker::value(const Type* type, int depth) {
  type = type->is_whole() ? int_ : type;
  const auto fits = [&](const Type& other) { return other.name == type->name || (type == int_ && other.is_whole()); };
  switch (below(depth > 0 ? 9 : 3)) {
    case 0: return literal(type, depth > 0 ? depth : -1);
    case 1:
    case 2: return read(place(fits, false, depth));
    case 3: return choose(boolean(depth - 1), value(type, depth - 1), value(type, depth - 1));
    case 4: return last_item(type, depth);
    case 5:
    case 6:
      if (const Routine* giver = routine_that([&](const Routine& routine) { return routine.result == type; })) {
        return call(*giver, depth - 1);
      }
      [[fallthrough]];
    default:
      return type->is_aggregate() ? literal(type, depth)
                                  : as_value(type == int_   ? integer(depth)
                                             : type == fix_ ? fix(depth)
                                                            : boolean(depth));
  }
}

Number ProgramMaker::scalar(const Type* type, int depth) {
  const Value inner = value(type, depth);
  return {inner.text, [=](World& world) { return inner.run(world)[0]; }};
}

Number ProgramMaker::integer(int depth) {
  constexpr std::array symbols{"+", "-", "*", "&", "|", "^", "<<", ">>", "min", "max"};
  const auto next = [&](const Type* type) { return scalar(type, depth - 1); };
  switch (below(18)) {
    case 0: return wrapped("-", next(int_), [](int64_t x) { return -x; });
    case 1: return wrapped("~", next(int_), [](int64_t x) { return -x - 1; });
    case 2: return wrapped("abs", next(int_), [](int64_t x) { return x < 0 ? -x : x; });
    case 3: return wrapped("sign", next(fix_), [](int64_t x) { return std::clamp<int64_t>(x, -1, 1); });
    case 4: return wrapped("int", next(fix_), [](int64_t x) { return floored(x, whole_fix); });
    case 5: return wrapped("ceil", next(fix_), [](int64_t x) { return -floored(-x, whole_fix); });
    case 6: return wrapped("round", next(fix_), [](int64_t x) { return floored(x + whole_fix / 2, whole_fix); });
    case 7: return wrapped("int", next(bool_), unchanged);
    case 8: return length_of(place([](const Type& type) { return type.has_items(); }, false, depth - 1));
    case 9: return combine(next(int_), one_in(2) ? "/" : "%", combine(next(int_), "|", exactly(1)));
    case 10: return combine(next(int_), one_in(2) ? "/" : "%", exactly(1 << below(32)));
    default: return combine(next(int_), any_of(symbols), next(int_));
  }
}

Number ProgramMaker::fix(int depth) {
  constexpr std::array symbols{"+", "-", "*", "min", "max"};
  const Number left = scalar(fix_, depth - 1);
  const Number odd = combine(scalar(int_, depth - 1), "|", exactly(1));
  const Number widened = wrapped("", combine(odd, "%", exactly(100)), [](int64_t x) { return x * whole_fix; });
  switch (below(6)) {
    case 0: return combine(left, one_in(2) ? "*" : "/", odd);
    case 1: return combine(left, one_in(2) ? "/" : "%", wrapped("from_raw", odd, unchanged), true);
    case 2: return combine(widened, any_of(symbols), left, true);
    default: return combine(left, any_of(symbols), scalar(fix_, depth - 1), true);
  }
}

Number ProgramMaker::boolean(int depth) {
  constexpr std::array relations{"<", "<=", ">", ">=", "==", "!="};
  constexpr std::array connectives{"&&", "||", "==", "!="};
  const Type* compared = one_in(3) ? fix_ : int_;
  switch (below(5)) {
    case 0: return wrapped("!", scalar(bool_, depth - 1), [](int64_t x) { return 1 - x; });
    case 1:
    case 2: return combine(scalar(bool_, depth - 1), any_of(connectives), scalar(bool_, depth - 1));
    default: return combine(scalar(compared, depth - 1), any_of(relations), scalar(compared, depth - 1));
  }
}

const ProgramMaker::Routine* ProgramMaker::routine_that(const std::function<bool(const Routine&)>& fits) {
  for (size_t tries = 0; tries < 2 * routines_.size(); ++tries) {
    if (const Routine& routine = any_of(routines_); fits(routine)) {
      return &routine;
    }
  }
  return nullptr;
}

Piece<Spot> ProgramMaker::argument(const Variable& parameter, bool by_value, int depth) {
  if (by_value) {
    return kept(value(parameter.type, depth), parameter.type);
  }
  if (!parameter.type->is(Type::Kind::slice)) {
    return place_of(parameter.type, true, depth);
  }
  const Place items =
      place([&](const Type& type) { return type.has_items() && type.parts[0]->name == parameter.type->parts[0]->name; },
            parameter.writable, depth);
  const bool is_part = items.type->is(Type::Kind::array) && one_in(2);
  const Number start = is_part ? index_below(items.type->length + 1, depth) : exactly(0);
  return {is_part ? fmt::format("{}[{}..{}]", items.text, start.text, items.type->length) : items.text,
          [=](World& world) {
            const Spot spot = items.run(world);
            const int first = start.run(world);
            return Spot{spot.item(*items.type, first).cells, spot.length(*items.type) - first};
          }};
}

Value ProgramMaker::call(const Routine& routine, int depth) {
  const size_t count = routine.parameters.size();
  const bool backwards = one_in(4);
  std::vector<std::pair<int, Piece<Spot>>> arguments;
  std::string text;
  for (size_t written = 0; written < count; ++written) {
    const size_t position = backwards ? count - 1 - written : written;
    const Variable& parameter = routine.parameters[position];
    arguments.emplace_back(parameter.number, argument(parameter, routine.by_value[position], depth));
    text += (backwards ? parameter.name + ": " : "") + arguments.back().second.text + ", ";
  }
  // An array of it makes this a call through a function value.
  const bool is_indirect = !backwards && !routine.is_task && one_in(6);
  return {fmt::format("{}({})", is_indirect ? "[" + routine.name + "][frame() * 0]" : routine.name, text),
          [arguments, &routine](World& world) {
            std::vector<Spot> spots(arguments.size());
            std::transform(arguments.begin(), arguments.end(), spots.begin(),
                           [&](const auto& given) { return given.second.run(world); });
            for (size_t position = 0; position < spots.size(); ++position) {
              world.spots[arguments[position].first] = spots[position];
            }
            routine.body.run(world);
            return routine.gives_place ? world.named_result.read(*routine.result) : world.result;
          }};
}

}  // namespace mote::testing::model
