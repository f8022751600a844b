#include "studio/setting_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "core/machine.hpp"
#include "core/names.hpp"
#include "media/refusal.hpp"
#include "studio/fault_report.hpp"

namespace mote {
namespace {

bool parse_setting(std::string_view text, SettingValues& values) {
  const size_t equals = text.find('=');
  const std::string_view name = text.substr(0, equals);
  const std::string_view digits = equals == std::string_view::npos ? "1" : text.substr(equals + 1);
  const char* end = digits.data() + digits.size();
  const auto result = std::from_chars(digits.data(), end, values[std::string(name)]);
  return is_word(name) && result.ec == std::errc{} && result.ptr == end;
}

[[noreturn]] void refuse_setting(const LoadedCart& loaded, const std::vector<SettingOffer>& offers,
                                 const std::string& message) {
  Refusal refusal{{{.file = loaded.name, .message = message}}};
  for (const SettingOffer& offer : offers) {
    refusal.diagnostics.push_back(
        {.file = loaded.name,
         .message = fmt::format("{}={}..{}: {}", offer.name, offer.least, offer.most, offer.help),
         .severity = Diagnostic::Severity::note});
  }
  throw std::move(refusal);
}

}  // namespace

bool parse_settings(std::string_view text, SettingValues& values) {
  for (size_t start = 0; start <= text.size();) {
    const size_t end = std::min(text.find(',', start), text.size());
    if (!parse_setting(text.substr(start, end - start), values)) {
      return false;
    }
    start = end + 1;
  }
  return true;
}

std::string format_settings(const SettingValues& values) {
  std::string text;
  for (const auto& [name, value] : values) {
    text += fmt::format("{}{}={}", text.empty() ? "" : ",", name, value);
  }
  return text;
}

void check_settings(const LoadedCart& loaded, const SettingValues& values) {
  if (values.empty()) {
    return;
  }
  Machine machine = power_on(loaded.cart, 0);
  const std::vector<SettingOffer> offers = run_configure(loaded.cart, machine, values);
  if (machine.status == Machine::Status::faulted) {
    throw Refusal{{diagnose_fault(loaded, machine.fault, "the cart did not take its settings: ")}};
  }
  if (offers.empty()) {
    refuse_file(loaded.name, "this cart has no settings", "that takes a `fn configure()` that calls `setting`");
  }
  for (const auto& given : values) {
    const auto offer =
        std::find_if(offers.begin(), offers.end(), [&](const SettingOffer& one) { return one.name == given.first; });
    if (offer == offers.end()) {
      refuse_setting(loaded, offers, fmt::format("there is no setting `{}`; there are these", given.first));
    }
    if (given.second < offer->least || given.second > offer->most) {
      refuse_file(loaded.name, fmt::format("the setting `{}` runs from {} to {}, so it cannot be {}", offer->name,
                                           offer->least, offer->most, given.second));
    }
  }
}

}  // namespace mote
