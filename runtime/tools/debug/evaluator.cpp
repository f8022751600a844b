#include "tools/debug/evaluator.hpp"

#include <algorithm>
#include <cctype>

#include "core/engine.hpp"
#include "formats/refusal.hpp"

namespace mote {
namespace {

// Leaving out the other locals lets one query serve at most of a function's statements.
bool may_name(const std::string& text, const lang::Variable& variable) {
  const auto in_word = [&](size_t position) {
    return position < text.size() &&
           (std::isalnum(static_cast<unsigned char>(text[position])) != 0 || text[position] == '_');
  };
  size_t start = text.find(variable.name);
  while (start != std::string::npos && (in_word(start - 1) || in_word(start + variable.name.size()))) {
    start = text.find(variable.name, start + 1);
  }
  return start != std::string::npos;
}

// Hands out the RAM between the cart's stack and the queries' own data.
class Room {
 public:
  Room(Bytes& ram, uint32_t start, uint32_t end) : ram_(ram), next_(start), end_(end) {}

  [[nodiscard]] uint32_t next() const { return next_; }

  uint32_t put(const void* bytes, size_t size) {
    if (next_ + size > end_) {
      refuse_file({}, "there is no RAM left to work this out in");
    }
    std::copy_n(static_cast<const uint8_t*>(bytes), size, ram_.begin() + next_);
    return std::exchange(next_, next_ + static_cast<uint32_t>((size + 3) / 4 * 4));
  }

 private:
  Bytes& ram_;
  uint32_t next_;
  uint32_t end_;
};

}  // namespace

std::string refusal_text(const Refusal& refusal) {
  const Diagnostic& first = refusal.diagnostics.front();
  return first.hint.empty() ? first.message : first.message + "; " + first.hint;
}

Answer Evaluator::evaluate(const std::string& text, const StackFrame& frame, const PausedMachine& paused) {
  return answer({text, frame.origin.file}, frame, paused);
}

bool Evaluator::holds(const std::string& condition, const StackFrame& frame, const PausedMachine& paused) {
  return *answer({condition, frame.origin.file, {}, true}, frame, paused).value.bytes() != 0;
}

void Evaluator::check(const std::string& condition, uint32_t file, const lang::Variable* innermost) {
  lang::Question question{condition, file, {}, true};
  for (const lang::Variable* variable = innermost; variable != nullptr; variable = variable->outer) {
    if (may_name(condition, *variable)) {
      question.inputs.emplace(question.inputs.begin(), variable->name, variable->type);
    }
  }
  compiled(question);
}

std::string Evaluator::fill_gaps(const std::string& message, const StackFrame& frame, const PausedMachine& paused) {
  std::string line;
  std::string gap;
  int depth = 0;
  for (const char letter : message) {
    depth += letter == '{' ? 1 : 0;
    (depth > 0 ? gap : line) += letter;
    if (letter == '}' && depth > 0 && --depth == 0) {
      try {
        const Answer shown = evaluate(gap.substr(1, gap.size() - 2), frame, paused);
        line += shown.value.type().is_text() ? std::string(shown.value.text()) : shown.value.describe(info_.program());
      } catch (const Refusal& refusal) {
        line += "<" + refusal_text(refusal) + ">";
      }
      gap.clear();
    }
  }
  return line + gap;
}

const lang::Query& Evaluator::compiled(const lang::Question& question) {
  const auto [entry, added] = queries_.try_emplace(question);
  if (added) {
    try {
      entry->second = info_.compile_query(question);
      query_cart_.reset();
    } catch (const Refusal& refusal) {
      entry->second = refusal;
    }
  }
  if (const Refusal* refusal = std::get_if<Refusal>(&entry->second)) {
    throw Refusal{*refusal};
  }
  return std::get<lang::Query>(entry->second);
}

const VerifiedCart& Evaluator::query_cart() {
  if (!query_cart_) {
    Cart cart = cart_;
    cart.program = info_.query_program();
    auto verdict = VerifiedCart::verify(std::move(cart));
    if (const Flaw* flaw = std::get_if<Flaw>(&verdict)) {
      refuse_file({}, "this cannot run: " + flaw->message);
    }
    query_cart_ = std::get<VerifiedCart>(std::move(verdict));
  }
  return *query_cart_;
}

Answer Evaluator::answer(lang::Question question, const StackFrame& frame, const PausedMachine& paused) {
  std::vector<const LocalValue*> inputs;
  for (const LocalValue& local : frame.locals) {
    if (may_name(question.text, *local.variable)) {
      question.inputs.emplace_back(local.variable->name, local.variable->type);
      inputs.push_back(&local);
    }
  }
  const lang::Query& query = compiled(question);
  const VerifiedCart& cart = query_cart();

  // A condition may be asked thousands of times in a frame, so the copy keeps its memory when nobody else has it.
  if (scratch_.use_count() != 1) {
    scratch_ = std::make_shared<Machine>();
  }
  Machine& machine = *scratch_ = paused.machine;
  machine.status = Machine::Status::running;
  Bytes& ram = machine.ram;
  ram.assign(paused.memory.begin(), paused.memory.end());
  ram.resize(cart->program.ram_size);
  std::copy(info_.query_data().begin(), info_.query_data().end(), ram.begin() + info_.query_address());

  Room room(ram, paused.stack_top, std::min(info_.ghost_address(), info_.query_address()));
  std::vector<uint32_t> row;
  for (const LocalValue* local : inputs) {
    const Value value = local->value(paused.memory);
    const uint32_t address = local->address.value_or(UINT32_MAX);
    if (value.bytes() == nullptr) {
      refuse_file({}, "`" + std::string(local->variable->name) + "` refers to nothing in RAM");
    }
    const bool is_in_place =
        address < paused.stack_top || uint64_t{address} + value.type().size <= info_.query_address();
    row.push_back(is_in_place ? address : room.put(value.bytes(), value.type().size));
  }
  poke(&ram[info_.query_address()], room.put(row.data(), row.size() * sizeof(uint32_t)));

  Output output{.cycles = paused.cycles < cycle_limit - cycle_budget ? paused.cycles : 0};
  Context context{cart, machine, output, room.next()};
  const int32_t result = cart.engine().execute(context, query.function);
  if (context.stopped()) {
    refuse_file({}, machine.status == Machine::Status::quit ? "this quits the cart" : machine.fault.message);
  }
  // The result may point into the query's frame, so it goes in the one word that is sure to be done with.
  poke(&ram[info_.query_address()], result);
  const uint32_t address = query.gives_address ? result : info_.query_address();
  const bool is_ghost = address >= info_.ghost_address() && address < info_.query_address();
  return {Value::at(*query.type, address, ram), scratch_,
          query.is_variable && (address < paused.stack_top || is_ghost)};
}

}  // namespace mote
