#include "tools/maps/map_check.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "core/machine.hpp"
#include "player/fault_report.hpp"

namespace mote {
namespace {

constexpr size_t max_finding_lines = 10;  // of errors, and of warnings
constexpr size_t max_other_places = 3;

using Alike = std::vector<const MapFinding*>;

std::vector<Alike> group_findings(const MapReport& report, bool errors) {
  std::vector<Alike> groups;
  std::unordered_map<std::string_view, size_t> group_of;
  for (const MapFinding& finding : report.findings) {
    if (finding.is_error == errors) {
      const auto [entry, is_new] = group_of.try_emplace(finding.message, groups.size());
      (is_new ? groups.emplace_back() : groups[entry->second]).push_back(&finding);
    }
  }
  return groups;
}

std::string describe_alike(const Alike& alike, const Map& map) {
  std::vector<std::string> places;
  for (const MapFinding* finding : alike) {
    if (map.contains(finding->x, finding->y)) {
      places.push_back(fmt::format("{},{}", finding->x, finding->y));
    }
  }
  std::string text = (places.empty() ? "" : places[0] + ": ") + alike[0]->message;
  const size_t shown = std::min(places.size(), max_other_places + 1);
  for (size_t i = 1; i < shown; ++i) {
    text += (i == 1 ? " (also at " : "; ") + places[i];
  }
  if (places.size() > shown) {
    text += fmt::format("; and {} more", places.size() - shown);
  }
  return shown > 1 ? text + ")" : text;
}

// Gives the number of findings.
size_t add_diagnostics(MapCheck& check, const LoadedCart& loaded, Diagnostic::Severity severity) {
  const bool errors = severity == Diagnostic::Severity::error;
  const std::vector<Alike> groups = group_findings(check.report, errors);
  size_t count = 0;
  size_t left_out = 0;
  for (size_t i = 0; i < groups.size(); ++i) {
    count += groups[i].size();
    if (i < max_finding_lines) {
      check.diagnostics.push_back(
          {.file = loaded.map_name, .message = describe_alike(groups[i], loaded.cart->map), .severity = severity});
    } else {
      left_out += groups[i].size();
    }
  }
  if (left_out > 0) {
    check.diagnostics.push_back({.file = loaded.map_name,
                                 .message = fmt::format("and {} more", left_out),
                                 .hint = "`mote map check` with `--picture PNG` rings them all",
                                 .severity = severity});
  }
  return count;
}

}  // namespace

MapCheck check_map(const LoadedCart& loaded) {
  MapCheck check;
  Machine machine = power_on(loaded.cart, 0);
  for (Message& message : run_check_map(loaded.cart, machine, check.report).messages) {
    if (message.kind == Message::Kind::print) {
      check.printed.push_back(std::move(message.text));
    }
  }
  check.errors = add_diagnostics(check, loaded, Diagnostic::Severity::error);
  if (machine.status == Machine::Status::faulted) {
    ++check.errors;
    check.diagnostics.push_back(diagnose_fault(loaded, machine.fault, "the map's check stopped: "));
  }
  check.warnings = add_diagnostics(check, loaded, Diagnostic::Severity::warning);
  return check;
}

std::vector<Diagnostic> map_errors(const LoadedCart& loaded) {
  std::vector<Diagnostic> errors = loaded.map_name.empty() ? std::vector<Diagnostic>{} : check_map(loaded).diagnostics;
  std::erase_if(errors, [](const Diagnostic& one) { return one.severity != Diagnostic::Severity::error; });
  return errors;
}

void refuse_map_with_errors(const LoadedCart& loaded) {
  if (std::vector<Diagnostic> errors = map_errors(loaded); !errors.empty()) {
    throw Refusal{std::move(errors)};
  }
}

}  // namespace mote
