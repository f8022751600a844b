#include "formats/toml_file.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <cctype>
#include <charconv>

#include "core/names.hpp"
#include "formats/plain_text.hpp"
#include "formats/refusal.hpp"

namespace mote {
namespace {

constexpr int max_toml_dots = 4096;

TomlPlace place_of(const toml::source_region& region) {
  return {region.begin.line, region.begin.column, region.end.line == region.begin.line ? region.end.column : 0};
}

// What lies deeper than any of our files goes is left out; its parent is refused for its kind.
TomlValue convert_node(const toml::node& node, std::string_view key, TomlPlace key_place, int depth) {
  constexpr int max_depth = 4;
  TomlValue value{.place = place_of(node.source()), .key = std::string(key), .key_place = key_place};
  if (const auto* text = node.as_string()) {
    value.kind = TomlValue::Kind::text;
    value.text = text->get();
  } else if (const auto* integer = node.as_integer()) {
    value.kind = TomlValue::Kind::integer;
    value.integer = integer->get();
  } else if (node.is_array() && depth < max_depth) {
    value.kind = TomlValue::Kind::list;
    for (const toml::node& item : *node.as_array()) {
      value.items.push_back(convert_node(item, {}, {}, depth + 1));
    }
  } else if (node.is_table() && depth < max_depth) {
    value.kind = TomlValue::Kind::table;
    std::vector<const toml::key*> keys;
    for (const auto& entry : *node.as_table()) {
      keys.push_back(&entry.first);
    }
    std::sort(keys.begin(), keys.end(), [](auto* a, auto* b) { return a->source().begin < b->source().begin; });
    for (const toml::key* name : keys) {
      value.items.push_back(convert_node(*node.as_table()->get(*name), *name, place_of(name->source()), depth + 1));
    }
  }
  return value;
}

size_t offset_in_toml(std::string_view text, uint32_t line, uint32_t column) {
  size_t offset = start_of_text(text);
  for (; line > 1 && text.find('\n', offset) != std::string_view::npos; --line) {
    offset = text.find('\n', offset) + 1;
  }
  for (; column > 1 && offset < text.size() && text[offset] != '\n'; --column) {
    do {
      ++offset;
    } while (offset < text.size() && (text[offset] & 0xC0) == 0x80);
  }
  return offset;
}

// As in `title = Frog`, which toml++ takes for a misspelt `false`.
bool sets_bare_word(std::string_view text, uint32_t line) {
  text.remove_prefix(offset_in_toml(text, line, 1));
  text = text.substr(0, text.find('\n'));
  const size_t equals = text.find_first_of("=#\"'");
  if (equals == std::string_view::npos || text[equals] != '=') {
    return false;
  }
  const size_t value = text.find_first_not_of(" \t[", equals + 1);
  return value != std::string_view::npos && std::isalpha(static_cast<unsigned char>(text[value])) != 0;
}

}  // namespace

const TomlValue* TomlValue::find(std::string_view name) const {
  const auto found = std::find_if(items.begin(), items.end(), [&](const TomlValue& item) { return item.key == name; });
  return found == items.end() ? nullptr : &*found;
}

TomlFile::TomlFile(std::string file, std::string_view text) : file_(std::move(file)), text_(text) {
  insist_on_text(file_, text, "TOML");
  // Each dot of a key nests a table, and toml++ follows them until the stack runs out.
  if (std::count(text.begin(), text.end(), '.') > max_toml_dots) {
    refuse_file(file_, fmt::format("the file has too many dots: the limit is {}", max_toml_dots));
  }
  try {
    root_ = convert_node(toml::parse(text), {}, {}, 0);
  } catch (const toml::parse_error& error) {
    refuse(place_of(error.source()), "this is not valid TOML",
           sets_bare_word(text, error.source().begin.line) ? "text goes in double quotes"
                                                           : std::string(error.description()));
  }
}

Diagnostic TomlFile::diagnostic_at(TomlPlace place, std::string message, std::string hint) const {
  const size_t start = offset_in_toml(text_, place.line, place.column);
  const size_t end = std::max(offset_in_toml(text_, place.line, place.end_column), start + 1);
  return diagnose(file_, text_, start, end - start, std::move(message), std::move(hint));
}

void TomlFile::refuse(TomlPlace place, std::string message, std::string hint) const {
  throw Refusal{{diagnostic_at(place, std::move(message), std::move(hint))}};
}

void TomlFile::expect(const TomlValue& value, TomlValue::Kind kind, std::string_view description) const {
  if (value.kind != kind) {
    refuse(value.place, fmt::format("expected {}", description));
  }
}

const std::string& TomlFile::text(const TomlValue& value) const {
  expect(value, TomlValue::Kind::text, "text in quotes");
  return value.text;
}

const std::vector<TomlValue>& TomlFile::list(const TomlValue& value) const {
  expect(value, TomlValue::Kind::list, "a list in square brackets");
  return value.items;
}

const std::vector<TomlValue>& TomlFile::table(const TomlValue& value) const {
  if (value.kind != TomlValue::Kind::table) {
    refuse(value.key_place, fmt::format("`{}` must be a table", value.key),
           fmt::format("write `[{}]` on a line of its own, with its keys below", value.key));
  }
  return value.items;
}

Rgb TomlFile::color(const TomlValue& value) const {
  const std::string& digits = value.text;
  Rgb rgb = 0;
  if (digits.size() != 7 || digits[0] != '#' ||
      std::from_chars(digits.data() + 1, digits.data() + 7, rgb, 16).ptr != digits.data() + 7) {
    refuse(value.place, "a colour is `#` and six hex digits in quotes, such as \"#ff8426\"");
  }
  return rgb;
}

const std::string& TomlFile::name(const TomlValue& value) const {
  if (!is_word(value.key)) {
    refuse(value.key_place, fmt::format("`{}` cannot be a name in the cart's code", value.key),
           "a name is letters, digits and `_`, and does not start with a digit");
  }
  if (is_keyword(value.key)) {
    refuse(value.key_place, fmt::format("`{}` is a reserved word in Mote, so it cannot be a name", value.key));
  }
  return value.key;
}

const TomlValue& TomlFile::required(const TomlValue& value, std::string_view key) const {
  const TomlValue* found = value.find(key);
  if (found == nullptr) {
    refuse(value.key_place, fmt::format("`{}` has no `{}`", value.key, key));
  }
  return *found;
}

void TomlFile::allow_only(const TomlValue& value, const std::vector<std::string_view>& keys) const {
  for (const TomlValue& item : table(value)) {
    if (std::find(keys.begin(), keys.end(), item.key) == keys.end()) {
      refuse(item.key_place, fmt::format("unknown key `{}`", item.key), suggest_among(item.key, keys));
    }
  }
}

std::string suggest_among(std::string_view word, const std::vector<std::string_view>& choices) {
  std::string hint = did_you_mean(word, choices);
  if (hint.empty()) {
    for (const std::string_view choice : choices) {
      hint += fmt::format("{}`{}`", hint.empty() ? "the choices are " : ", ", choice);
    }
  }
  return hint;
}

}  // namespace mote
