#include "lang/check/warnings.hpp"

#include <algorithm>

#include "lang/check/expressions.hpp"
#include "lang/syntax/lexer.hpp"

namespace mote::lang {

namespace {

constexpr int most_nodes_followed = 200;

const Node& root_place(const Node& place) {
  const bool is_part = (place.is(Node::Kind::field) || place.is(Node::Kind::item)) && place[0].type->is_aggregate();
  return is_part ? root_place(place[0]) : place;
}

bool is_there_for_its_own_sake(const Module& module) {
  return std::any_of(
      module.tree.declarations.begin(), module.tree.declarations.end(), [](const Declaration& declaration) {
        return declaration.is_saved || declaration.for_tests || declaration.kind == Declaration::Kind::test;
      });
}

}  // namespace

uint32_t Warnings::now() { return ++clock_; }

uint32_t Warnings::watch(Word name) {
  watched_.push_back({.name = name, .born = now()});
  return static_cast<uint32_t>(watched_.size() - 1);
}

void Warnings::watch_parameter(const Binding& binding, const Symbol& function) {
  Watched& watched = watched_[binding.id];
  watched.must_be_used = true;
  watched.function = function.generic != nullptr ? function.generic : &function;
  watched.is_copy = binding.node->is(Node::Kind::local);
}

void Warnings::watch_local(const Binding& binding, const Node* source, bool by_reference, uint32_t start) {
  Watched& watched = watched_[binding.id];
  watched.must_be_used = true;
  watched.is_aggregate = binding.node->type->is_aggregate();
  watched.is_copy = !by_reference && source != nullptr && source->is_place() && source->traits.changeable;
  if (by_reference) {
    watch_item(binding, source, start);
  } else if (binding.node->type->borrows && binding.node->traits.fleeting) {
    share_since(start);
  }
}

void Warnings::watch_item(const Binding& binding, const Node* place, uint32_t start) {
  watched_[binding.id].place = place;
  share_since(start);
}

void Warnings::note_held(const Nodes& steps) {
  for (const Node* step : steps) {
    if (step->is(Node::Kind::declare) && step->local->refers_to != nullptr) {
      referred_.emplace(step->local, step->operands[0]);
    }
  }
}

void Warnings::share_since(uint32_t start) {
  for (const Binding& binding : scope_.bindings.all()) {
    Watched& watched = watched_[binding.id];
    watched.is_shared = watched.is_shared || watched.last_use > start;
  }
}

void Warnings::note_shared(const Binding& binding) { watched_[binding.id].is_shared = true; }

void Warnings::note_use(const Binding& binding, const Expression& name) {
  Watched& watched = watched_[binding.id];
  watched.last_use = now();
  watched.outlasts_wait = watched.outlasts_wait || last_wait_ > watched.born;
  if (&name != being_changed_) {
    watched.last_read = watched.last_use;
    watched.unread_change.reset();
  }
}

void Warnings::begin_change(const Expression& target) {
  for (being_changed_ = &target;
       being_changed_->kind == Expression::Kind::member || being_changed_->kind == Expression::Kind::index;) {
    being_changed_ = being_changed_->first;
  }
}

void Warnings::note_change(const Expression& target, const Node& place) {
  const Binding* binding = expressions_.root_of(target);
  if (binding == nullptr) {
    return;
  }
  Watched& watched = watched_[binding->id];
  if (root_place(place).is(Node::Kind::local)) {
    watched.unread_change = target.span;
    watched.passed_as = nullptr;
  } else {
    watched.last_read = now();
  }
  if (watched.function != nullptr) {
    changed_parameters_.insert(binding->span);
  }
}

void Warnings::note_passed(const Expression& argument, const Node& address, const Binder& parameter) {
  const Binding* binding = expressions_.root_of(argument);
  if (binding != nullptr && address.is(Node::Kind::address) && root_place(address[0]).is(Node::Kind::local)) {
    watched_[binding->id].unread_change = argument.span;
    watched_[binding->id].passed_as = &parameter;
  }
}

void Warnings::note_wait() { last_wait_ = now(); }

void Warnings::note_loop(uint32_t before, uint32_t start) {
  for (const Binding& binding : scope_.bindings.all()) {
    Watched& watched = watched_[binding.id];
    if (watched.born < before) {
      watched.outlasts_wait = watched.outlasts_wait || (watched.last_use > start && last_wait_ > start);
    }
    if (watched.last_read > start) {
      watched.unread_change.reset();
    }
  }
}

void Warnings::note_given_to_task(const Node* address) {
  if (!scope_.module->is_library) {
    given_to_tasks_.push_back(address);
  }
}

// Whether a place, an address or a function's result lies in a list. Pools and tables keep their items in one.
bool Warnings::is_in_list(const Node& node, int& nodes_left) const {
  using Kind = Node::Kind;
  if (--nodes_left < 0) {
    return false;
  }
  switch (node.kind) {
    case Kind::item: return node[0].type->is(Type::Kind::list) || is_in_list(node[0], nodes_left);
    case Kind::local: return referred_.contains(node.local) && is_in_list(*referred_.at(node.local), nodes_left);
    case Kind::call: return node.routine->result.by_reference && is_in_list(*node.routine->body, nodes_left);
    case Kind::sequence: return is_in_list(*node.operands.back(), nodes_left);
    case Kind::field:
    case Kind::pointee:
    case Kind::address:
    case Kind::give:
    case Kind::block:
    case Kind::branch:
    case Kind::loop:
      return std::any_of(node.operands.begin(), node.operands.end(), [&](const Node* part) {
        const bool leads_on = node.type != types_.nothing || node.is(Kind::give) || part->type == types_.nothing;
        return leads_on && is_in_list(*part, nodes_left);
      });
    default: return false;
  }
}

void Warnings::warn_of_unused() {
  if (sources_.error_count() > 0) {
    return;
  }
  for (const Watched& watched : watched_) {
    if (watched.name && !modules_.all()[watched.name.span.file].is_library) {
      warn_of_local(watched);
    }
  }
  for (const Node* address : given_to_tasks_) {
    if (int nodes_left = most_nodes_followed; is_in_list(*address, nodes_left)) {
      warn_of_reference(address->span, "this task is given a `ref` into a list");
    }
  }
  for (Module& module : modules_.all()) {
    if (!module.is_library) {
      warn_of_file(module);
    }
  }
}

void Warnings::warn_of_reference(Span span, const std::string& what) {
  sources_.warn(span, what + ", and after a removal that names another item",
                "keep the items in a `pool`, keep a handle, and look it up with `get` after each wait");
}

void Warnings::warn_of_local(const Watched& watched) {
  const auto [name, span] = watched.name;
  if (int nodes_left = most_nodes_followed;
      watched.place != nullptr && watched.outlasts_wait && is_in_list(*watched.place, nodes_left)) {
    warn_of_reference(span, fmt::format("`{}` is a `ref` into a list that is kept across a wait", name));
  }
  if (name.starts_with('_') || !watched.must_be_used) {
    return;
  }
  if (watched.last_use == 0) {
    if (watched.function == nullptr || !watched.function->is_passed) {
      sources_.warn(span, fmt::format("`{}` is never used", name), fmt::format("remove it, or call it `_{}`", name));
    }
  } else if (watched.is_copy && !watched.is_shared && watched.unread_change &&
             (watched.passed_as == nullptr || changed_parameters_.contains(watched.passed_as->name.span)) &&
             (watched.is_aggregate || watched.last_read == 0)) {
    sources_.warn(*watched.unread_change,
                  fmt::format("this changes `{}`, which is a copy that is never read again", name),
                  watched.function != nullptr
                      ? "to change the caller's, put `ref` before the parameter's type"
                      : fmt::format("to change the original, write `ref {0}` in place of `var {0}`", name));
  }
}

// The body of a generic is checked only for its instances, so every word in one counts as a use.
void Warnings::count_words_of(const Symbol& generic) {
  Module& module = *generic.module;
  for (const Token& token : tokenize(sources_, generic.declaration->extent).tokens) {
    if (token.kind != Token::Kind::name || token.text == generic.name) {
      continue;
    }
    for (Symbol* symbol : modules_.namesakes(module, token.text)) {
      symbol->is_named = true;
      module.used_files.set(symbol->module != nullptr ? symbol->module->file : 0);
    }
  }
}

void Warnings::warn_of_file(Module& module) {
  for (const Symbol& symbol : module.symbols) {
    if (symbol.is_generic()) {
      count_words_of(symbol);
    }
  }
  for (const Symbol& symbol : module.symbols) {
    if (symbol.is_private && !symbol.is_named && !symbol.name.starts_with('_') && !symbol.declaration->is_saved) {
      sources_.warn(symbol.declaration->binder.name.span, fmt::format("`{}` is never used", symbol.name),
                    fmt::format("remove it, or call it `_{}`", symbol.name));
    }
  }
  auto mention = module.mentions.begin();
  for (const Declaration& declaration : module.tree.declarations) {
    if (mention == module.mentions.end() || mention->first != declaration.span) {
      continue;
    }
    const Module& imported = *(mention++)->second;
    if (!declaration.for_tests && !module.used_files[imported.file] && !declaration.binder.name.text.starts_with('_') &&
        (imported.is_library || !is_there_for_its_own_sake(imported))) {
      sources_.warn(declaration.span, fmt::format("nothing here uses `{}`", sources_.path(imported.file)),
                    "remove this import");
    }
  }
}

}  // namespace mote::lang
