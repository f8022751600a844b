// A TOML file as plain values, in the order in which they were written and with their places, and the checks that
// cart.toml and a legend share. Each check throws a Refusal that quotes the line.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/diagnostic.hpp"
#include "core/graphics.hpp"

namespace mote {

inline constexpr size_t max_toml_size = 64U << 10;

// Columns count characters, from 1.
struct TomlPlace {
  uint32_t line = 0;
  uint32_t column = 0;
  uint32_t end_column = 0;
};

struct TomlValue {
  enum class Kind { text, integer, list, table, other };

  Kind kind = Kind::other;
  TomlPlace place;
  std::string key;  // empty for an item of a list
  TomlPlace key_place;
  std::string text;
  int64_t integer = 0;
  std::vector<TomlValue> items;  // of a list or a table

  [[nodiscard]] const TomlValue* find(std::string_view name) const;
};

class TomlFile {
 public:
  // `file` names the text in messages.
  TomlFile(std::string file, std::string_view text);

  [[nodiscard]] const TomlValue& root() const { return root_; }

  [[nodiscard]] Diagnostic diagnostic_at(TomlPlace place, std::string message = {}, std::string hint = {}) const;
  [[noreturn]] void refuse(TomlPlace place, std::string message, std::string hint = {}) const;

  [[nodiscard]] const std::string& text(const TomlValue& value) const;
  [[nodiscard]] const std::vector<TomlValue>& list(const TomlValue& value) const;
  [[nodiscard]] const std::vector<TomlValue>& table(const TomlValue& value) const;
  [[nodiscard]] Rgb color(const TomlValue& value) const;
  // The value's key, which must be fit to be a name in a cart's code.
  [[nodiscard]] const std::string& name(const TomlValue& value) const;
  [[nodiscard]] const TomlValue& required(const TomlValue& value, std::string_view key) const;
  void allow_only(const TomlValue& value, const std::vector<std::string_view>& keys) const;

 private:
  void expect(const TomlValue& value, TomlValue::Kind kind, std::string_view description) const;

  std::string file_;
  std::string text_;
  TomlValue root_;
};

// The hint for a word that is not one of the choices: the likeliest slip, or else all of them.
std::string suggest_among(std::string_view word, const std::vector<std::string_view>& choices);

}  // namespace mote
