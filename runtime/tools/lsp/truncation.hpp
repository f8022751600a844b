// Makes half-typed code parse: it ends the declaration at the cursor and closes all that is open there. What followed
// in that declaration is not needed, since a local name is declared before it is used.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "lang/source.hpp"

namespace mote::lsp {

struct Truncation {
  // What the cursor is in, as far as the tokens tell.
  enum class Site : uint8_t { nothing, code, declaration, library_name, import_path };

  struct OpenCall {
    uint32_t callee_end = 0;
    size_t argument = 0;
    std::string label;  // of that argument, if it has one
  };

  std::string text;   // the whole file
  lang::Span cursor;  // the last byte before the cut
  Site site = Site::nothing;
  std::string import_path;       // what there is of it before the cursor
  std::optional<OpenCall> call;  // the innermost
};

// `text` has `\n` for line ends. The first cuts at the end of a word; the second first types a letter at `offset`, so
// that there is a word, and no reserved one.
Truncation truncate_after_word(std::string_view text, uint32_t offset);
Truncation truncate_while_typing(std::string_view text, uint32_t offset);
// Cuts at the end of what is called, and calls it with no arguments. `x.f` means something else when it is not called.
Truncation truncate_after_callee(std::string_view text, uint32_t offset);

}  // namespace mote::lsp
