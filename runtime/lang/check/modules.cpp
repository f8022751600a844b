#include "lang/check/modules.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "lang/check/prelude.hpp"
#include "lang/syntax/foreign_syntax.hpp"
#include "lang/syntax/parser.hpp"

namespace mote::lang {
namespace {

constexpr std::string_view prelude_name = "mote";
constexpr size_t max_path_size = 255;
constexpr size_t max_cart_imports = 50'000;

Symbol::Kind symbol_kind(Declaration::Kind kind) {
  switch (kind) {
    case Declaration::Kind::enumeration:
    case Declaration::Kind::record: return Symbol::Kind::type;
    case Declaration::Kind::function: return Symbol::Kind::function;
    case Declaration::Kind::task: return Symbol::Kind::task;
    default: return Symbol::Kind::value;
  }
}

void add_public_names(const Module& module, std::vector<std::string_view>& names) {
  for (const Symbol& symbol : module.symbols) {
    if (module.find_public(symbol.name) != nullptr) {
      names.push_back(symbol.name);
    }
  }
}

}  // namespace

bool Symbol::is_declared() const { return declaration != nullptr && module->find(name) == this; }

Symbol* Module::find(std::string_view name) const {
  const auto found = names.find(name);
  return found == names.end() ? nullptr : found->second;
}

Symbol* Module::find_public(std::string_view name) const {
  Symbol* symbol = find(name);
  return symbol != nullptr && symbol->is_private ? nullptr : symbol;
}

Modules::Modules(Sources& sources, const CompileRequest& request, Keeping keeping)
    : sources_(sources), request_(request), keeping_(keeping) {
  add("<prelude>", prelude_source(request.assets), std::string(prelude_name) + ".").is_library = true;
  const std::optional<std::string> text = request.read(request.main_file);
  if (!text) {
    throw Refusal{{{.file = request.main_file, .message = "there is no such file"}}};
  }
  add(request.main_file, *text, "");
  // By index, because importing adds to the list.
  for (size_t next = 1, imports = 0; next != modules_.size();) {
    Module& module = modules_[next++];
    for (const Declaration& declaration : module.tree.declarations) {
      if (declaration.kind != Declaration::Kind::import) {
        continue;
      }
      if (++imports > max_cart_imports) {
        sources_.refuse(declaration.span,
                        fmt::format("a cart's files have at most {} imports in all", max_cart_imports));
      }
      attempt([&] { import(module, declaration); });
    }
  }
}

// A library's functions are checked only when they are needed, and a test may still need one.
void Modules::drop_checked_bodies() {
  for (Module& module : modules_) {
    if (!module.is_library) {
      module.tree.single_use.reset();
    }
  }
}

Module& Modules::add(const std::string& path, std::string_view text, std::string prefix) {
  const bool is_prelude = modules_.empty();
  Module& module = modules_.emplace_back();
  module.file = sources_.add(path, text);
  module.prefix = std::move(prefix);
  by_path_[path] = &module;
  if (keeping_ == Keeping::until_checked) {
    module.tree.single_use.emplace();
  }
  Parser(sources_, module.file, module.tree, is_prelude).parse_file();
  for (const Declaration& declaration : module.tree.declarations) {
    if (declaration.kind != Declaration::Kind::import && declaration.kind != Declaration::Kind::test) {
      declare(module, declaration);
    }
  }
  return module;
}

void Modules::declare(Module& module, const Declaration& declaration) {
  const Word name = declaration.binder.name;
  if (const Symbol* earlier = module.find(name.text)) {
    sources_.report(name.span, fmt::format("`{}` is already declared on line {}", name.text,
                                           sources_.origin(earlier->declaration->binder.name.span).line));
    return;
  }
  Symbol& symbol = module.symbols.emplace_back(Symbol{symbol_kind(declaration.kind), name.text, &module, &declaration});
  symbol.is_private = declaration.is_private;
  module.names[name.text] = &symbol;
  if (!declaration.is_private) {
    public_symbols_[name.text].emplace_back(module.file, &symbol);
  }
}

std::string Modules::resolve_path(const Module& importer, const Declaration& declaration) {
  if (declaration.text.empty()) {
    return fmt::format("{}{}.mote", library_prefix, sources_.text(declaration.span));
  }
  const auto check_size = [&](const std::string& path) {
    if (path.size() > max_path_size) {
      sources_.fail(declaration.span, fmt::format("a file's path in its cart has at most {} bytes", max_path_size));
    }
  };
  check_size(declaration.text);
  std::string written = declaration.text;
  std::replace(written.begin(), written.end(), '\\', '/');
  const std::filesystem::path folder = std::filesystem::path(sources_.path(importer.file)).parent_path();
  const std::filesystem::path path = (folder / written).lexically_normal();
  if (path.has_root_path() || *path.begin() == "..") {
    sources_.fail(declaration.span, "an import must stay inside the cart's folder");
  }
  check_size(path.generic_string());
  return path.generic_string();
}

void Modules::import(Module& importer, const Declaration& declaration) {
  if (declaration.for_tests && !request_.with_tests) {
    return;
  }
  const std::string path = resolve_path(importer, declaration);
  const std::string stem = std::filesystem::path(path).stem().string();
  const bool from_library = declaration.text.empty();
  if (!by_path_.contains(path)) {
    if (modules_.size() > max_source_files) {
      sources_.fail(declaration.span, fmt::format("a cart has at most {} source files", max_source_files));
    }
    const std::optional<std::string> text = request_.read(path);
    if (!text && from_library) {
      sources_.fail(declaration.span, fmt::format("there is no library `{}`", sources_.text(declaration.span)),
                    fmt::format("for a file of your own, write `import \"{}.mote\"`", sources_.text(declaration.span)));
    }
    if (!text) {
      sources_.fail(declaration.span, fmt::format("there is no file `{}`", path),
                    path.ends_with(".mote") ? "the path starts from the file that imports" : "add `.mote`");
    }
    add(path, *text, stem + ".").is_library = from_library;
  }
  importer.mentions.emplace_back(declaration.span, by_path_[path]);
  // It brings no names, so that the rest of the cart is the same with and without its tests.
  if (declaration.for_tests) {
    return;
  }
  const std::string name = declaration.binder.name ? std::string(declaration.binder.name.text) : stem;
  const Module* namesake = imported(importer, name);
  if (importer.imports.size() == max_source_files) {
    sources_.fail(declaration.span, fmt::format("a file has at most {} imports", max_source_files));
  }
  if (namesake == nullptr) {
    importer.imports.emplace(name, by_path_[path]);
    importer.imported_files.set(by_path_[path]->file);
  } else if (namesake != by_path_[path]) {
    sources_.fail(declaration.span, fmt::format("`{}` already names another file here", name),
                  "give this one a name of its own with `as`");
  }
}

Module* Modules::imported(const Module& from, std::string_view name) {
  const auto found = from.imports.find(name);
  return found != from.imports.end() ? found->second : name == prelude_name ? &prelude() : nullptr;
}

Symbol* Modules::lookup(Module& from, Word name) {
  if (Symbol* own = from.find(name.text)) {
    return own;
  }
  if (const auto known = from.borrowed.find(name.text); known != from.borrowed.end()) {
    return known->second;
  }
  Symbol* found = find_in_imports(from, name);
  return from.borrowed[name.text] = found != nullptr ? found : prelude().find_public(name.text);
}

std::vector<Symbol*> Modules::namesakes(const Module& from, std::string_view name) {
  std::vector<Symbol*> found{from.find(name)};
  if (const auto others = public_symbols_.find(name); others != public_symbols_.end()) {
    for (const auto& [file, symbol] : others->second) {
      if (from.imported_files[file]) {
        found.push_back(symbol);
      }
    }
  }
  found.push_back(prelude().find_public(name));
  std::erase(found, nullptr);
  return found;
}

// It goes through the files that have the name, which are few, and not through the imports, which may be many.
Symbol* Modules::find_in_imports(const Module& from, Word name) {
  const auto namesakes = public_symbols_.find(name.text);
  if (namesakes == public_symbols_.end()) {
    return nullptr;
  }
  const auto alias_of = [&](const Symbol* symbol) {
    const auto is_its_file = [&](const auto& import) { return import.second == symbol->module; };
    return std::find_if(from.imports.begin(), from.imports.end(), is_its_file)->first;
  };
  Symbol* found = nullptr;
  for (const auto& [file, symbol] : namesakes->second) {
    if (!from.imported_files[file]) {
      continue;
    }
    if (found != nullptr) {
      sources_.fail(name.span, fmt::format("`{}` is in more than one imported file", name.text),
                    fmt::format("write `{0}.{2}` or `{1}.{2}`", alias_of(found), alias_of(symbol), name.text));
    }
    found = symbol;
  }
  return found;
}

void Modules::fail_unknown(const Module& from, Word name, std::vector<std::string_view> locals, std::string otherwise) {
  if (imported(from, name.text) != nullptr) {
    sources_.fail(name.span, fmt::format("`{}` is a file, not a value", name.text));
  }
  if (!sources_.takes_errors() || !unknown_names_.emplace(&from, name.text).second) {
    sources_.abandon();
  }
  std::vector<std::string_view> candidates = std::move(locals);
  for (const Symbol& symbol : from.symbols) {
    if (symbol.is_declared()) {
      candidates.push_back(symbol.name);
    }
  }
  for (const auto& [alias, module] : from.imports) {
    if (module->find(name.text) != nullptr) {
      fail_unknown_member(*module, name);
    }
    candidates.push_back(alias);
  }
  for (const Module& module : modules_) {
    if (from.imported_files[module.file]) {
      add_public_names(module, candidates);
    }
  }
  add_public_names(prelude(), candidates);
  std::string hint = foreign_name_hint(name.text);
  for (const Module& module : modules_) {
    const std::string& path = sources_.path(module.file);
    if (module.find_public(name.text) != nullptr || module.prefix == std::string(name.text) + ".") {
      hint = fmt::format("`{}` has it, but this file does not import that one", path);
    }
  }
  hint = hint.empty() ? did_you_mean(name.text, candidates) : hint;
  sources_.fail(name.span, fmt::format("unknown name `{}`", name.text), hint.empty() ? std::move(otherwise) : hint);
}

void Modules::fail_unknown_member(const Module& module, Word name) {
  const std::string& path = sources_.path(module.file);
  if (module.find(name.text) != nullptr) {
    sources_.fail(name.span, fmt::format("`{}` is private to `{}`", name.text, path));
  }
  std::vector<std::string_view> candidates;
  if (sources_.takes_errors()) {
    add_public_names(module, candidates);
  }
  sources_.fail(name.span, fmt::format("`{}` has no `{}`", path, name.text), did_you_mean(name.text, candidates));
}

}  // namespace mote::lang
