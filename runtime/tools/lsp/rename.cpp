#include "tools/lsp/rename.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/names.hpp"
#include "formats/refusal.hpp"
#include "lang/syntax/lexer.hpp"
#include "tools/loading/cart_sources.hpp"
#include "tools/lsp/description.hpp"
#include "tools/lsp/meanings.hpp"

namespace mote::lsp {
namespace {

using lang::Declaration;
using lang::Referent;
using lang::Span;

// The console calls these functions of the main file by their names.
bool is_hook(std::string_view name) {
  const auto hooks = {hook::init,     hook::update,    hook::draw,      hook::autoplay,
                      hook::reloaded, hook::configure, hook::check_map, hook::draw_map_screen};
  return std::find(hooks.begin(), hooks.end(), name) != hooks.end();
}

[[noreturn]] void refuse_rename(const std::string& message) { refuse_file({}, message); }

std::string place_text(const lang::Sources& sources, Span span) {
  return fmt::format("{}:{}", sources.path(span.file), sources.origin(span).line);
}

bool is_in_library(const lang::Sources& sources, uint32_t file) {
  return file == Analysis::prelude_file || sources.path(file).starts_with(library_prefix);
}

bool is_field(const Referent& referent) { return kind_of(referent) == NameKind::field; }

// The name that is to change.
struct Target {
  View view;  // of the document
  Span span;
  Referent referent;

  [[nodiscard]] const lang::Sources& sources() const { return view.analysis->sources(); }
  [[nodiscard]] std::string_view name() const { return sources().text(span); }
  [[nodiscard]] bool is_prefix() const { return referent.kind == Referent::Kind::file; }
  [[nodiscard]] bool is_main_function() const {
    return referent.kind == Referent::Kind::symbol && referent.symbol->kind == lang::Symbol::Kind::function &&
           referent.declared->file == Analysis::main_file;
  }
};

bool has_alias(const Declaration& import) { return import.binder.name && import.binder.name.span != import.span; }

// A prefix is declared by its file's `as`, or else by the name of the file that is imported.
const Declaration* import_named(const lang::Module& module, std::string_view prefix) {
  const auto known = module.imports.find(prefix);
  for (const Declaration& declaration : module.tree.declarations) {
    const bool is_its_file = known != module.imports.end() &&
                             std::count(module.mentions.begin(), module.mentions.end(),
                                        std::pair<Span, const lang::Module*>(declaration.span, known->second)) > 0;
    if (is_its_file && !declaration.for_tests && (!declaration.binder.name || declaration.binder.name.text == prefix)) {
      return &declaration;
    }
  }
  return nullptr;
}

std::optional<Target> find_target(Workspace& workspace, const std::string& path, Position position) {
  const View view = workspace.cart_view(path);
  if (view.module == nullptr) {
    return std::nullopt;
  }
  const uint32_t offset = offset_of(workspace.source_of(path), position);
  const Span cursor{view.module->file, offset, offset};
  for (const Declaration& declaration : view.module->tree.declarations) {
    const lang::Word alias = declaration.binder.name;
    if (declaration.kind == Declaration::Kind::import && declaration.extent.holds(cursor)) {
      const auto file = view.module->imports.find(alias.text);
      if (!has_alias(declaration) || !alias.span.holds(cursor) || file == view.module->imports.end()) {
        refuse_rename("this names a file, which cannot be renamed from here");
      }
      return Target{view, alias.span, Referent::of(*file->second, alias.text)};
    }
  }
  const lang::Use* use = view.analysis->use_at(cursor.file, offset);
  if (use == nullptr) {
    return std::nullopt;
  }
  const Target target{view, use->span, use->referent};
  const std::optional<Span> declared = target.referent.declared;
  if (target.is_prefix() ? import_named(*view.module, target.name()) == nullptr
                         : !declared || declared->file == Analysis::prelude_file) {
    refuse_rename(fmt::format("`{}` is built in, or is named by the cart's assets", target.name()));
  }
  if (!target.is_prefix() && is_in_library(target.sources(), declared->file)) {
    refuse_rename(fmt::format("`{}` belongs to the standard library", target.name()));
  }
  if (target.is_main_function() && is_hook(target.name())) {
    refuse_rename(fmt::format("the console calls `{}` by that name", target.name()));
  }
  return target;
}

void check_new_name(const Target& target, const std::string& name) {
  if (!is_word(name)) {
    refuse_rename(fmt::format("`{}` is not a name, which has letters, digits and `_`, and starts with no digit", name));
  }
  if (is_keyword(name)) {
    refuse_rename(fmt::format("`{}` is a reserved word", name));
  }
  if (target.is_main_function() && is_hook(name)) {
    refuse_rename(fmt::format("the console would call a function named `{}`", name));
  }
  // A field or a member is always named together with its owner, so it hides nothing.
  const Referent& referent = target.referent;
  if (target.is_prefix() || is_field(referent) || kind_of(referent) == NameKind::member) {
    return;
  }
  if (target.view.analysis->find_module(Analysis::prelude_file)->find_public(name) != nullptr) {
    refuse_rename(fmt::format("`{}` is built in, and would be hidden", name));
  }
  for (const auto& [prefix, file] : target.view.analysis->find_module(referent.declared->file)->imports) {
    if (file->is_library && file->find_public(name) != nullptr) {
      refuse_rename(fmt::format("`{}` is a name of the library `{}`, and would be hidden", name, prefix));
    }
  }
}

// The cart, and then each of its files that nothing imports yet but that has one of the two names, by their paths.
std::map<std::string, View> views_to_rename_in(Workspace& workspace, const std::string& path, const Target& target,
                                               const std::string& new_name) {
  std::map<std::string, View> views{{path, target.view}};
  for (const std::string& other : target.is_prefix() ? std::set<std::string>() : workspace.sources_beside(path)) {
    const std::string name = other.substr(target.view.root.size());
    const auto has_it = [&](const auto& entry) { return entry.second.analysis->find_module(name) != nullptr; };
    if (std::any_of(views.begin(), views.end(), has_it)) {
      continue;
    }
    const std::string text = workspace.text_of(other);
    if (name == main_source || text.find(target.name()) != std::string::npos ||
        text.find(new_name) != std::string::npos) {
      views[other] = workspace.cart_view(other);
    }
  }
  return views;
}

// Finds the edits in one file.
class FileRenamer {
 public:
  FileRenamer(const Target& target, const Analysis& analysis, const lang::Module& module)
      : target_(target), analysis_(analysis), sources_(analysis.sources()), module_(module) {}

  Splices run(const std::string& new_name) {
    gather_uses();
    insist_on_known_meanings();
    Splices splices;
    if (target_.is_prefix()) {
      const Declaration& import = *import_named(module_, target_.name());
      const Span alias = import.binder.name.span;
      splices.push_back(has_alias(import) ? Splice{alias.start, alias.end, new_name}
                                          : Splice{import.span.end, import.span.end, " as " + new_name});
    }
    for (const auto& [span, referents] : uses_) {
      if (std::any_of(referents.begin(), referents.end(), [&](const Referent* one) { return is_target(*one); })) {
        splices.push_back({span.start, span.end, respell(span, referents, new_name)});
      }
    }
    std::sort(splices.begin(), splices.end(), [](const Splice& a, const Splice& b) { return a.start < b.start; });
    return splices;
  }

 private:
  [[nodiscard]] bool is_target(const Referent& referent) const { return Meaning::of(sources_, referent) == meaning_; }

  void gather_uses() {
    for (const auto& [span, referent] : analysis_.index().uses) {
      if (span.file == module_.file && sources_.text(span) == target_.name()) {
        uses_[span].push_back(&referent);
      }
    }
    for (const auto& [library_name, file] : module_.mentions) {
      uses_.erase(library_name);
    }
  }

  // The checker passes over the rest of a statement that has an error, and so may have missed a use. That also happens,
  // with no message, in a generic that nothing uses. A field there belongs to no struct yet.
  void insist_on_known_meanings() const {
    const std::vector<Diagnostic>& errors = analysis_.diagnostics();
    const auto is_here = [&](const Diagnostic& error) { return error.file == sources_.path(module_.file); };
    for (const lang::Token& token : tokenize(sources_, module_.is_library ? Span{} : reach()).tokens) {
      const Declaration* owner = token.is(target_.name()) ? declaration_at(token.span) : nullptr;
      if (!token.is(target_.name()) || uses_.contains(token.span) ||
          (owner != nullptr && owner->kind == Declaration::Kind::import)) {
        continue;
      }
      const std::string doubt =
          fmt::format("there is no telling what `{}` means at {}", token.text, place_text(sources_, token.span));
      if (!errors.empty()) {
        const auto error = std::find_if(errors.begin(), errors.end(), is_here);
        const Diagnostic& first = error != errors.end() ? *error : errors.front();
        refuse_rename(fmt::format("{}; mend the error at {}:{} first", doubt, first.file, first.line));
      }
      if (owner != nullptr && !owner->generics.empty() && !is_field(target_.referent) && is_expression(token.span)) {
        refuse_rename(fmt::format("{}, until something uses `{}`", doubt, owner->binder.name.text));
      }
    }
  }

  // Whether the word is a name there in a way that the target could be.
  [[nodiscard]] bool is_expression(Span word) const {
    const bool may_be_local =
        kind_of(target_.referent) == NameKind::variable && target_.referent.kind != Referent::Kind::symbol;
    return module_.tree.expressions.find([&](const lang::Expression& any) {
      return any.word.span == word && (!may_be_local || any.kind == lang::Expression::Kind::name);
    }) != nullptr;
  }

  // The part of the file in which the target could be named.
  [[nodiscard]] Span reach() const {
    if (target_.referent.kind != Referent::Kind::local && kind_of(target_.referent) != NameKind::generic_name) {
      return sources_.whole(module_.file);
    }
    const Declaration* owner = declaration_at({module_.file, meaning_.span->start, meaning_.span->end});
    return owner != nullptr && sources_.path(module_.file) == meaning_.file_or_name ? owner->extent : Span{};
  }

  [[nodiscard]] const Declaration* declaration_at(Span span) const {
    const std::vector<Declaration>& all = module_.tree.declarations;
    const auto found =
        std::find_if(all.begin(), all.end(), [&](const Declaration& any) { return any.extent.holds(span); });
    return found != all.end() ? &*found : nullptr;
  }

  // The `hp` of `{ hp }` is a field and a value at once, and only one of them changes.
  [[nodiscard]] std::string respell(Span span, const std::vector<const Referent*>& referents,
                                    const std::string& new_name) const {
    const auto has_shorthand = [&](const lang::Expression& literal) {
      return std::any_of(literal.items.begin(), literal.items.end(), [&](const lang::Labelled& item) {
        return item.label.span == span && item.value->span == span;
      });
    };
    const bool is_shorthand = referents.size() > 1 && module_.tree.expressions.find(has_shorthand) != nullptr;
    for (const Referent* other : referents) {
      if (!is_target(*other) && (!is_shorthand || is_field(*other) == is_field(target_.referent))) {
        refuse_rename(fmt::format("`{}` at {} has another meaning too", target_.name(), place_text(sources_, span)));
      }
    }
    if (is_in_library(sources_, module_.file)) {
      refuse_rename(
          fmt::format("the library uses `{}` by that name, at {}", target_.name(), place_text(sources_, span)));
    }
    return !is_shorthand                ? new_name
           : is_field(target_.referent) ? fmt::format("{}: {}", new_name, target_.name())
                                        : fmt::format("{}: {}", target_.name(), new_name);
  }

  const Target& target_;
  const Meaning meaning_ = Meaning::of(target_.sources(), target_.referent);
  const Analysis& analysis_;
  const lang::Sources& sources_;
  const lang::Module& module_;
  std::map<Span, std::vector<const Referent*>> uses_;  // of the target's spelling
};

void insist_on_same_meanings(const Analysis& before, const Analysis& after, const CartSplices& splices,
                             const std::string& new_name) {
  for (const Diagnostic& error : after.diagnostics()) {
    const auto is_on_its_line = [&](const Diagnostic& old) { return old.file == error.file && old.line == error.line; };
    if (std::none_of(before.diagnostics().begin(), before.diagnostics().end(), is_on_its_line)) {
      refuse_rename(fmt::format("`{}` would clash at {}:{}: {}", new_name, error.file, error.line, error.message));
    }
  }
  if (const std::optional<Span> changed = first_changed_meaning(before, after, splices)) {
    refuse_rename(fmt::format("`{}` would change what `{}` means at {}", new_name, before.sources().text(*changed),
                              place_text(before.sources(), *changed)));
  }
}

}  // namespace

std::optional<Edit> name_to_rename(Workspace& workspace, const std::string& path, Position position) {
  const std::optional<Target> target = find_target(workspace, path, position);
  return target ? std::optional(Edit{range_of(target->sources(), target->span), std::string(target->name())})
                : std::nullopt;
}

std::map<std::string, std::vector<Edit>> rename(Workspace& workspace, const std::string& path, Position position,
                                                const std::string& new_name) {
  const std::optional<Target> target = find_target(workspace, path, position);
  if (!target) {
    refuse_rename("there is no name here whose meaning is known");
  }
  if (new_name == target->name()) {
    return {};
  }
  check_new_name(*target, new_name);
  const std::map<std::string, View> views = views_to_rename_in(workspace, path, *target, new_name);

  CartSplices splices;
  Drafts drafts;
  std::map<std::string, std::vector<Edit>> edits;
  for (const auto& [start, view] : views) {
    const lang::Sources& sources = view.analysis->sources();
    for (uint32_t file = 0; view.analysis->find_module(file) != nullptr; ++file) {
      const lang::Module* module = view.analysis->find_module(file);
      const std::string& name = sources.path(file);
      const bool may_have_it = target->is_prefix() ? module == target->view.module
                                                   : sources.text(file).find(target->name()) != std::string::npos;
      Splices found = may_have_it ? FileRenamer(*target, *view.analysis, *module).run(new_name) : Splices();
      if (found.size() > splices[name].size()) {
        drafts[name] = spliced(sources.text(file), found);
        edits[view.root + name] = as_edits(sources, file, found);
        splices[name] = std::move(found);
      }
    }
  }
  for (const auto& [start, view] : views) {
    insist_on_same_meanings(*view.analysis, *workspace.draft_view(start, drafts).analysis, splices, new_name);
  }
  return edits;
}

}  // namespace mote::lsp
