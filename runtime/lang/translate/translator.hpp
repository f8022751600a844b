// Turns one routine's typed tree into its intermediate form, as plainly as it can: the passes do the rest.
#pragma once

#include <functional>

#include "lang/debug/recorder.hpp"
#include "lang/translate/writer.hpp"

namespace mote::lang::ir {

// What a routine's translation needs of the whole program.
struct Linkage {
  Sources& sources;
  std::function<uint32_t(const Node& data)> address_of;        // a constant table
  std::function<uint32_t(const Routine& task)> frame_size_of;  // a task that this one awaits
  Recorder* recorder = nullptr;
};

Body translate(const Routine& routine, const Linkage& linkage);

// Translates expressions. Their parts are worked out from left to right.
class ValueTranslator {
 public:
  // A sequence has statements among its parts.
  ValueTranslator(Writer& writer, const Linkage& linkage, std::function<void(const Node&)> statement)
      : writer_(writer), linkage_(linkage), statement_(std::move(statement)) {}

  // Of one that fits a register.
  Value value(const Node& node);
  // An aggregate that is no place is first built in the frame.
  Address locate(const Node& node);
  // Writes a value to a place that nothing else can see yet.
  void initialise(Address address, const Node& node, const Type& type);
  void assign(const Node& node);
  // Closes the open block. The code for `if_so` should come first.
  void test(const Node& condition, bool outcome, Exits& if_so, Exits& if_not);

 private:
  void note_steady_parameter(const Node& pointee);
  Address locate_item(const Node& node);
  Address temporary(const Node& node);
  void compose(Address address, const Node& node);
  void choose(Address address, const Node& node, const Type& type);
  Value call(const Node& node, std::optional<Address> result);
  Value argument(const Node& node, const Node& call);
  const Node& run_steps(const Node& sequence);

  Writer& writer_;
  const Linkage& linkage_;
  std::function<void(const Node&)> statement_;
  Value current_ = zero;
};

}  // namespace mote::lang::ir
