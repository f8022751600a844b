#include "formats/stored/parameter_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "core/names.hpp"

namespace mote {
namespace {

bool parse_parameter(std::string_view text, ParameterValues& values) {
  const size_t equals = text.find('=');
  const std::string_view name = text.substr(0, equals);
  const std::string_view digits = equals == std::string_view::npos ? "1" : text.substr(equals + 1);
  const char* end = digits.data() + digits.size();
  const auto result = std::from_chars(digits.data(), end, values[std::string(name)]);
  return is_word(name) && result.ec == std::errc{} && result.ptr == end;
}

}  // namespace

bool parse_parameters(std::string_view text, ParameterValues& values) {
  for (size_t start = 0; start <= text.size();) {
    const size_t end = std::min(text.find(',', start), text.size());
    if (!parse_parameter(text.substr(start, end - start), values)) {
      return false;
    }
    start = end + 1;
  }
  return true;
}

std::string format_parameters(const ParameterValues& values) {
  std::string text;
  for (const auto& [name, value] : values) {
    text += fmt::format("{}{}={}", text.empty() ? "" : ",", name, value);
  }
  return text;
}

}  // namespace mote
