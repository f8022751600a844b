#include "tools/lsp/answers.hpp"

#include <algorithm>

#include "core/names.hpp"
#include "lang/formatter.hpp"
#include "lang/syntax/spacing.hpp"
#include "tools/lsp/asset_places.hpp"

namespace mote::lsp {
namespace {

struct FoundName {
  View view;
  lang::Use use;
};

const lang::Use* use_in(const View& view, uint32_t offset) {
  return view.module != nullptr ? view.analysis->use_at(view.module->file, offset) : nullptr;
}

// An error can keep a name out of the file's index. The checker may still get to it from a cut.
std::optional<FoundName> name_at(Workspace& workspace, const std::string& path, Position position) {
  const std::string source = workspace.source_of(path);
  const uint32_t offset = offset_of(source, position);
  View view = workspace.file_view(path);
  const auto word_end = std::find_if_not(source.begin() + offset, source.end(), continues_name);
  const bool is_on_word = word_end != source.begin() && continues_name(word_end[-1]);
  if (is_on_word && use_in(view, offset) == nullptr && !view.analysis->diagnostics().empty()) {
    const auto cut = word_end != source.end() && *word_end == '(' ? truncate_after_callee : truncate_after_word;
    view = workspace.truncated_view(path, cut(source, word_end - source.begin()));
  }
  // In a generic, `item.hp` means something only for the types that the rest of the cart gives it.
  if (is_on_word && use_in(view, offset) == nullptr) {
    view = workspace.cart_view(path);
  }
  const lang::Use* use = use_in(view, offset);
  return use != nullptr ? std::optional(FoundName{view, *use}) : std::nullopt;
}

// A generic's parameter has its type as it is written, and not as it is in one instance.
lang::Referent as_written(const View& view, const lang::Referent& referent) {
  for (const auto& [span, other] : view.analysis->index().uses) {
    if (span == referent.declared && other.kind == lang::Referent::Kind::part && other.symbol->is_generic()) {
      return other;
    }
  }
  return referent;
}

// Finds the parameters between the first `(` of the signature and its `)`.
void mark_parameters(Signature& signature, const Truncation::OpenCall& call) {
  lang::Sources sources;
  const lang::Span code = sources.whole(sources.add("", signature.description.code));
  const std::vector<lang::SpacedToken> tokens = space_tokens(sources, code);
  auto token = std::find_if(tokens.begin(), tokens.end(), [](const lang::Token& any) { return any.is("("); });
  signature.active = call.label.empty() ? call.argument : SIZE_MAX;
  for (int depth = 1; token != tokens.end() && ++token != tokens.end();) {
    if (depth == 1 && token->is(")")) {
      break;
    }
    if (depth == 1 && token[-1].is_any({"(", ","})) {
      signature.active = token->text == call.label ? signature.parameters.size() : signature.active;
      signature.parameters.emplace_back(token->span.start, 0);
    }
    depth += (opens_bracket(*token) ? 1 : 0) - (closes_bracket(*token) ? 1 : 0);
    if (depth > 1 || !token->is(",")) {
      signature.parameters.back().second = token->span.end;
    }
  }
  signature.active = std::min(signature.active, signature.parameters.size());
}

}  // namespace

std::optional<Hover> hover(Workspace& workspace, const std::string& path, Position position) {
  const std::optional<FoundName> found = name_at(workspace, path, position);
  if (!found) {
    return std::nullopt;
  }
  const lang::Sources& sources = found->view.analysis->sources();
  return Hover{describe(sources, as_written(found->view, found->use.referent), true),
               range_of(sources, found->use.span)};
}

std::optional<Location> definition(Workspace& workspace, const std::string& path, Position position) {
  const std::optional<FoundName> found = name_at(workspace, path, position);
  if (!found) {
    return std::nullopt;
  }
  const lang::Referent& referent = found->use.referent;
  if (!referent.declared) {
    return std::nullopt;
  }
  const bool may_be_asset =
      referent.kind == lang::Referent::Kind::part && referent.declared->file == Analysis::prelude_file;
  const auto asset =
      may_be_asset ? find_asset(found->view.asset_files, referent.symbol->name, referent.name) : std::nullopt;
  return asset ? asset : workspace.locate(found->view, *referent.declared);
}

std::vector<Location> references(Workspace& workspace, const std::string& path, Position position,
                                 bool with_declaration) {
  std::vector<Location> locations;
  const View view = workspace.cart_view(path);
  if (const lang::Use* use = use_in(view, offset_of(workspace.source_of(path), position))) {
    for (const lang::Span span : view.analysis->uses_of(use->referent)) {
      if (span == use->referent.declared ? with_declaration : span.file != Analysis::prelude_file) {
        locations.push_back(workspace.locate(view, span));
      }
    }
  }
  return locations;
}

std::optional<Signature> signature(Workspace& workspace, const std::string& path, Position position) {
  const std::string source = workspace.source_of(path);
  std::optional<Truncation::OpenCall> call = truncate_while_typing(source, offset_of(source, position)).call;
  if (!call) {
    return std::nullopt;
  }
  const View view = workspace.truncated_view(path, truncate_after_callee(source, call->callee_end));
  const lang::Expression* callee = view.analysis->expression_at_cursor();
  if (callee == nullptr) {
    return std::nullopt;
  }
  const lang::Use* use = use_in(view, call->callee_end);
  const std::optional<lang::Referent> named = use != nullptr ? std::optional(use->referent) : std::nullopt;
  const NameKind kind = named ? kind_of(*named) : NameKind::variable;
  Signature result{named ? describe(view.analysis->sources(), *named) : Description{}};
  if (kind == NameKind::function) {
    call->argument += view.analysis->has_receiver(*callee) ? 1 : 0;
  } else if (kind != NameKind::method && (kind != NameKind::member || named->binder->payload == nullptr)) {
    const lang::Type* type = view.analysis->type_at_cursor(*callee);
    type = type != nullptr && type->is(lang::Type::Form::closure) ? type->signature : type;
    if (type == nullptr || !type->is(lang::Type::Kind::function)) {
      return std::nullopt;
    }
    result.description = named ? result.description : Description{NameKind::function, type->name};
  }
  mark_parameters(result, *call);
  return result;
}

// The edit leaves out the lines at either end that stay the same, so that the editor keeps its marks in them.
std::optional<Edit> formatting(const Workspace& workspace, const std::string& path) {
  const std::string text = workspace.text_of(path);
  std::string formatted;
  try {
    formatted = format_source(path, text);
  } catch (const Refusal&) {
    return std::nullopt;
  }
  if (formatted == text) {
    return std::nullopt;
  }
  const std::vector<std::string_view> before = lines_of(text);
  const std::vector<std::string_view> after = lines_of(formatted);
  const auto [old_start, new_start] = std::mismatch(before.begin(), before.end(), after.begin(), after.end());
  const auto [old_end, new_end] = std::mismatch(before.rbegin(), std::reverse_iterator(old_start), after.rbegin(),
                                                std::reverse_iterator(new_start));
  const Position end = old_end == before.rbegin() ? Position{before.size() - 1, utf16_length(before.back())}
                                                  : Position{static_cast<size_t>(old_end.base() - before.begin())};
  Edit edit{{{static_cast<size_t>(old_start - before.begin())}, end}};
  std::for_each(new_start, new_end.base(), [&](std::string_view line) { edit.text += line; });
  return edit;
}

}  // namespace mote::lsp
