// The requests that set breakpoints: on lines, on data and on faults.
#include <algorithm>
#include <nlohmann/json.hpp>

#include "formats/refusal.hpp"
#include "tools/dap/adapter.hpp"
#include "tools/lsp/places.hpp"

namespace mote::dap {
namespace {

// Editors send an empty text or a null for what is left out.
BreakpointRequest terms_of(const Json& breakpoint) {
  const auto text = [&](const char* key) {
    const Json given = breakpoint.value(key, Json());
    return given.is_null() ? std::string() : given.get<std::string>();
  };
  return {.condition = text("condition"), .hit_count = text("hitCondition"), .log_message = text("logMessage")};
}

// 0 for a source that goes by its path.
size_t reference_of(const Json& source) {
  const Json given = source.value("sourceReference", Json());
  return given.is_null() ? 0 : given.get<size_t>();
}

Json unverified(const std::string& message) {
  return {{"verified", false}, {"message", message}, {"reason", "failed"}};
}

}  // namespace

std::optional<uint32_t> Adapter::file_named_by(const Json& source) {
  if (const size_t reference = reference_of(source); reference > 0) {
    return reference <= sources_->files().size() ? std::optional<uint32_t>(reference - 1) : std::nullopt;
  }
  return sources_->recognise(lsp::path_of_uri(source.at("path").get<std::string>()));
}

void Adapter::respond_with_breakpoints(std::optional<uint32_t> file, const std::vector<BreakpointRequest>& requests) {
  if (!launch_.debugs) {
    return channel_.respond({{"breakpoints", Json(requests.size(), unverified("the cart runs without debugging"))}});
  }
  Json results = Json::array();
  for (const Breakpoint& breakpoint : debugger_->set_breakpoints(file, requests)) {
    const bool works = breakpoint.problem.empty();
    Json& result = results.emplace_back(!works ? unverified(breakpoint.problem)
                                        : file ? position_json(breakpoint.place)
                                               : Json());
    result["verified"] = works;
    result["id"] = breakpoint.id;
  }
  channel_.respond({{"breakpoints", std::move(results)}});
}

void Adapter::set_breakpoints(const Json& arguments) {
  const Json breakpoints = arguments.value("breakpoints", Json::array());
  const Json& source = arguments.at("source");
  const std::optional<uint32_t> file = file_named_by(source);
  if (!file) {
    return channel_.respond(
        {{"breakpoints", Json(breakpoints.size(), unverified("this file is no part of the cart"))}});
  }
  if (reference_of(source) == 0 && !sources_->files()[*file].is_as_compiled()) {
    debugger_->set_breakpoints(file, {});
    const Json result = unverified("this file has changed since the launch; restart to run the change");
    return channel_.respond({{"breakpoints", Json(breakpoints.size(), result)}});
  }
  std::vector<BreakpointRequest> requests;
  for (const Json& breakpoint : breakpoints) {
    BreakpointRequest& request = requests.emplace_back(terms_of(breakpoint));
    request.line = breakpoint.at("line").get<uint32_t>() + 1 - first_line_;
    if (const Json column = breakpoint.value("column", Json()); column > first_column_) {
      request.column = sources_->byte_column(*file, request.line, column.get<size_t>() - first_column_);
    }
  }
  respond_with_breakpoints(file, requests);
}

void Adapter::set_exception_breakpoints(const Json& arguments) {
  const std::vector<std::string> filters = arguments.at("filters");
  debugger_->stop_at_faults(launch_.debugs && std::find(filters.begin(), filters.end(), "fault") != filters.end());
  channel_.respond();
}

void Adapter::data_breakpoint_info(const Json& arguments) {
  const std::string name = arguments.at("name");
  try {
    const int64_t branch = arguments.value("variablesReference", 0);
    const std::vector<Item> items =
        branch != 0 ? tree_->children(tree_->branch(branch)) : std::vector{evaluated(name, arguments)};
    const auto item = std::find_if(items.begin(), items.end(), [&](const Item& child) { return child.name == name; });
    if (item == items.end() || item->value() == nullptr || !item->can_be_watched) {
      refuse_file({}, "`" + name + "` is not a variable that can change");
    }
    watches_.push_back(find_watch(debugger_->info(), *debugger_->stop(), item->expression, *item->value()));
    channel_.respond(
        {{"dataId", std::to_string(watches_.size())}, {"description", item->expression}, {"accessTypes", {"write"}}});
  } catch (const Refusal& refusal) {
    channel_.respond({{"dataId", nullptr}, {"description", refusal_text(refusal)}});
  }
}

void Adapter::set_data_breakpoints(const Json& arguments) {
  std::vector<BreakpointRequest> requests;
  for (const Json& breakpoint : arguments.at("breakpoints")) {
    BreakpointRequest& request = requests.emplace_back(terms_of(breakpoint));
    const std::string id = breakpoint.at("dataId");
    if (const size_t index = std::strtoul(id.c_str(), nullptr, 10) - 1; index < watches_.size()) {
      request.watch = watches_[index];
    }
  }
  respond_with_breakpoints(std::nullopt, requests);
}

}  // namespace mote::dap
