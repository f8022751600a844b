#include "lang/check/checker.hpp"

#include "lang/check/parts.hpp"

namespace mote::lang {

Rules::Rules(CheckerParts& parts)
    : Lowerer(parts.lowering),
      modules_(parts.modules),
      scope_(parts.scope),
      listener_(parts.listener),
      depth_(parts.depth),
      declarations_(parts.declarations),
      names_(parts.names),
      written_types_(parts.written_types),
      defaults_(parts.defaults),
      generics_(parts.generics),
      inference_(parts.inference),
      lambdas_(parts.lambdas),
      statements_(parts.statements),
      control_(parts.control),
      matches_(parts.matches),
      expressions_(parts.expressions),
      conversions_(parts.conversions),
      choices_(parts.choices),
      operators_(parts.operators),
      literals_(parts.literals),
      collections_(parts.collections),
      containers_(parts.containers),
      calls_(parts.calls),
      arguments_(parts.arguments),
      builtins_(parts.builtins),
      tasks_(parts.tasks),
      warnings_(parts.warnings) {}

Checker::Checker(Sources& sources, Modules& modules, Image& image)
    : parts_(std::make_unique<CheckerParts>(sources, modules, image)) {
  parts_->written_types.declare_types();
  parts_->builtins.declare_builtins();
  sources.redirect_errors([this](Span& span, std::string& message) { return redirect(span, message); });
}

Checker::~Checker() { parts_->lowering.sources.redirect_errors({}); }

// An error inside an instance is shown at the code that asked for the instance, and says where it really lies.
bool Checker::redirect(Span& span, std::string& message) {
  const Symbol* owner = parts_->scope.owner;
  if (owner != nullptr && owner->generic != nullptr && owner->declaration->extent.holds(span)) {
    const Sources& sources = parts_->lowering.sources;
    if (owner->module != &parts_->modules.prelude()) {
      message += fmt::format(", in `{}` at {}:{}", owner->name, sources.path(span.file), sources.origin(span).line);
    } else if (owner->kind != Symbol::Kind::type) {
      message += fmt::format(", in `{}`", owner->origin.text);
    }
    span = owner->origin.span;
  }
  return !parts_->drops_errors;
}

void Checker::check_program() { parts_->declarations.check_program(); }

void Checker::check_tests() { parts_->declarations.check_tests(); }

const Checked& Checker::result() const { return parts_->declarations.checked(); }

std::optional<uint32_t> Checker::prelude_address(std::string_view name) {
  return parts_->declarations.prelude_address(name);
}

std::span<const Builtin> Checker::builtins() { return Builtins::all_builtins(); }

}  // namespace mote::lang
