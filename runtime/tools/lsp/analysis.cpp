#include "tools/lsp/analysis.hpp"

#include <algorithm>
#include <map>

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
  for (uint32_t file = main_file; find_module(file) != nullptr && (!cursor || file == main_file); ++file) {
    index_generic_names(*find_module(file));
  }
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
        for (size_t field = 0; part.payload != nullptr && field < part.payload->members.size(); ++field) {
          const lang::Binder& inner = part.payload->members[field];
          index_.uses.push_back({inner.name.span, lang::Referent::of(symbol, inner)});
        }
      }
    }
  }
}

// The checker matches `T` with what it stands for without looking it up, so the syntax has to tell where it is named.
void Analysis::index_generic_names(const lang::Module& module) {
  std::map<uint32_t, const lang::Symbol*> generics;  // by where each ends
  for (const lang::Symbol& symbol : module.symbols) {
    if (symbol.is_generic()) {
      generics[symbol.declaration->extent.end] = &symbol;
    }
  }
  if (generics.empty()) {
    return;
  }
  std::map<lang::Span, std::optional<lang::Span>> known;
  for (const lang::Use& use : index_.uses) {
    if (use.span.file == module.file) {
      known[use.span] = use.referent.declared;
    }
  }
  const auto index_word = [&](const lang::Word& word) {
    const auto owner = generics.lower_bound(word.span.end);
    if (owner == generics.end() || !owner->second->declaration->extent.holds(word.span)) {
      return;
    }
    for (const lang::Binder& name : owner->second->declaration->generics) {
      // A local may hide it.
      if (name.name.text == word.text && (!known.contains(word.span) || known[word.span] == name.name.span)) {
        index_.uses.push_back({word.span, lang::Referent::of(*owner->second, name)});
      }
    }
  };
  for (const auto& [end, symbol] : generics) {
    for (const lang::Binder& name : symbol->declaration->generics) {
      index_word(name.name);
    }
  }
  for (const lang::Expression* expression : module.tree.expressions.all()) {
    if (expression->kind == lang::Expression::Kind::name) {
      index_word(expression->word);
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

bool Analysis::has_receiver(const lang::Expression& callee) const {
  if (callee.kind != lang::Expression::Kind::member) {
    return false;
  }
  const lang::Use* owner = use_at(callee.span.file, callee.first->span.end);
  return owner == nullptr || owner->referent.kind != lang::Referent::Kind::file;
}

bool Analysis::takes_receiver(const lang::Symbol& function, const lang::Type& type) {
  return checker_ && checker_->takes_receiver(function, type);
}

}  // namespace mote::lsp
