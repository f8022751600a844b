// The types of Mote and how their values lie in RAM. Two types are the same when they are the same object.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/shape.hpp"
#include "lang/source.hpp"

namespace mote::lang {

struct Type;
struct Symbol;
struct Routine;

// How a parameter or a result is passed.
struct Passing {
  const Type* type = nullptr;
  bool by_reference = false;

  auto operator<=>(const Passing&) const = default;  // NOLINT: clang-tidy 14 faults the code that it makes itself
};

struct Field {
  std::string_view name;
  const Type* type = nullptr;  // null for a member of an enum
  uint32_t offset = 0;
  const Type* refers_to = nullptr;  // for an int of a closure that holds the address of a place
};

struct Type {
  // A `str` is the address of a count and bytes; a slice is the address of an address and a count. The kinds from
  // `record` on do not fit in a register, and are passed by address.
  enum class Kind : uint8_t {
    nothing,
    integer,
    fix,
    boolean,
    u8,
    i16,
    coord,
    enumeration,
    str,
    slice,
    function,
    record,
    array,
    list,
    buffer,
  };

  // What a record stands for. The prelude declares the fields of all but a struct, a variant and a closure.
  enum class Form : uint8_t {
    plain,
    optional,  // whether it has a value, then that value
    variant,   // an enum with payloads: which member it is, then a struct for each member that has a payload
    closure,   // what `routine` needs of the locals around it
    pool,      // a list of slots, then what can be worked out from that list
    table,     // a list of entries, then the same
    entry,     // a key, then a value
    handle,
    task,
  };

  Kind kind = Kind::nothing;
  Form form = Form::plain;
  std::string name;
  uint32_t size = 4;
  uint32_t alignment = 4;
  uint32_t length = 0;         // an array's length, a list's or buffer's capacity, or an enum's count
  const Type* item = nullptr;  // of an array, list, slice or string
  const Type* key = nullptr;   // the enum that indexes an array
  bool writable = false;       // a slice through which the items may be changed
  bool borrows = false;        // holds a str or a slice somewhere
  bool savable = true;         // holds no address or function anywhere
  bool comparable = true;      // holds no slice or closure anywhere
  bool has_defaults = false;   // some field in it starts as other than zero
  uint32_t depth = 0;          // of types within types
  uint64_t weight = 1;         // how many names and parts its Shape has
  std::vector<Field> fields;   // of a record or an enum
  std::unordered_map<std::string_view, uint32_t> positions;
  std::vector<Passing> parameters;
  Passing result;
  Symbol* symbol = nullptr;  // a struct's or enum's declaration, which gives it its fields when first needed
  // A closure's code, which takes the closure first, and the function type that it stands in for.
  Routine* routine = nullptr;
  const Type* signature = nullptr;

  [[nodiscard]] bool is(Kind other) const { return kind == other; }
  [[nodiscard]] bool is(Form other) const { return form == other; }
  [[nodiscard]] bool is_struct() const { return is(Kind::record) && is(Form::plain); }
  [[nodiscard]] bool is_container() const { return is(Form::pool) || is(Form::table); }
  [[nodiscard]] bool takes_none() const { return is(Form::optional) || is(Form::handle) || is(Form::task); }
  // The plain enum that has the members of this enum, with payloads or without; or null, also before it is laid out.
  [[nodiscard]] const Type* members() const {
    return is(Form::variant) && !fields.empty() ? fields[0].type : is(Kind::enumeration) ? this : nullptr;
  }
  [[nodiscard]] bool is_aggregate() const { return kind >= Kind::record; }
  [[nodiscard]] bool is_number() const { return is(Kind::integer) || is(Kind::fix); }
  [[nodiscard]] bool is_text() const { return is(Kind::str) || is(Kind::buffer); }
  [[nodiscard]] const Field* find(std::string_view field) const;
  [[nodiscard]] std::vector<std::string_view> field_names() const;
  // False when the name is taken.
  bool add_member(std::string_view member);
  // Places the field as C would. False when the name is taken.
  bool add_field(std::string_view field, const Type* type);
};

class Types {
 public:
  Types();

  const Type* nothing;
  const Type* integer;
  const Type* fix;
  const Type* boolean;
  const Type* u8;
  const Type* i16;
  const Type* coord;
  const Type* str;

  // An enum or record with no members yet.
  Type* declare(Type::Kind kind, std::string_view name);
  const Type* array(const Type* item, uint32_t length, const Type* key = nullptr);
  const Type* list(const Type* item, uint32_t capacity);
  const Type* buffer(uint32_t capacity);
  const Type* slice(const Type* item, bool writable);
  const Type* function(const std::vector<Passing>& parameters, Passing result);

  // What a value stored as `type` is once it has been read: u8, i16 and coord read as int.
  [[nodiscard]] const Type* read_as(const Type* type) const;

 private:
  using Key = std::tuple<Type::Kind, uint32_t, std::vector<Passing>>;

  const Type* intern(Key key, const auto& make);

  std::deque<Type> types_;
  std::map<Key, const Type*> interned_;
};

// Cuts a name that is made of other names, since it could double with each line.
std::string shortened_name(std::string name);

// A slice's shape has the number that `number_target` gives to its item type. A savable type needs none.
Shape shape_of(const Type& type, const std::function<uint32_t(const Type&)>& number_target = {});

}  // namespace mote::lang
