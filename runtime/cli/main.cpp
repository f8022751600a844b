// The program `mote`.
#include <exception>
#include <new>

#include "cli/command_line.hpp"
#include "platform/terminal.hpp"

int main(int count, char** arguments) {
  using mote::ExitStatus;
  ExitStatus status = ExitStatus::failed;
  try {
    mote::attempt([&] { status = mote::obey_command_line({arguments + 1, arguments + count}); });
  } catch (const std::bad_alloc&) {
    mote::tell({.message = "there is not enough memory"});
  } catch (const std::exception& error) {
    mote::tell({.message = error.what()});
  }
  if (!mote::flush_output()) {
    mote::tell({.message = "could not write to standard output"});
    status = ExitStatus::failed;
  }
  return static_cast<int>(status);
}
