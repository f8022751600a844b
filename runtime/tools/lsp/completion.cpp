#include "tools/lsp/completion.hpp"

#include <algorithm>
#include <filesystem>
#include <set>

#include "platform/disk_folder.hpp"
#include "platform/files.hpp"
#include "tools/loading/cart_sources.hpp"

namespace mote::lsp {
namespace {

using lang::Expression;
using lang::Referent;
using lang::Symbol;
using lang::Type;
using Rank = Completion::Rank;

void add_keywords(std::vector<Completion>& offers, std::initializer_list<const char*> words) {
  for (const char* word : words) {
    offers.push_back({word, Rank::keyword, {NameKind::keyword}});
  }
}

// The instances of generics and the functions without a name are symbols too.
bool is_nameable(const Symbol& symbol) { return symbol.declaration == nullptr || symbol.is_declared(); }

// Finds what may stand in place of the word at the cursor, from where the syntax tree has it and what the checker knew.
class Completer {
 public:
  Completer(Analysis& analysis, const lang::Module& module, const Expression& word)
      : analysis_(analysis), module_(module), word_(word) {}

  std::vector<Completion> run() {
    const Expression* list = enclosing_list();
    if (word_.kind == Expression::Kind::member) {
      offer_parts_of(*word_.first);
    } else if (word_.kind == Expression::Kind::shorthand) {
      offer_shorthands(list);
    } else if (list != nullptr && list->items.back().label.span == word_.span) {
      offer_fields(*list);
    } else {
      offer_labels(list);
      offer_members(wanted(word_), ".");
      offer_names();
    }
    return std::move(offers_);
  }

 private:
  // The call or literal of which the word is the last item.
  [[nodiscard]] const Expression* enclosing_list() const {
    return module_.tree.expressions.find(
        [&](const Expression& any) { return !any.items.empty() && any.items.back().value == &word_; });
  }

  // Whether the word is all of a statement of that kind, but for a reserved word.
  [[nodiscard]] bool is_statement(lang::Statement::Kind kind) const {
    return module_.tree.statements.find([&](const auto& any) { return any.kind == kind && any.first == &word_; }) !=
           nullptr;
  }

  [[nodiscard]] const Type* wanted(const Expression& expression) const {
    const auto found = analysis_.index().wanted.find(&expression);
    return found == analysis_.index().wanted.end() ? nullptr : found->second;
  }

  // What a name or `file.name` refers to.
  std::optional<Referent> referent_of(const Expression& path) {
    analysis_.type_at_cursor(path);
    const lang::Use* use = analysis_.use_at(module_.file, path.span.end);
    return use != nullptr ? std::optional(use->referent) : std::nullopt;
  }

  const Symbol* symbol_of(const Expression& path) {
    const std::optional<Referent> referent = referent_of(path);
    return referent && referent->kind == Referent::Kind::symbol ? referent->symbol : nullptr;
  }

  // The first to be offered under a name hides the rest.
  void offer(std::string text, const Referent& referent, Rank rank) {
    if (taken_.insert(text).second) {
      offers_.push_back({std::move(text), rank, describe(analysis_.sources(), referent)});
    }
  }

  void offer_symbol(const std::string& prefix, const Symbol& symbol, Rank rank) {
    const bool is_size =
        takes_size_ && symbol.declaration != nullptr && kind_of(*symbol.declaration) == NameKind::constant;
    if (is_nameable(symbol) && (!only_ || symbol.kind == *only_ || is_size)) {
      offer(prefix + std::string(symbol.name), Referent::of(symbol), rank);
    }
  }

  // The fields, members or parameters that `list` has not given yet.
  void offer_parts(const Symbol* owner, const Expression* list, const std::string& before, const std::string& after) {
    if (owner != nullptr && owner->declaration != nullptr) {
      offer_parts(*owner, owner->declaration->members, list, before, after);
    }
  }

  void offer_parts(const Symbol& owner, std::span<const lang::Binder> parts, const Expression* list,
                   const std::string& before, const std::string& after) {
    std::set<std::string_view> given;
    for (size_t item = 0; list != nullptr && item + 1 < list->items.size(); ++item) {
      const lang::Word label = list->items[item].label;
      given.insert(label || item >= parts.size() ? label.text : parts[item].name.text);
    }
    for (const lang::Binder& part : parts) {
      if (!given.contains(part.name.text)) {
        offer(std::string(before).append(part.name.text).append(after), Referent::of(owner, part), Rank::expected);
      }
    }
  }

  void offer_members(const Type* type, const std::string& prefix = "", const Expression* table = nullptr) {
    if (type != nullptr && type->members() != nullptr) {
      offer_parts(type->symbol, table, prefix, "");
    }
  }

  void offer_shorthands(const Expression* list) {
    const bool in_array = list != nullptr && list->kind == Expression::Kind::array && !list->items.back().label;
    if (in_array && wanted(*list) != nullptr && (list->items.size() == 1 || list->items[0].label)) {
      offer_members(wanted(*list)->key, "", list);
    }
    offer_members(wanted(word_));
  }

  void offer_fields(const Expression& literal) {
    const Symbol* named = literal.first != nullptr ? symbol_of(*literal.first) : nullptr;
    const Type* type = named != nullptr ? named->type : wanted(literal);
    if (type != nullptr && type->is_struct()) {
      offer_parts(type->symbol, &literal, "", "");
    }
  }

  void offer_labels(const Expression* call) {
    if (call == nullptr || call->kind != Expression::Kind::call || call->items.back().label) {
      return;
    }
    const lang::Use* use = analysis_.use_at(module_.file, call->first->span.end);
    const std::optional<Referent> callee = use != nullptr ? use->referent : referent_of(*call->first);
    if (callee && kind_of(*callee) == NameKind::member && callee->binder->payload != nullptr) {
      offer_parts(*callee->symbol, callee->binder->payload->members, call, "", ": ");
    } else if (callee && kind_of(*callee) == NameKind::function && callee->symbol->declaration != nullptr) {
      const std::span parameters(callee->symbol->declaration->members);
      const bool first_is_given = !parameters.empty() && analysis_.has_receiver(*call->first);
      offer_parts(*callee->symbol, parameters.subspan(first_is_given ? 1 : 0), call, "", ": ");
    }
  }

  // The functions and tasks that can take a value of that type first, the nearest before those that it hides.
  void offer_functions_for(const Type& type) {
    const auto offer_from = [&](const lang::Module& file, Rank rank) {
      // By index, because checking a signature can add to the list.
      for (size_t next = 0; next < file.symbols.size(); ++next) {
        const Symbol& symbol = file.symbols[next];
        const bool is_seen = is_nameable(symbol) && (&file == &module_ || file.find_public(symbol.name) != nullptr);
        if (is_seen && analysis_.takes_receiver(symbol, type)) {
          offer_symbol("", symbol, rank);
        }
      }
    };
    offer_from(module_, Rank::own);
    for (const auto& [alias, file] : module_.imports) {
      offer_from(*file, Rank::imported);
    }
    offer_from(*analysis_.find_module(Analysis::prelude_file), Rank::console);
  }

  // After `owner.`. A file and a variable in it may share a name, and then both have their say.
  void offer_parts_of(const Expression& owner) {
    if (owner.kind == Expression::Kind::integer) {
      return;  // `1.` is far more likely the start of a fix
    }
    restrict_symbols();
    const std::optional<Referent> named = referent_of(owner);
    const Symbol* symbol = named && named->kind == Referent::Kind::symbol ? named->symbol : nullptr;
    if (symbol != nullptr && symbol->kind == Symbol::Kind::type && symbol->type != nullptr &&
        symbol->type->members() != nullptr) {
      offer_members(symbol->type);
      offers_.push_back({"len", Rank::keyword, {NameKind::field, "len: int", "How many members it has."}});
    } else if (const Type* type = only_ == Symbol::Kind::type ? nullptr : analysis_.type_at_cursor(owner)) {
      offer_parts(type->is_struct() ? type->symbol : nullptr, nullptr, "", "");
      for (const lang::Method& method : methods_of(*type)) {
        offer(std::string(method.name), Referent::of(*type, method), Rank::expected);
      }
      offer_functions_for(*type);
    }
    if (const lang::Module* file = analysis_.file_at_cursor(owner)) {
      offer_public_names(*file, Rank::imported);
    }
  }

  void offer_public_names(const lang::Module& file, Rank rank) {
    for (const Symbol& symbol : file.symbols) {
      if (file.find_public(symbol.name) != nullptr) {
        offer_symbol("", symbol, rank);
      }
    }
  }

  // A name that two imports have needs its prefix.
  void offer_imported_names() {
    std::map<std::string_view, std::vector<std::pair<std::string, const Symbol*>>> by_name;
    for (const auto& [alias, file] : module_.imports) {
      for (const Symbol& symbol : file->symbols) {
        if (file->find_public(symbol.name) != nullptr && module_.find(symbol.name) == nullptr) {
          by_name[symbol.name].emplace_back(alias + ".", &symbol);
        }
      }
    }
    for (const auto& [name, namesakes] : by_name) {
      for (const auto& [prefix, symbol] : namesakes) {
        offer_symbol(namesakes.size() > 1 ? prefix : "", *symbol, Rank::imported);
      }
      if (namesakes.size() > 1 && !module_.imports.contains(name)) {
        taken_.emplace(name);
      }
    }
    for (const auto& [alias, file] : module_.imports) {
      offer(alias, Referent::of(*file, alias), Rank::imported);
    }
  }

  void restrict_symbols() {
    const auto is_word = [&](const lang::TypeSyntax& type) {
      return type.kind == lang::TypeSyntax::Kind::named && type.expression == &word_;
    };
    const auto starts_word = [&](const Expression& any) {
      return any.kind == Expression::Kind::start && any.first == &word_;
    };
    if (module_.tree.types.find(is_word) != nullptr) {
      only_ = Symbol::Kind::type;
      takes_size_ = module_.tree.types.find([&](const lang::TypeSyntax& type) {
        return type.kind == lang::TypeSyntax::Kind::generic && !type.parameters.empty() &&
               is_word(*type.parameters.back());
      }) != nullptr;
    } else if (module_.tree.expressions.find(starts_word) != nullptr) {
      only_ = Symbol::Kind::task;
    }
  }

  void offer_names() {
    restrict_symbols();
    const std::vector<Referent>& locals = analysis_.index().locals;
    for (auto local = locals.rbegin(); local != locals.rend() && !only_; ++local) {
      offer(std::string(local->name), *local, Rank::local);
    }
    for (const Symbol& symbol : module_.symbols) {
      if (symbol.is_generic() && symbol.declaration->extent.holds(word_.span) && only_ != Symbol::Kind::task) {
        offer_parts(symbol, symbol.declaration->generics, nullptr, "", "");
      }
    }
    for (const Symbol& symbol : module_.symbols) {
      offer_symbol("", symbol, Rank::own);
    }
    offer_imported_names();
    offer_public_names(*analysis_.find_module(Analysis::prelude_file), Rank::console);
    if (only_ == Symbol::Kind::type) {
      add_keywords(offers_, {"list", "string", "fn", "ref", "task"});
    } else if (is_statement(lang::Statement::Kind::evaluate)) {
      add_keywords(offers_, {"var", "const", "ref", "if", "else", "match", "while", "for", "break", "continue",
                             "return", "start", "stop", "remove"});
    } else if (!only_) {
      add_keywords(offers_, {"true", "false", "none", "match", "fn", "start"});
    }
  }

  Analysis& analysis_;
  const lang::Module& module_;
  const Expression& word_;
  std::optional<Symbol::Kind> only_;
  bool takes_size_ = false;  // a constant may stand where a generic takes a type
  std::set<std::string> taken_;
  std::vector<Completion> offers_;
};

// The word after `remove` is no expression, and can only be a local.
std::vector<Completion> removable_items(const Analysis& analysis, const lang::Module& module, lang::Span cursor) {
  const auto is_removal = [&](const lang::Statement& any) {
    return any.kind == lang::Statement::Kind::remove && any.word.span.holds(cursor);
  };
  std::vector<Completion> offers;
  if (module.tree.statements.find(is_removal) != nullptr) {
    for (const Referent& local : analysis.index().locals) {
      offers.push_back({std::string(local.name), Rank::local, describe(analysis.sources(), local)});
    }
  }
  return offers;
}

std::vector<Completion> libraries() {
  std::vector<Completion> offers;
  for (const std::string_view name : library_names()) {
    const auto source = find_source(folder_on_disk(""), fmt::format("{}{}.mote", library_prefix, name));
    offers.push_back(
        {std::string(name), Rank::imported, {NameKind::file, "", source ? opening_comment(source->text) : ""}});
  }
  return offers;
}

// The files and folders that may follow the last `/` of what has been typed.
std::vector<Completion> paths_from(const std::string& importer, const std::string& typed, Position cursor) {
  namespace fs = std::filesystem;
  const size_t name_start = typed.rfind('/') + 1;
  const Range replaced{{cursor.line, cursor.character - utf16_length(typed.substr(name_start))}, cursor};
  const fs::path folder = (fs::path(importer).parent_path() / typed.substr(0, name_start)).lexically_normal();
  std::vector<Completion> offers;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); !error && entry != end(entry); entry.increment(error)) {
    const std::string name = entry->path().filename();
    std::error_code ignored;
    const bool is_folder = entry->is_directory(ignored);
    if (!name.starts_with('.') && (is_folder || has_extension(name, ".mote")) && entry->path() != importer) {
      offers.push_back(
          {is_folder ? name + "/" : name, Rank::own, {is_folder ? NameKind::folder : NameKind::file}, replaced});
    }
  }
  return offers;
}

}  // namespace

std::vector<Completion> complete(Workspace& workspace, const std::string& path, Position position, bool unasked) {
  const std::string source = workspace.source_of(path);
  const Truncation truncation = truncate_while_typing(source, offset_of(source, position));
  std::vector<Completion> offers;
  if (truncation.site == Truncation::Site::import_path && is_on_disk(path)) {
    offers = paths_from(path, truncation.import_path, position);
  } else if (truncation.site == Truncation::Site::library_name) {
    offers = libraries();
  } else if (truncation.site == Truncation::Site::declaration && !unasked) {
    add_keywords(offers, {"import", "const", "var", "save", "struct", "enum", "fn", "task", "test", "private"});
  } else if (truncation.site == Truncation::Site::code) {
    const View view = workspace.truncated_view(path, truncation);
    const Expression* word = view.analysis->expression_at_cursor();
    if (word != nullptr && (word->kind != Expression::Kind::name || !unasked)) {
      offers = Completer(*view.analysis, *view.module, *word).run();
    } else if (view.module != nullptr) {
      offers = removable_items(*view.analysis, *view.module, truncation.cursor);
    }
  }
  return offers;
}

}  // namespace mote::lsp
