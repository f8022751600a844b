// What an editor shows of a name: its declaration, and the comment that explains it.
#pragma once

#include <string>

#include "lang/check/index.hpp"

namespace mote::lsp {

enum class NameKind : uint8_t {
  variable,
  constant,
  function,
  record,
  enumeration,
  field,
  member,
  generic_name,
  method,
  file,
  folder,
  keyword,
};

struct Description {
  NameKind kind{};
  std::string code;
  std::string help;
};

NameKind kind_of(const lang::Declaration& declaration);
NameKind kind_of(const lang::Referent& referent);

// A struct or an enum is shown with all that is in it only when it is wanted `in_full`.
Description describe(const lang::Sources& sources, const lang::Referent& referent, bool in_full = false);

// The comment at the top of a file.
std::string opening_comment(std::string_view text);

}  // namespace mote::lsp
