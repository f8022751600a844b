// A session with a debugger, driven as a host drives them, and asked in the words of the source.
#pragma once

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <algorithm>

#include "source_cart.hpp"
#include "tools/debug/debugger.hpp"
#include "tools/run/run.hpp"

namespace mote {

class DebugRig {
 public:
  using Step = Debugger::Step;

  explicit DebugRig(std::string_view source, RunOptions options = {.limits = {.frames = 100}})
      : DebugRig(cart_from_source(source), std::move(options)) {}

  DebugRig(const LoadedCart& loaded, RunOptions options)
      : text_(loaded.sources.at(0).text),
        debugger(loaded, {[](const Stop& /*stop*/) {},
                          [this](uint64_t /*frame*/, const Message& message) { printed += message.text + "\n"; },
                          [this](const std::string& line) { printed += "log " + line + "\n"; }}),
        session(loaded, followed(std::move(options))) {}

  // On the main file's line that has `words`.
  const Breakpoint& break_at(std::string_view words, BreakpointRequest request = {}) {
    REQUIRE(text_.find(words) != std::string::npos);
    request.line = std::count(text_.begin(), text_.begin() + static_cast<ptrdiff_t>(text_.find(words)), '\n') + 1;
    return debugger.set_breakpoints(0, {request}).at(0);
  }

  void clear_breakpoints() { debugger.set_breakpoints(0, {}); }

  const Breakpoint& watch(const std::string& expression, BreakpointRequest request = {}) {
    const LocalValue* local = frame().find(expression);
    const Answer answer = debugger.evaluate(expression, frame());
    request.watch =
        find_watch(debugger.info(), stop(), expression, local != nullptr ? local->value(stop().memory) : answer.value);
    return debugger.set_breakpoints(std::nullopt, {request}).at(0);
  }

  // Each of these goes on to the next stop, and gives its `place`.
  std::string run() {
    if (debugger.stop()) {
      debugger.resume();
    }
    return settle();
  }
  std::string enter() {
    debugger.pause(Hit::Reason::entry);
    return settle();
  }
  std::string reverse() {
    debugger.reverse();
    return settle();
  }
  std::string step(Step step, size_t stack = 0) {
    debugger.step(step, stop().stacks.at(stack));
    return settle();
  }

  [[nodiscard]] const Stop& stop() const { return debugger.stop().value(); }
  [[nodiscard]] const StackFrame& frame(size_t level = 0) const { return stop().stacks[0].frames.at(level); }

  // The main file's text from there to the end of the line.
  [[nodiscard]] std::string text_at(const Origin& origin) const {
    size_t start = 0;
    for (uint32_t line = 1; line < origin.line; ++line) {
      start = text_.find('\n', start) + 1;
    }
    start += origin.column - 1;
    return text_.substr(start, text_.find('\n', start) - start);
  }

  // The frame's number and the text of the statement; `ended` when the run is over.
  [[nodiscard]] std::string place() const {
    if (!debugger.stop()) {
      return "ended";
    }
    const bool is_between_frames = stop().stacks[0].frames.empty();
    return fmt::format("{}: {}", stop().hit.moment.frame, is_between_frames ? "" : text_at(frame().origin));
  }

  // `inner(a = 1, b = 2) outer()`
  [[nodiscard]] std::string stack(size_t index = 0) const {
    std::string text;
    for (const StackFrame& call : stop().stacks.at(index).frames) {
      std::string locals;
      for (const LocalValue& local : call.locals) {
        locals += fmt::format("{}{} = {}", locals.empty() ? "" : ", ", local.variable->name,
                              local.value(stop().memory).describe(debugger.info().program()));
      }
      text += fmt::format("{}{}({})", text.empty() ? "" : " ", call.function, locals);
    }
    return text;
  }

  // The value, or the error.
  std::string value(const std::string& expression, size_t level = 0) {
    try {
      return debugger.evaluate(expression, frame(level)).value.describe(debugger.info().program());
    } catch (const Refusal& refusal) {
      return "error: " + refusal_text(refusal);
    }
  }

 private:
  RunOptions followed(RunOptions options) {
    options.before_frame = [this](const Machine& machine, const Input& input) { debugger.add_frame(machine, input); };
    return options;
  }

  std::string settle() {
    while (!debugger.stop() && (debugger.busy() || (!session.over() && !session.fault()))) {
      debugger.busy() ? debugger.work() : void(session.step());
    }
    return place();
  }

  std::string text_;

 public:
  std::string printed;
  Debugger debugger;
  Run session;
};

}  // namespace mote
