#include "tools/run/parameter_check.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "formats/refusal.hpp"
#include "player/fault_report.hpp"

namespace mote {
namespace {

[[noreturn]] void refuse_parameter(const LoadedCart& loaded, const std::vector<ParameterOffer>& offers,
                                   const std::string& message) {
  Refusal refusal{{{.file = loaded.name, .message = message}}};
  for (const ParameterOffer& offer : offers) {
    refusal.diagnostics.push_back(
        {.file = loaded.name,
         .message = fmt::format("{}={}..{}: {}", offer.name, offer.least, offer.most, offer.help),
         .severity = Diagnostic::Severity::note});
  }
  throw std::move(refusal);
}

}  // namespace

void check_parameters(const LoadedCart& loaded, const ParameterValues& values) {
  if (values.empty()) {
    return;
  }
  Machine machine = power_on(loaded.cart, 0);
  const std::vector<ParameterOffer> offers = run_configure(loaded.cart, machine, values);
  if (machine.status == Machine::Status::faulted) {
    throw Refusal{{diagnose_fault(loaded, machine.fault, "the cart did not take its settings: ")}};
  }
  if (offers.empty()) {
    refuse_file(loaded.name, "this cart has no settings", "that takes a `fn configure()` that calls `setting`");
  }
  for (const auto& given : values) {
    const auto offer =
        std::find_if(offers.begin(), offers.end(), [&](const ParameterOffer& one) { return one.name == given.first; });
    if (offer == offers.end()) {
      refuse_parameter(loaded, offers, fmt::format("there is no setting `{}`; there are these", given.first));
    }
    if (given.second < offer->least || given.second > offer->most) {
      refuse_file(loaded.name, fmt::format("the setting `{}` runs from {} to {}, so it cannot be {}", offer->name,
                                           offer->least, offer->most, given.second));
    }
  }
}

}  // namespace mote
