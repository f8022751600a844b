#include "lang/passes/folding.hpp"

#include <bit>

#include "lang/tree/builder.hpp"

namespace mote::lang::ir {
namespace {

// It works on a copy of the instruction, since a new constant moves them all.
class Folder {
 public:
  Folder(Body& body, Value value, const Surroundings& surroundings)
      : body_(body), value_(value), it_(body[value]), surroundings_(surroundings) {}

  Value run() {
    const Value same = fold();
    body_[value_] = it_;
    return same;
  }

 private:
  [[nodiscard]] bool is_known(Value value) const { return body_[value].is_constant(); }
  [[nodiscard]] int32_t number(Value value) const { return body_[value].number; }
  [[nodiscard]] bool adds_constant(const Instruction& sum) const {
    return sum.is(Kind::binary) && sum.operation == &operations::add && is_known(sum.b);
  }

  Value fold() {
    switch (it_.kind) {
      case Kind::phi: return fold_phi();
      case Kind::unary: return is_known(it_.a) ? body_.constant(describe(it_.op).compute(number(it_.a), 0)) : none;
      case Kind::binary: return fold_binary();
      case Kind::item: return fold_item();
      case Kind::load: fold_address(); return it_.a == zero ? read_constant() : none;
      case Kind::store: fold_address(); return none;
      case Kind::check:
        return is_known(it_.a) && is_known(it_.b) && number(it_.a) >= 0 && number(it_.a) < number(it_.b) ? zero : none;
      case Kind::call:
      case Kind::call_value: fold_call(); return none;
      default: return none;
    }
  }

  [[nodiscard]] Value fold_phi() const {
    Value only = none;
    for (const Value operand : body_.lists[it_.list]) {
      if (operand != value_ && operand != only && std::exchange(only, operand) != none) {
        return none;
      }
    }
    return only;
  }

  Value become(const Operation& operation, Value left, int32_t right) {
    it_.kind = Kind::binary;
    it_.operation = &operation;
    it_.a = left;
    it_.b = body_.constant(right);
    return fold_binary();
  }

  Value fold_binary() {
    if (it_.operation->commutes && is_known(it_.a)) {
      std::swap(it_.a, it_.b);
    }
    const Op op = it_.operation->with_register;
    if (!is_known(it_.b) || (describe(op).divides && it_.b == zero)) {
      return none;
    }
    const int32_t amount = number(it_.b);
    if (is_known(it_.a)) {
      return body_.constant(describe(op).compute(number(it_.a), amount));
    }
    // Division rounds down, so for a power of two it is exactly a shift.
    const bool is_power = amount > 0 && std::has_single_bit(static_cast<uint32_t>(amount));
    const int places = std::countr_zero(static_cast<uint32_t>(amount));
    switch (op) {
      case "add"_op: return fold_sum(amount);
      case "sub"_op: return become(operations::add, it_.a, arithmetic::subtract(0, amount));
      case "mul"_op: return fold_product(amount);
      case "div"_op: return is_power ? become(operations::shift_right, it_.a, places) : none;
      case "mod"_op: return is_power ? become(operations::bit_and, it_.a, amount - 1) : none;
      case "fmul"_op:
        return amount % fix_one == 0 ? become(operations::multiply, it_.a, amount / fix_one)
               : is_power            ? become(operations::shift_right, it_.a, 16 - places)
                                     : none;
      case "fdiv"_op: return amount % fix_one == 0 ? become(operations::divide, it_.a, amount / fix_one) : none;
      case "and"_op: return amount == 0 ? zero : amount == -1 ? it_.a : none;
      case "or"_op:
      case "xor"_op:
      case "shl"_op:
      case "shr"_op: return amount == 0 ? it_.a : none;
      default: return none;
    }
  }

  Value fold_product(int32_t amount) {
    if (const Instruction left = body_[it_.a];
        left.is(Kind::binary) && left.operation == it_.operation && is_known(left.b)) {
      return become(operations::multiply, left.a, arithmetic::multiply(number(left.b), amount));
    }
    return amount == 0 ? zero : amount == 1 ? it_.a : none;
  }

  // A sum is not taken back past a loop's counter, which would then need two registers.
  Value fold_sum(int32_t amount) {
    const Instruction left = body_[it_.a];
    if (amount == 0) {
      return it_.a;
    }
    if (left.is(Kind::object)) {
      return body_.add({.kind = Kind::object, .number = arithmetic::add(left.number, amount), .object = left.object});
    }
    return adds_constant(left) && !body_[left.a].is(Kind::phi)
               ? become(operations::add, left.a, arithmetic::add(number(left.b), amount))
               : none;
  }

  // Moves the constant part of the address into the instruction.
  void fold_address() {
    if (const Instruction& base = body_[it_.a]; adds_constant(base)) {
      it_.number = arithmetic::add(it_.number, number(base.b));
      it_.a = base.a;
    } else if (base.floats()) {
      it_.number = arithmetic::add(it_.number, base.number);
      it_.a = base.is_constant() ? zero : body_.objects[base.object].address;
    }
  }

  Value fold_item() {
    fold_address();
    if (const auto index = static_cast<uint32_t>(number(it_.b)); is_known(it_.b) && index < it_.length) {
      const int32_t offset = arithmetic::wrap(it_.number + int64_t{index} * it_.stride);
      it_ = {.a = it_.a, .block = it_.block, .site = it_.site};
      return become(operations::add, it_.a, offset);
    }
    return none;
  }

  Value read_constant() {
    const auto address = static_cast<uint32_t>(it_.number);
    const auto next = surroundings_.constants.upper_bound(address);
    if (next == surroundings_.constants.begin()) {
      return none;
    }
    const auto& [start, bytes] = *std::prev(next);
    return size_t{address - start} + it_.width > bytes.size()
               ? none
               : body_.constant(peek_number(&bytes[address - start], it_.width));
  }

  void fold_call() {
    const std::deque<Callee>& callees = surroundings_.callees;
    if (const auto index = static_cast<uint32_t>(number(it_.a)) - 1;
        it_.is(Kind::call_value) && is_known(it_.a) && index < callees.size()) {
      it_.kind = Kind::call;
      it_.routine = callees[index].routine;
      it_.a = zero;
    }
    if (it_.is(Kind::call)) {
      it_.number = call_number_for(callees[it_.routine->index].reach);
    }
  }

  Body& body_;
  Value value_;
  Instruction it_;
  const Surroundings& surroundings_;
};

}  // namespace

Value fold(Body& body, Value value, const Surroundings& surroundings) {
  return Folder(body, value, surroundings).run();
}

}  // namespace mote::lang::ir
