#include "tools/lsp/analysis.hpp"

#include <algorithm>

namespace mote::lsp {

// Only the first refusal counts: the checker's errors may be no more than the echo of a syntax error.
void Analysis::keep_errors(const auto& step) {
  try {
    sources_.within_memory_limit(step);
    sources_.refuse_errors();
  } catch (Refusal& refusal) {
    if (diagnostics_.empty()) {
      diagnostics_ = std::move(refusal.diagnostics);
    }
  }
  if (sources_.out_of_memory()) {
    checker_.reset();
    modules_.reset();
    index_ = {};
  }
}

Analysis::Analysis(const CompileRequest& request, std::optional<lang::Span> cursor) {
  sources_.go_on_past_max_errors();
  keep_errors([&] { modules_.emplace(sources_, request); });
  if (!modules_) {
    return;
  }
  lang::IndexingChecker& checker = checker_.emplace(sources_, *modules_, image_, index_);
  for (const lang::Module& module : modules_->all()) {
    if (!cursor || module.file == main_file) {
      index_declarations(module);
    }
  }
  keep_errors([&] {
    if (cursor) {
      checker.check_at_cursor(*cursor);
    } else {
      checker.check_all();
    }
  });
}

void Analysis::index_declarations(const lang::Module& module) {
  for (const auto& [span, imported] : module.mentions) {
    index_.uses.push_back({span, lang::Referent::of(*imported, sources_.text(span))});
  }
  for (const lang::Symbol& symbol : module.symbols) {
    if (symbol.declaration != nullptr) {
      index_.uses.push_back({symbol.declaration->binder.name.span, lang::Referent::of(symbol)});
      for (const lang::Binder& part : symbol.declaration->members) {
        index_.uses.push_back({part.name.span, lang::Referent::of(symbol, part)});
      }
    }
  }
}

const lang::Module* Analysis::find_module(uint32_t file) {
  return modules_ && file < modules_->all().size() ? &modules_->all()[file] : nullptr;
}

const lang::Module* Analysis::find_module(std::string_view name) {
  uint32_t file = main_file;
  while (find_module(file) != nullptr && sources_.path(file) != name) {
    ++file;
  }
  return find_module(file);
}

// The latest, so that in `Point { x }` it is the variable and not the field.
const lang::Use* Analysis::use_at(uint32_t file, uint32_t offset) const {
  const auto found = std::find_if(index_.uses.rbegin(), index_.uses.rend(), [&](const lang::Use& use) {
    return use.span.holds({file, offset, offset});
  });
  return found == index_.uses.rend() ? nullptr : &*found;
}

std::vector<lang::Span> Analysis::uses_of(const lang::Referent& referent) const {
  std::vector<lang::Span> spans;
  for (const lang::Use& use : index_.uses) {
    if (use.referent.is_same_as(referent)) {
      spans.push_back(use.span);
    }
  }
  std::sort(spans.begin(), spans.end());
  spans.erase(std::unique(spans.begin(), spans.end()), spans.end());
  return spans;
}

// The tree lists an expression after its parts.
const lang::Expression* Analysis::expression_at_cursor() {
  const auto ends_there = [&](const lang::Expression& any) {
    return index_.cursor && any.span.end == index_.cursor->end;
  };
  return modules_ ? modules_->main().tree.expressions.find(ends_there) : nullptr;
}

const lang::Type* Analysis::type_at_cursor(const lang::Expression& expression) {
  return checker_ ? checker_->type_at_cursor(expression) : nullptr;
}

const lang::Module* Analysis::file_at_cursor(const lang::Expression& owner) {
  return checker_ ? checker_->file_at_cursor(owner) : nullptr;
}

}  // namespace mote::lsp
