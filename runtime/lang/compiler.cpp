#include "lang/compiler.hpp"

#include "lang/generate/symbol_mapper.hpp"

namespace mote {

Compilation compile(const CompileRequest& request) {
  lang::Sources sources;
  Compilation result;
  sources.within_memory_limit([&] {
    lang::Modules modules(sources, request, lang::Modules::Keeping::until_checked);
    sources.refuse_errors();

    lang::Image image(sources);
    lang::Checker checker(sources, modules, image);
    lang::Linker linker(sources, image, request.optimised);
    checker.check_program();
    modules.drop_checked_bodies();
    if (!request.with_tests && sources.error_count() == 0) {
      result.program = linker.link(checker, modules);
      if (request.with_symbol_map) {
        result.symbol_map = make_symbol_map(modules, linker, image, result.program);
      }
    }
    checker.check_tests();
    sources.refuse_errors();
    if (request.with_tests) {
      result = {linker.link(checker, modules), checker.result().tests};
    }
    result.warnings = sources.warnings();
  });
  return result;
}

}  // namespace mote
