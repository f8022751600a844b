// What the options of `mote run` mean, for each command that takes them.
#pragma once

#include "cli/commands.hpp"
#include "cli/outputs.hpp"
#include "platform/terminal.hpp"
#include "tools/run/run.hpp"

namespace mote {

// Ends the run after the frame that is under way.
void ask_to_stop();
bool was_asked_to_stop();
// Makes each way of ending the program end the run instead, so that its files and its save are still written.
void catch_stop_signals();

// The cart to load. A run that may store a save or a state names it so that it follows its files.
CartRequest cart_to_run(const RunCommand& command);

// Reads the replay, if there is one. Throws a Refusal.
RunOptions run_options(const RunCommand& command);

OutputGuard output_guard_for(const RunCommand& command, const LoadedCart& loaded);

// Nothing when the saves stay in memory.
std::optional<std::string> save_folder_for(const RunCommand& command);

// Whether the cart did all that was asked of it.
bool judge_run(const RunCommand& command, const RunTotals& totals,
               const std::function<void(const Diagnostic&)>& remark = tell);

}  // namespace mote
