#include "lang/check/defaults.hpp"

#include <algorithm>

#include "lang/check/conversions.hpp"
#include "lang/check/declarations.hpp"

namespace mote::lang {

const Node* Defaults::first_value(const Type* type, Span span) {
  if (!type->has_defaults || type->is(Type::Kind::list) || type->is_container()) {
    return build_.zero(type, span);
  }
  const Node*& whole = wholes_[type];
  if (whole == nullptr) {
    whole = build_.data(type, first_bytes_of(*type), span);
  }
  return build_.copy(whole, span);
}

Bytes Defaults::first_bytes_of(const Type& type) {
  Bytes bytes(type.size);
  if (type.has_defaults && type.item != nullptr) {
    const Bytes item = first_bytes_of(*type.item);
    auto place = bytes.begin() + (type.is(Type::Kind::list) ? count_size : 0);
    for (uint32_t index = 0; index < type.length; ++index) {
      place = std::copy(item.begin(), item.end(), place);
    }
  } else if (type.has_defaults) {
    for (const Field& field : type.fields) {
      const Node* written = written_default(type, field);
      const Bytes part = written != nullptr ? Builder::bytes_of(*written, field.type) : first_bytes_of(*field.type);
      std::copy(part.begin(), part.end(), bytes.begin() + field.offset);
    }
  }
  return bytes;
}

const Node* Defaults::default_of(const Type& record, const Field& field, Span span) {
  if (const Node* written = written_default(record, field)) {
    return build_.copy(written, span);
  }
  const Node* first = field.type->has_defaults ? first_value(field.type, span) : nullptr;
  return first != nullptr && first->is_known() ? first : nullptr;
}

const Node* Defaults::written_default(const Type& record, const Field& field) {
  const Symbol& symbol = *record.symbol;
  const Binder& binder = symbol.declaration->members[&field - record.fields.data()];
  if (binder.value == nullptr) {
    return nullptr;
  }
  const auto [entry, added] = fields_.try_emplace({&record, field.offset});
  const Node*& known = entry->second;
  if (added) {
    const Override<Scope> inside(scope_, {.module = symbol.module, .owner = &symbol});
    known = conversions_.coerce(declarations_.known_value(binder, "a field's default"), field.type, binder.value->span);
  } else if (known == nullptr) {
    // Where the default has an error of its own, that one stands in the same place and hides this.
    fail(binder.value->span, "the default of `{}` is defined in terms of itself", field.name);
  }
  return known;
}

void Defaults::check_defaults(const Type& type) {
  for (const Field& field : type.fields) {
    if (type.is_struct()) {
      written_default(type, field);
    } else if (type.is(Type::Form::variant)) {
      check_defaults(*field.type);
    }
  }
}

}  // namespace mote::lang
