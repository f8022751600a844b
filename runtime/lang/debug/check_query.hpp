// The checker for a debugger. It tells a recorder of the locals and the places to stop at, and checks the expressions
// that are asked there.
#pragma once

#include <unordered_map>

#include "lang/check/checker.hpp"
#include "lang/check/rules.hpp"
#include "lang/debug/query.hpp"
#include "lang/debug/recorder.hpp"

namespace mote::lang {

class QueryChecker final : public Checker, Rules, Listener {
 public:
  QueryChecker(Sources& sources, Modules& modules, Image& image);

  void record_with(Recorder* recorder) { recorder_ = recorder; }
  // A debugger shows them whether or not the cart names them.
  void resolve_mapped_variables();
  // `inputs` is the address of the word that points at the query's inputs.
  Routine check_query(const Question& question, const Expression& expression, uint32_t inputs, Query& query);
  uint32_t add_query(const Routine& routine);

 private:
  // The recorder knows a local by where its name lies, and instances share their source, so each has a copy here.
  struct Name {
    std::string text;
    const Node* node = nullptr;
    uint32_t outer = 0;
    bool is_recorded = false;
  };
  struct Mark {
    const Node* node = nullptr;
    Span span;
    uint32_t innermost = 0;
  };

  void bound(uint32_t id, std::string_view name, const Node* node, uint32_t outer) override;
  void marked(const Node* node, Span span, uint32_t innermost) override;
  void finished() override;
  Symbol* symbol_for(const Expression& member) override;

  std::string_view recorded_name(uint32_t id);

  Recorder* recorder_ = nullptr;
  bool in_query_ = false;
  std::unordered_map<uint32_t, Name> locals_;
  std::vector<Mark> marks_;  // that the recorder has yet to be told of
};

}  // namespace mote::lang
