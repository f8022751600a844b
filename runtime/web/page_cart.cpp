#include "web/page_cart.hpp"

#include "formats/compression.hpp"

namespace mote {
namespace {

// The values of one field, in all the records that have it, as numbers of seven bits to a byte.
struct Column {
  bool has_steps = false;  // whether each is given by its difference from the one before
  Bytes bytes;

  static void transfer(auto& archive, auto& self) { archive(self.has_steps, self.bytes); }
};

Column encode_column(const std::vector<int64_t>& values, bool has_steps) {
  Column column{has_steps};
  uint64_t before = 0;
  for (const uint64_t value : values) {
    const auto number = static_cast<int64_t>(value - before);
    before = has_steps ? value : 0;
    uint64_t rest = static_cast<uint64_t>(number) << 1 ^ static_cast<uint64_t>(number >> 63);
    for (; rest >= 0x80; rest >>= 7) {
      column.bytes.push_back(static_cast<uint8_t>(rest | 0x80));
    }
    column.bytes.push_back(static_cast<uint8_t>(rest));
  }
  return column;
}

class ColumnReader {
 public:
  explicit ColumnReader(Column column = {}) : column_(std::move(column)) {}

  // Zero past the end.
  uint64_t next() {
    uint64_t folded = 0;
    for (unsigned shift = 0; place_ < column_.bytes.size(); shift += 7) {
      const uint64_t byte = column_.bytes[place_++];
      folded |= (byte & 0x7F) << shift % 64;
      if (byte < 0x80) {
        break;
      }
    }
    return last_ = (column_.has_steps ? last_ : 0) + (folded >> 1 ^ -(folded & 1));
  }

 private:
  Column column_;
  size_t place_ = 0;
  uint64_t last_ = 0;
};

// An archive that hands each number to `exchange` with the number of its column, and puts the result in its place.
// Columns are numbered as they are met.
template <class Exchange>
class ColumnWalker {
 public:
  explicit ColumnWalker(Exchange exchange) : exchange_(exchange) {}

  void operator()(auto&&... values) {
    const size_t record = column_;
    size_t field = 0;
    ((column_ = column_of(record, field++), visit(values)), ...);
  }

 private:
  size_t column_of(size_t parent, size_t field) {
    if (field >= children_[parent].size()) {
      children_[parent].push_back(children_.size());
      children_.emplace_back();
    }
    return children_[parent][field];
  }

  template <class T>
  void visit(Added<T>& member) {
    visit(member.value);
  }

  template <class T>
  void visit(T& value) {
    if constexpr (Sequence<T>) {
      if constexpr (Growable<T>) {
        value.resize(exchange_(column_, value.size()));
      }
      const size_t items = column_of(column_, 0);
      for (auto& item : value) {
        column_ = items;
        visit(item);
      }
    } else if constexpr (std::is_class_v<T>) {
      T::transfer(*this, value);
    } else {
      value = static_cast<T>(exchange_(column_, static_cast<int64_t>(value)));
    }
  }

  Exchange exchange_;
  std::vector<std::vector<size_t>> children_{1};
  size_t column_ = 0;
};

void walk_columns(PageCart& page, auto exchange) {
  ColumnWalker walker(exchange);
  walker(page.cart, page.save_name.name, page.save_name.former, page.console_font);
}

}  // namespace

Bytes to_page_bytes(PageCart page) {
  for (Origin& origin : page.cart.program.origins) {
    origin.column = 0;
  }
  for (InlinedCall& call : page.cart.program.inlined_calls) {
    call.site.column = 0;
  }
  std::vector<std::vector<int64_t>> values;
  walk_columns(page, [&](size_t column, int64_t value) {
    values.resize(std::max(values.size(), column + 1));
    return values[column].emplace_back(value);
  });
  std::vector<Column> columns;
  for (const std::vector<int64_t>& column : values) {
    const std::array forms{encode_column(column, false), encode_column(column, true)};
    columns.push_back(forms[compress_bytes(forms[1].bytes).size() < compress_bytes(forms[0].bytes).size() ? 1 : 0]);
  }
  return to_bytes(columns);
}

std::optional<PageCart> from_page_bytes(ByteView bytes) {
  const std::optional<std::vector<Column>> columns = from_bytes<std::vector<Column>>(bytes);
  if (!columns) {
    return std::nullopt;
  }
  std::vector<ColumnReader> readers(columns->begin(), columns->end());
  PageCart page;
  walk_columns(page,
               [&](size_t column, int64_t /*blank*/) { return column < readers.size() ? readers[column].next() : 0; });
  return page;
}

}  // namespace mote
