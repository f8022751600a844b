#include "tools/lsp/description.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "lang/check/checker.hpp"
#include "lang/syntax/spacing.hpp"
#include "tools/lsp/analysis.hpp"

namespace mote::lsp {
namespace {

using lang::Declaration;
using lang::Referent;
using lang::Sources;
using lang::Span;
using lang::Symbol;

constexpr size_t longest_shown_value = 80;
constexpr size_t longest_shown_type = 2000;

std::string_view trimmed(std::string_view text) {
  text = text.substr(0, text.find_last_not_of(" \t\r") + 1);
  return text.substr(std::min(text.find_first_not_of(" \t"), text.size()));
}

// What a line says, if it is a `//` comment.
std::optional<std::string_view> comment_in(std::string_view line) {
  return trimmed(line).starts_with("//") ? std::optional(trimmed(trimmed(line).substr(2))) : std::nullopt;
}

// The comment lines right above a name and the comment after it, if it is the first that its line declares.
std::string comments_on(const Sources& sources, Span name) {
  const std::string_view text = sources.text(name.file);
  const uint32_t line_start = name.start - (sources.origin(name).column - 1);
  const auto line_end = static_cast<uint32_t>(std::min(text.find('\n', name.end), text.size()));
  const lang::Tokens line = lang::tokenize(sources, {name.file, line_start, line_end});
  const auto first = std::find_if(line.tokens.begin(), line.tokens.end(),
                                  [](const lang::Token& token) { return token.kind != lang::Token::Kind::keyword; });
  if (first->span != name) {
    return {};
  }
  std::vector<std::string_view> lines;
  if (const auto after = comment_in(sources.text({name.file, line.tokens.end()[-2].span.end, line_end}))) {
    lines.push_back(*after);
  }
  for (std::string_view above = text.substr(0, line_start); !above.empty();) {
    above.remove_suffix(1);
    const size_t start = above.rfind('\n') + 1;
    const auto comment = comment_in(above.substr(start));
    if (!comment) {
      break;
    }
    lines.push_back(*comment);
    above = above.substr(0, start);
  }
  return fmt::format("{}", fmt::join(lines.rbegin(), lines.rend(), "\n"));
}

std::string spell_binder(const Sources& sources, const lang::Binder& binder) {
  // The type of a field such as `hp = 3` is not written.
  const bool shows_type = binder.type != nullptr && binder.type->span.start < binder.type->span.end;
  return std::string(binder.name.text) + (shows_type ? ": " + single_line(sources, binder.type->span) : "") +
         (binder.value != nullptr ? " = " + single_line(sources, binder.value->span) : "");
}

std::string spell_generics(const Sources& sources, const Declaration& declaration) {
  return declaration.generics.empty() ? "" : single_line(sources, declaration.generics_span);
}

std::string spell_signature(const Sources& sources, const Declaration& declaration) {
  std::vector<std::string> parameters(declaration.members.size());
  std::transform(declaration.members.begin(), declaration.members.end(), parameters.begin(),
                 [&](const lang::Binder& parameter) { return spell_binder(sources, parameter); });
  const lang::TypeSyntax* result = declaration.binder.type;
  return fmt::format("{}({}){}", spell_generics(sources, declaration), fmt::join(parameters, ", "),
                     result != nullptr ? " -> " + single_line(sources, result->span) : "");
}

// The type; then a constant's value as it is written and, for an int that is worked out, what it comes to.
std::string spell_value(const Sources& sources, const Symbol& symbol) {
  const lang::Node* value = symbol.value;
  const lang::Expression* written = symbol.declaration->binder.value;
  std::string text = value != nullptr ? ": " + value->type->name : "";
  if (symbol.declaration->kind != Declaration::Kind::constant || written == nullptr ||
      sources.text(written->span).size() > longest_shown_value) {
    return text;
  }
  text += " = " + single_line(sources, written->span);
  const bool is_int =
      value != nullptr && value->is(lang::Node::Kind::constant) && value->type->is(lang::Type::Kind::integer);
  return is_int && !text.ends_with(fmt::format("= {}", value->value)) ? fmt::format("{}  // {}", text, value->value)
                                                                      : text;
}

std::string spell_symbol(const Sources& sources, const Symbol& symbol, bool in_full) {
  if (symbol.declaration == nullptr) {
    return symbol.builtin != nullptr ? fmt::format("fn {}{}", symbol.name, symbol.builtin->signature)
                                     : std::string(symbol.name);
  }
  const Declaration& declaration = *symbol.declaration;
  const std::string start = single_line(sources, declaration.extent.through(declaration.binder.name.span));
  if (symbol.kind == Symbol::Kind::type) {
    const std::string_view whole = sources.text(declaration.extent);
    // No cart can name the fields of a pool, a table or a handle.
    const bool is_opaque = symbol.is_generic() && declaration.extent.file == Analysis::prelude_file;
    return in_full && !is_opaque && whole.size() <= longest_shown_type ? std::string(whole)
                                                                       : start + spell_generics(sources, declaration);
  }
  return start +
         (symbol.kind == Symbol::Kind::value ? spell_value(sources, symbol) : spell_signature(sources, declaration));
}

std::string spell_part(const Sources& sources, const Referent& referent) {
  const lang::Binder& part = *referent.binder;
  switch (kind_of(referent)) {
    case NameKind::member:
      return fmt::format("{}.{}", referent.symbol->name,
                         single_line(sources, part.payload != nullptr ? part.payload->extent : part.name.span));
    case NameKind::generic_name: return spell_symbol(sources, *referent.symbol, false);
    default: return spell_binder(sources, part);
  }
}

std::string spell(const Sources& sources, const Referent& referent, bool in_full) {
  const std::string name(referent.name);
  switch (referent.kind) {
    case Referent::Kind::symbol: return spell_symbol(sources, *referent.symbol, in_full);
    case Referent::Kind::local: return referent.type != nullptr ? name + ": " + referent.type->name : name;
    case Referent::Kind::method: return name + std::string(referent.method->signature);
    case Referent::Kind::part: return spell_part(sources, referent);
    default: return {};
  }
}

std::string help_on(const Sources& sources, const Referent& referent) {
  if (referent.declared) {
    return referent.kind == Referent::Kind::file ? opening_comment(sources.text(referent.declared->file))
                                                 : comments_on(sources, *referent.declared);
  }
  if (referent.method != nullptr) {
    return std::string(referent.method->help);
  }
  return std::string(referent.symbol->builtin != nullptr ? referent.symbol->builtin->help : "");
}

NameKind kind_of_symbol(const Symbol& symbol) {
  if (symbol.declaration == nullptr) {
    return symbol.builtin != nullptr ? NameKind::function : NameKind::record;
  }
  return kind_of(*symbol.declaration);
}

NameKind kind_of_part(const Referent& referent) {
  const std::vector<lang::Binder>& generics = referent.symbol->declaration->generics;
  if (std::any_of(generics.begin(), generics.end(), [&](const lang::Binder& one) { return &one == referent.binder; })) {
    return NameKind::generic_name;
  }
  if (referent.symbol->kind != Symbol::Kind::type) {
    return NameKind::variable;
  }
  // The field of a struct or of a payload has a type or a value, and a member has neither.
  const bool is_field = referent.binder->type != nullptr || referent.binder->value != nullptr;
  return is_field ? NameKind::field : NameKind::member;
}

}  // namespace

NameKind kind_of(const Declaration& declaration) {
  switch (declaration.kind) {
    case Declaration::Kind::constant: return NameKind::constant;
    case Declaration::Kind::variable: return NameKind::variable;
    case Declaration::Kind::enumeration: return NameKind::enumeration;
    case Declaration::Kind::record: return NameKind::record;
    default: return NameKind::function;
  }
}

NameKind kind_of(const Referent& referent) {
  switch (referent.kind) {
    case Referent::Kind::symbol: return kind_of_symbol(*referent.symbol);
    case Referent::Kind::local: return NameKind::variable;
    case Referent::Kind::method: return referent.method->arguments ? NameKind::method : NameKind::field;
    case Referent::Kind::file: return NameKind::file;
    default: return kind_of_part(referent);
  }
}

Description describe(const Sources& sources, const Referent& referent, bool in_full) {
  return {kind_of(referent), spell(sources, referent, in_full), help_on(sources, referent)};
}

std::string opening_comment(std::string_view text) {
  std::vector<std::string_view> lines;
  while (const auto comment = comment_in(text.substr(0, text.find('\n')))) {
    lines.push_back(*comment);
    text.remove_prefix(std::min(text.find('\n'), text.size() - 1) + 1);
  }
  return fmt::format("{}", fmt::join(lines, "\n"));
}

}  // namespace mote::lsp
