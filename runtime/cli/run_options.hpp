// What the options of `mote run` mean, for each command that takes them.
#pragma once

#include "cli/commands.hpp"
#include "cli/outputs.hpp"
#include "platform/terminal.hpp"
#include "player/session.hpp"

namespace mote {

// Ends the run after the frame that is under way.
void ask_to_stop();
bool was_asked_to_stop();
// Makes each way of ending the program end the run instead, so that its files and its save are still written.
void catch_stop_signals();

// Reads the replay, if there is one. Throws a Refusal.
SessionOptions session_options(const RunCommand& command);

OutputGuard output_guard_for(const RunCommand& command, const LoadedCart& loaded);

// Nothing when the saves stay in memory.
std::optional<std::string> save_folder_for(const RunCommand& command);

// Whether the cart did all that was asked of it.
bool judge_run(const RunCommand& command, const Session::Totals& totals,
               const std::function<void(const Diagnostic&)>& remark = tell);

}  // namespace mote
