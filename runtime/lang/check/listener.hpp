// What the checker tells an editor or a debugger as it goes. A plain compile has no listener.
#pragma once

#include "lang/check/index.hpp"

namespace mote::lang {

class Listener {
 public:
  virtual ~Listener() = default;

  virtual void named(Word /*name*/, const Referent& /*referent*/) {}
  virtual void reached(const Statement& /*statement*/) {}
  virtual void reached(const Expression& /*expression*/, const Type* /*wanted*/) {}

  // A local is known by its id, and `outer` is the one that was declared before it. An id that is never bound stands
  // for no local. A closure's captures are bound only after its body, which has used the last one's id as an `outer`.
  virtual void bound(uint32_t /*id*/, std::string_view /*name*/, const Node* /*node*/, uint32_t /*outer*/) {}
  // The node is a place to stop at, which sees the locals up to `innermost`.
  virtual void marked(const Node* /*node*/, Span /*span*/, uint32_t /*innermost*/) {}
  // Every routine that is needed so far has its body.
  virtual void finished() {}

  // Lets `file.name` stand for a declaration that the source could not name.
  virtual Symbol* symbol_for(const Expression& /*member*/) { return nullptr; }
};

}  // namespace mote::lang
