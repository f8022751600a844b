#include "tools/lsp/quick_fixes.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/names.hpp"
#include "lang/syntax/lexer.hpp"
#include "tools/lsp/missing_import.hpp"
#include "tools/lsp/rename.hpp"

namespace mote::lsp {
namespace {

using lang::Span;

// What stands between each pair of backticks.
std::vector<std::string> quoted_in(std::string_view text) {
  std::vector<std::string> quotes;
  while (std::count(text.begin(), text.end(), '`') >= 2) {
    text.remove_prefix(text.find('`') + 1);
    text.remove_prefix(quotes.emplace_back(text.substr(0, text.find('`'))).size() + 1);
  }
  return quotes;
}

// It takes whole lines if the code has them to itself, and leaves no two blank ones together.
Splice removal_of(std::string_view source, Span code, bool with_comment_above) {
  const auto line_start = [&](size_t offset) { return offset == 0 ? 0 : source.rfind('\n', offset - 1) + 1; };
  const auto is_comment = [&](size_t offset) { return source.substr(offset).starts_with("//"); };
  const size_t rest = std::min(source.find_first_not_of(' ', code.end), source.size());
  size_t end = std::min(source.find('\n', code.end), source.size());
  size_t start = line_start(code.start);
  if (start != code.start || (rest != end && !is_comment(rest))) {
    return {code.start, static_cast<uint32_t>(rest + (source.substr(rest).starts_with(';') ? 1 : 0)), ""};
  }
  while (with_comment_above && start > 0 && is_comment(line_start(start - 1))) {
    start = line_start(start - 1);
  }
  const bool follows_gap = start == 0 || source.substr(0, start).ends_with("\n\n");
  end += follows_gap && source.substr(end).starts_with("\n\n") ? 2 : 1;
  return {static_cast<uint32_t>(start), static_cast<uint32_t>(std::min(end, source.size())), ""};
}

// Finds the cures for one diagnostic.
class Mender {
 public:
  Mender(Workspace& workspace, const std::string& path, const View& view, const Diagnostic& diagnostic)
      : workspace_(workspace), path_(path), view_(view), diagnostic_(diagnostic) {}

  std::vector<QuickFix> run() {
    const std::string& message = diagnostic_.message;
    if (message.starts_with("this `match` leaves out")) {
      add_arms();
    }
    if (diagnostic_.severity == Diagnostic::Severity::warning) {
      heed_warning();
    }
    follow_hint();
    if (message.starts_with("unknown name ")) {
      add_imports();
      if (after().starts_with(" = ")) {
        try_out(fmt::format("Declare `{}` with `var`", marked()), insert(span_.start, "var "));
      }
    }
    return std::move(fixes_);
  }

 private:
  [[nodiscard]] Span find_span() const {
    const uint32_t start = offset_of(source_, {diagnostic_.line - 1U}) + diagnostic_.column - 1;
    return {view_.module->file, start, std::min<uint32_t>(start + diagnostic_.length, source_.size())};
  }

  [[nodiscard]] std::string_view marked() const { return sources_.text(span_); }
  [[nodiscard]] std::string_view after() const { return source_.substr(span_.end); }
  static Splice insert(uint32_t offset, std::string text) { return {offset, offset, std::move(text)}; }
  [[nodiscard]] Splice replace(std::string text) const { return {span_.start, span_.end, std::move(text)}; }

  void offer(std::string title, const Splice& splice) {
    fixes_.push_back({std::move(title), diagnostic_, {{path_, as_edits(sources_, span_.file, {splice})}}});
  }

  // A hint's code may be no more than an example, so it is offered only if it leaves no error in that place. The cure
  // of a warning must leave none anywhere.
  void try_out(std::string title, const Splice& splice) {
    const View draft = workspace_.draft_view(path_, {{diagnostic_.file, spliced(source_, {splice})}});
    const uint32_t start = std::min(splice.start, span_.start);
    const uint32_t end = offset_after(std::max(splice.end, span_.end), {splice});
    const auto is_there = [&](const Diagnostic& error) {
      if (draft.module == nullptr || diagnostic_.severity == Diagnostic::Severity::warning) {
        return true;
      }
      if (error.file != diagnostic_.file) {
        return false;
      }
      const uint32_t place =
          offset_of(draft.analysis->sources().text(draft.module->file), {error.line - 1U}) + error.column - 1;
      return place <= end && start < place + error.length;
    };
    if (std::none_of(draft.analysis->diagnostics().begin(), draft.analysis->diagnostics().end(), is_there)) {
      offer(std::move(title), splice);
    }
  }

  void follow_hint() {
    const std::string& hint = diagnostic_.hint;
    const std::vector<std::string> code = quoted_in(hint);
    if (hint.starts_with("did you mean ")) {
      const auto word = std::find_if_not(marked().rbegin(), marked().rend(), continues_name) - marked().rbegin();
      offer(fmt::format("Change to `{}`", code[0]), {span_.end - static_cast<uint32_t>(word), span_.end, code[0]});
    } else if (hint.find("add `()`") != std::string::npos || diagnostic_.message.starts_with("`start` takes a call")) {
      try_out("Add `()`", insert(span_.end, "()"));
    } else if (hint == "leave out the `()`" && after().starts_with("()")) {
      try_out("Remove `()`", {span_.end, span_.end + 2, ""});
    } else if (hint.starts_with("test it with `!= none`")) {
      try_out("Add `!= none`", insert(span_.end, " != none"));
    } else if (hint == "add `.mote`") {
      try_out("Add `.mote`", insert(span_.end - 1, ".mote"));
    } else if (hint.starts_with("put it in a string")) {
      try_out("Put it in a string", replace(fmt::format("\"{{{}}}\"", marked())));
    } else if (hint.ends_with("write `return`")) {
      try_out("Add `return`", insert(span_.start, "return "));
    } else if (hint.starts_with("write `start ") && hint.ends_with("(...)`")) {
      try_out("Add `start`", insert(span_.start, "start "));
    } else if (hint.starts_with("for a file of your own")) {
      try_out(fmt::format("Change to `{}`", code[0]), replace(code[0].substr(code[0].find('"'))));
    } else if (hint == "assign with `=`") {
      const auto sign = static_cast<uint32_t>(source_.find("==", span_.start));
      try_out("Change `==` to `=`", {sign, sign + 1, ""});
    } else if (hint.starts_with("declare a variable with") || hint.starts_with("declare a function with")) {
      try_out(fmt::format("Change to `{}`", code[0]), replace(code[0]));
    } else if (hint.starts_with("write ") && code.size() <= 2) {
      std::for_each(code.begin(), code.end(), [&](const std::string& choice) { try_code(choice); });
    }
  }

  void heed_warning() {
    const std::string& hint = diagnostic_.hint;
    if (hint.starts_with("remove it, or call it")) {
      mark_as_unused();
    }
    if (hint.starts_with("remove ")) {
      remove_declaration();
    }
    const lang::Use* copy = view_.analysis->use_at(span_.file, span_.start);
    if (hint.starts_with("to change the ") && copy != nullptr && copy->referent.declared) {
      make_reference(*copy->referent.declared);
    }
  }

  // A parameter's name may be in calls too, and in other files.
  void mark_as_unused() {
    const std::string name = "_" + std::string(marked());
    try {
      fixes_.push_back({fmt::format("Rename to `{}`", name), diagnostic_,
                        rename(workspace_, path_, range_of(sources_, span_).start, name)});
    } catch (const Refusal&) {  // that name is taken
    }
  }

  // Only an import or a declaration at the top of the file, since a local's value may be a call that has effects. Its
  // comment goes with it.
  void remove_declaration() {
    for (const lang::Declaration& declaration : view_.module->tree.declarations) {
      const bool is_import = declaration.kind == lang::Declaration::Kind::import;
      if ((is_import ? declaration.span : declaration.binder.name.span).start == span_.start) {
        try_out(is_import ? "Remove the import" : fmt::format("Remove `{}`", marked()),
                removal_of(source_, declaration.extent, !is_import));
      }
    }
  }

  void make_reference(Span name) {
    const size_t before = source_.find_last_not_of(' ', name.start - 1) + 1;
    const size_t colon = source_.find_first_not_of(' ', name.end);
    if (source_.substr(0, before).ends_with("var")) {
      try_out("Change `var` to `ref`", {static_cast<uint32_t>(before - 3), static_cast<uint32_t>(before), "ref"});
    } else if (source_.substr(colon).starts_with(':')) {
      try_out("Take it by `ref`", insert(source_.find_first_not_of(' ', colon + 1), "ref "));
    }
  }

  void try_code(const std::string& code) {
    Splice splice = replace(code);
    splice.end += code.ends_with("()") && after().starts_with("()") ? 2 : 0;
    splice.end += code == "!" && after().starts_with(' ') ? 1 : 0;
    try_out(fmt::format("Change to `{}`", code), splice);
  }

  void add_imports() {
    for (const std::string& line : imports_with(workspace_, path_, marked(), after().starts_with('.'))) {
      offer(fmt::format("Add `{}`", line), add_import(sources_, *view_.module, line));
    }
  }

  // The enum that a `match` is on.
  const lang::Declaration* subject_of(const lang::Statement& match, View& view) {
    const Span subject{Analysis::main_file, match.first->span.end - 1, match.first->span.end};
    view = workspace_.truncated_view(path_, {std::string(source_), subject});
    const auto is_subject = [&](const lang::Expression& any) {
      return any.span.start == match.first->span.start && any.span.end == subject.end;
    };
    const lang::Expression* found = view.module != nullptr ? view.module->tree.expressions.find(is_subject) : nullptr;
    const lang::Type* type = found != nullptr ? view.analysis->type_at_cursor(*found) : nullptr;
    return type != nullptr && type->symbol != nullptr ? type->symbol->declaration : nullptr;
  }

  // Of the first block after that offset.
  [[nodiscard]] uint32_t closing_brace(uint32_t offset) const {
    int depth = 0;
    for (const lang::Token& token : tokenize(sources_, {span_.file, offset, sources_.whole(span_.file).end}).tokens) {
      depth += token.is("{") ? 1 : 0;
      if (token.is("}") && --depth == 0) {
        return token.span.start;
      }
    }
    return source_.size();
  }

  void add_arms() {
    const lang::Statement* match = view_.module->tree.statements.find([&](const lang::Statement& any) {
      return any.kind == lang::Statement::Kind::match && any.span.start == span_.start;
    });
    View view;
    const lang::Declaration* subject = match != nullptr ? subject_of(*match, view) : nullptr;
    if (subject == nullptr) {
      return;
    }
    std::set<std::string_view> covered;
    for (const lang::Arm& arm : match->arms) {
      for (const lang::Expression* pattern : arm.conditions) {
        covered.insert((pattern->kind == lang::Expression::Kind::call ? pattern->first : pattern)->word.text);
      }
    }
    const size_t line_start = source_.rfind('\n', span_.start) + 1;
    const std::string indent(source_.substr(line_start, source_.find_first_not_of(" \t", line_start) - line_start));
    const bool gives_value = view_.module->tree.expressions.find([&](const lang::Expression& any) {
      return any.kind == lang::Expression::Kind::match && any.statement == match;
    }) != nullptr;
    std::string arms;
    for (const lang::Binder& member : subject->members) {
      const std::string_view name = member.name.text;
      const std::string body = gives_value ? fmt::format("fail(\"no value for .{}\")", name) : "{}";
      arms += covered.contains(name) ? "" : fmt::format("\n{}    .{} => {}", indent, name, body);
    }
    const uint32_t brace = closing_brace(match->first->span.end);
    const auto last = static_cast<uint32_t>(source_.find_last_not_of(" \t\n", brace - 1) + 1);
    offer("Add the missing arms", {last, brace, arms + "\n" + indent});
  }

  Workspace& workspace_;
  const std::string& path_;
  const View& view_;
  const Diagnostic& diagnostic_;
  const lang::Sources& sources_ = view_.analysis->sources();
  const std::string_view source_ = sources_.text(view_.module->file);
  const Span span_ = find_span();
  std::vector<QuickFix> fixes_;
};

}  // namespace

std::vector<QuickFix> quick_fixes(Workspace& workspace, const std::string& path, const Range& range) {
  const View view = workspace.cart_view(path);
  std::vector<QuickFix> fixes;
  const std::vector<Diagnostic>& errors = view.analysis->diagnostics();
  for (const Diagnostic& diagnostic : errors.empty() ? view.analysis->warnings() : errors) {
    const size_t line = diagnostic.line - 1;
    if (view.module != nullptr && view.root + diagnostic.file == path && range.start.line <= line &&
        line <= range.end.line) {
      const std::vector<QuickFix> cures = Mender(workspace, path, view, diagnostic).run();
      fixes.insert(fixes.end(), cures.begin(), cures.end());
    }
  }
  return fixes;
}

}  // namespace mote::lsp
