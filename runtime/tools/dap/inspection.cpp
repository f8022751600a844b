// The requests that look at a stop: its stacks, variables and sources. Each waiting task is a thread.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "formats/refusal.hpp"
#include "tools/dap/adapter.hpp"
#include "tools/lsp/places.hpp"

namespace mote::dap {

const CallStack& Adapter::stack_named_by(const Json& arguments) const {
  const std::vector<CallStack>& stacks = debugger_->stop()->stacks;
  const int64_t thread = arguments.at("threadId");
  for (const CallStack& stack : stacks) {
    if (thread == (&stack == stacks.data() ? running_thread : running_thread + 1 + *stack.strand.task)) {
      return stack;
    }
  }
  refuse_file({}, fmt::format("there is no thread {}", thread));
}

// With none named, it is the main file's view.
const StackFrame& Adapter::frame_named_by(const Json& arguments) const {
  static const StackFrame outside;
  if (!arguments.contains("frameId")) {
    return outside;
  }
  require_stop();
  const auto* frame = std::get_if<const StackFrame*>(&tree_->branch(arguments.at("frameId")).content);
  if (frame == nullptr) {
    refuse_file({}, "this is not the number of a call");
  }
  return **frame;
}

Json Adapter::position_json(const Origin& origin) const {
  return {{"line", origin.line - 1 + first_line_}, {"column", sources_->editor_column(origin) + first_column_}};
}

// The lines of a file that has been saved since the launch are no longer those that run.
Json Adapter::source_json(uint32_t file) {
  const SourceList::File& source = sources_->files()[file];
  if (source.is_as_compiled()) {
    return {{"name", source.name}, {"path", uses_uris_ ? lsp::uri_of_path(source.path) : source.path}};
  }
  if (!source.path.empty() && told_of_change_.insert(file).second) {
    channel_.print("important",
                   source.name + " has changed, so it is shown as it was at the launch. Restart to run the change.\n");
  }
  return {{"name", source.name}, {"sourceReference", file + 1}};
}

// Nothing can be opened while the cart runs.
Json Adapter::item_json(const Item& item, const char* value_key) {
  Json result{{value_key, ""}, {"variablesReference", debugger_->stop() ? tree_->number(item) : 0}};
  if (const Value* value = item.value()) {
    result[value_key] = value->describe(debugger_->info().program());
    if (shows_types_) {
      result["type"] = value->type().name;
    }
    if (value->part_count() > 0) {
      result[value->has_fields() ? "namedVariables" : "indexedVariables"] = value->part_count();
    }
  }
  return result;
}

Item Adapter::evaluated(const std::string& text, const Json& arguments) {
  const StackFrame& frame = frame_named_by(arguments);
  // A local is taken from where it is, since a copy could not be watched.
  if (const LocalValue* local = frame.find(text)) {
    return {text, local->value(debugger_->stop()->memory), text};
  }
  Answer answer = debugger_->evaluate(text, frame);
  return {text, answer.value, answer.is_variable ? text : "(" + text + ")", answer.is_variable,
          std::move(answer.machine)};
}

void Adapter::threads(const Json& /*arguments*/) {
  Json threads{{{"id", running_thread}, {"name", "cart"}}};
  if (debugger_ && debugger_->stop()) {
    const Stop& stop = *debugger_->stop();
    threads[0]["name"] = fmt::format("frame {}", stop.hit.moment.frame);
    for (const CallStack& stack : stop.stacks) {
      if (!stack.strand.task || stack.strand.depth == 0) {
        continue;
      }
      const std::string_view task = stack.frames[stack.strand.depth - 1].function;
      if (&stack == stop.stacks.data()) {
        threads[0]["name"] = fmt::format("frame {}, in task {}", stop.hit.moment.frame, task);
      } else {
        const auto delay = peek<int32_t>(&stop.machine.ram[debugger_->info().task_slots()[*stack.strand.task].delay]);
        threads.push_back({{"id", running_thread + 1 + *stack.strand.task},
                           {"name", fmt::format("task {}, waiting {}", task, delay)}});
      }
    }
  }
  channel_.respond({{"threads", std::move(threads)}});
}

void Adapter::stack_trace(const Json& arguments) {
  const CallStack& stack = stack_named_by(arguments);
  const auto levels = arguments.value<size_t>("levels", 0);
  Json frames = Json::array();
  for (auto index = arguments.value<size_t>("startFrame", 0);
       index < stack.frames.size() && (levels == 0 || frames.size() < levels); ++index) {
    const StackFrame& call = stack.frames[index];
    Json& frame = frames.emplace_back(position_json(call.origin));
    frame["id"] = tree_->number({{}, &call});
    frame["name"] = call.function;
    frame["source"] = source_json(call.origin.file);
  }
  channel_.respond({{"stackFrames", std::move(frames)}, {"totalFrames", stack.frames.size()}});
}

void Adapter::scopes(const Json& arguments) {
  const StackFrame& frame = frame_named_by(arguments);
  Json scopes;
  for (const Item& item : {Item{"Locals", &frame}, Item{"Globals", &debugger_->info().files()[frame.origin.file]},
                           Item{"All files", Item::AllFiles{}}}) {
    scopes.push_back({{"name", item.name}, {"variablesReference", tree_->number(item)}, {"expensive", false}});
  }
  scopes[0]["presentationHint"] = "locals";
  channel_.respond({{"scopes", std::move(scopes)}});
}

void Adapter::variables(const Json& arguments) {
  const Item& branch = tree_->branch(arguments.at("variablesReference"));
  const bool is_indexed = branch.value() != nullptr && !branch.value()->has_fields();
  const auto count = arguments.value<size_t>("count", 0);
  Json variables = Json::array();
  if (arguments.value("filter", "") != (is_indexed ? "named" : "indexed")) {
    for (const Item& item : tree_->children(branch, arguments.value<size_t>("start", 0), count > 0 ? count : max_ram)) {
      Json& variable = variables.emplace_back(item_json(item, "value"));
      variable["name"] = item.name;
      if (!item.expression.empty()) {
        variable["evaluateName"] = item.expression;
      }
    }
  }
  channel_.respond({{"variables", std::move(variables)}});
}

// Without a value to show for a function's name, an editor shows its help.
void Adapter::evaluate(const Json& arguments) {
  const Item item = evaluated(arguments.at("expression"), arguments);
  if (arguments.value("context", "") == "hover" && item.value()->type().is(lang::Type::Kind::function) &&
      !item.can_be_watched) {
    refuse_file({}, "this is a function");
  }
  channel_.respond(item_json(item, "result"));
}

void Adapter::source(const Json& arguments) {
  const bool has_reference = arguments.value("sourceReference", 0) > 0;
  const std::optional<uint32_t> file = file_named_by(has_reference ? arguments : arguments.at("source"));
  if (!file) {
    refuse_file({}, "this file is no part of the cart");
  }
  channel_.respond({{"content", lsp::without_byte_order_mark(sources_->files()[*file].text)}});
}

void Adapter::exception_info(const Json& /*arguments*/) {
  const Hit& hit = debugger_->stop()->hit;
  if (hit.reason != Hit::Reason::fault) {
    refuse_file({}, "the cart has not faulted here");
  }
  channel_.respond({{"exceptionId", "fault"}, {"description", hit.remark}, {"breakMode", "always"}});
}

}  // namespace mote::dap
