// Makes a random well-typed program, and works out from the model what it must print.
#pragma once

#include <optional>
#include <random>

#include "lang/pieces.hpp"

namespace mote::testing::model {

struct RandomProgram {
  std::string source;
  std::vector<std::string> printed;  // the last is "fault" if it faults
  int frames = 1;
};

class ProgramMaker {
 public:
  explicit ProgramMaker(uint32_t seed) : random_(seed) {}

  // Nothing, when the program would run for too long.
  std::optional<RandomProgram> make();

 private:
  struct Variable {
    std::string name;
    int number = 0;
    const Type* type = nullptr;
    bool writable = true;
    bool removable = false;
  };

  struct Routine {
    std::string name;
    bool is_task = false;
    std::vector<Variable> parameters;  // a writable one that is not `by_value` is a `ref`
    std::vector<bool> by_value;
    const Type* result = nullptr;
    bool gives_place = false;
    Step body;
  };

  using Wanted = std::function<bool(const Type&)>;

  int below(size_t limit) { return static_cast<int>(random_() % limit); }
  bool one_in(int count) { return below(count) == 0; }
  const auto& any_of(const auto& items) { return items[below(items.size())]; }

  // program_maker.cpp
  void make_types();
  const Type* add_type(Type type) { return &types_.emplace_back(std::move(type)); }
  const Type* any_type() { return any_of(storable_); }
  const Type* any_passed_type();
  Variable declare(const Type* type, bool writable = true);
  void make_routine(bool is_task);
  void add_parameter(Routine& routine, std::string& signature);

  // random_values.cpp. `depth` is how much deeper an expression may go.
  static Place whole(const Variable& variable);
  Place step_into(const Place& outer, int depth);
  Place root(int depth);
  Place place(const Wanted& wanted, bool writable, int depth);
  Place place_of(const Type* type, bool writable, int depth);
  Value value(const Type* type, int depth);
  Number scalar(const Type* type, int depth);
  Value literal(const Type* type, int depth);
  Number constant(const Type* type);
  Number integer(int depth);
  Number fix(int depth);
  Number boolean(int depth);
  Number index_below(int length, int depth);
  Value last_item(const Type* type, int depth);
  Piece<Spot> argument(const Variable& parameter, bool by_value, int depth);
  Value call(const Routine& routine, int depth);
  const Routine* routine_that(const std::function<bool(const Routine&)>& fits);

  // random_steps.cpp
  Step block(int depth, int count);
  Step step(int depth);
  Step declaration();
  Step assignment();
  Step list_change();
  static Step print(const Variable& variable);
  Step branch(int depth);
  Step match(int depth);
  Step counted_loop(int depth);
  Step item_loop(int depth);
  Step exit();
  Step give_result();
  Step wait();

  std::mt19937 random_;
  std::string source_;
  std::deque<Type> types_;
  const Type* int_ = nullptr;
  const Type* fix_ = nullptr;
  const Type* bool_ = nullptr;
  std::vector<const Type*> storable_;
  std::deque<Routine> routines_;
  Routine current_;
  std::vector<Variable> visible_;  // the globals, and then the locals
  size_t global_count_ = 0;
  int variable_count_ = 0;
  int loop_depth_ = 0;
};

}  // namespace mote::testing::model
