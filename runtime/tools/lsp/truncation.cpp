#include "tools/lsp/truncation.hpp"

#include <vector>

#include "lang/syntax/parser.hpp"
#include "lang/syntax/spacing.hpp"
#include "tools/lsp/analysis.hpp"

namespace mote::lsp {
namespace {

using lang::Token;

// The lexer drops what is in a `{` of a string that is never closed. This closes a few, and means nothing anywhere
// else.
constexpr std::string_view gap_closers = R"(}}}}"}}}}"}}}}")";

// `match` can give a value too, and `if var` opens an optional.
bool opens_statement(const Token& previous, const Token& token) {
  if (token.is("match")) {
    return previous.is_any({"{", ";"}) || (token.starts_line && lang::ends_operand(previous));
  }
  return token.is_any({"var", "const", "if", "while", "for", "return"}) && !previous.is_any({"if", "while"});
}

// Follows the tokens of a file, and knows after each what it would take to finish the declaration.
class OpenConstructs {
 public:
  void take(const Token& previous, const Token& token) {
    if (lang::opens_outer_declaration(token)) {
      levels_.assign(1, {});
    } else if (opens_statement(previous, token)) {
      // A statement is in no bracket, so any that are open were left so by mistake.
      leave_to("}");
      levels_.back().open_choices = 0;
      levels_.back().head = {};
    }
    follow_level(previous, token);
    follow_brackets(previous, token);
  }

  [[nodiscard]] std::string closers() const {
    std::string text;
    for (size_t depth = levels_.size(); depth > 0; --depth) {
      const Level& level = levels_[depth - 1];
      for (int choice = 0; choice < level.open_choices; ++choice) {
        text += " : 0";
      }
      text.append(level.head.empty() ? "" : " {}").append(level.holds_arms && !level.has_arrow ? " => {}" : "");
      text += level.closer;
    }
    return text;
  }

  [[nodiscard]] std::optional<Truncation::OpenCall> innermost_call() const {
    const auto found = std::find_if(levels_.rbegin(), levels_.rend(), [](const Level& level) { return level.call; });
    return found == levels_.rend() ? std::nullopt : found->call;
  }

  [[nodiscard]] bool in_brackets() const { return levels_.size() > 1; }

 private:
  struct Level {
    std::string_view closer;
    bool holds_arms = false;
    std::optional<Truncation::OpenCall> call;
    std::string_view head;  // the reserved word of a construct whose block has yet to open
    int open_choices = 0;
    bool has_arrow = false;  // in the latest arm
  };

  // Braces stop it, since the parser finds its way by them.
  bool leave_to(std::string_view closer) {
    while (in_brackets() && levels_.back().closer != closer && levels_.back().closer[0] != '}') {
      levels_.pop_back();
    }
    return levels_.back().closer == closer;
  }

  void follow_level(const Token& previous, const Token& token) {
    Level& level = levels_.back();
    const bool may_be_complete =
        lang::ends_operand(previous) || previous.is_any({"return", "break", "continue", "++", "--"});
    const bool may_be_pattern = token.kind != Token::Kind::symbol || token.is(".");
    if (token.is(",") || (token.starts_line && may_be_complete && may_be_pattern)) {
      level.has_arrow = false;
      level.open_choices = 0;
    }
    // The `?` of an optional's type opens no choice.
    if (previous.is("?") && level.open_choices > 0 &&
        (token.is_any({"=", ")", "]", ";", "}", "=>"}) || (token.is("{") && level.head == "fn"))) {
      --level.open_choices;
    }
    if (token.is_any({"if", "while", "for", "match"})) {
      level.head = token.text;
    } else if (previous.is_any({"fn", "task"}) && token.kind == Token::Kind::name) {
      level.head = previous.text;
    } else if (token.is("=>")) {
      level.has_arrow = true;
    } else if (token.is("?") || (token.is(":") && level.open_choices > 0)) {
      level.open_choices += token.is("?") ? 1 : -1;
    } else if (token.is_any({",", ":"}) && level.call) {
      level.call->argument += token.is(",") ? 1 : 0;
      level.call->label = token.is(",") ? "" : previous.text;
    }
  }

  void follow_brackets(const Token& previous, const Token& token) {
    constexpr std::string_view gap_closer = "}\"";
    if ((token.resumes || lang::closes_bracket(token)) && leave_to(token.resumes ? gap_closer : token.text)) {
      levels_.pop_back();
    }
    if (token.opens) {
      levels_.push_back({gap_closer});
    } else if (token.is("{")) {
      levels_.push_back({"}", std::exchange(levels_.back().head, {}) == "match"});
    } else if (token.is("[")) {
      levels_.push_back({"]"});
    } else if (token.is("(")) {
      const bool is_call = lang::ends_operand(previous) && !token.starts_line;
      levels_.push_back(
          {.closer = ")", .call = is_call ? std::optional(Truncation::OpenCall{previous.span.end}) : std::nullopt});
    }
  }

  std::vector<Level> levels_{1};  // the first is the file
};

// With the comments above them, and after enough line breaks that they are still on their own lines.
std::string later_declarations(std::string_view text, uint32_t offset) {
  lang::Sources sources;
  uint32_t start = offset;
  for (const Token& token : lang::tokenize(sources, sources.whole(sources.add("", text))).tokens) {
    if (token.span.start >= offset && lang::opens_declaration(sources, token)) {
      const bool lacks_break = text.substr(start, token.span.start - start).find('\n') == std::string_view::npos;
      const auto breaks = std::count(text.begin() + offset, text.begin() + start, '\n') + (lacks_break ? 1 : 0);
      return std::string(breaks, '\n').append(text.substr(start));
    }
    start = std::max(start, token.span.end);
  }
  return {};
}

Truncation::Site site_of(const Token& previous, const Token& last, uint32_t end, bool in_brackets) {
  if (last.kind == Token::Kind::string && last.span.end > end && previous.is("import")) {
    return Truncation::Site::import_path;
  }
  if (last.kind != Token::Kind::name || last.span.end != end) {
    return Truncation::Site::nothing;
  }
  if (previous.is("import")) {
    return Truncation::Site::library_name;
  }
  const bool goes_on = previous.kind == Token::Kind::symbol && !lang::closes_bracket(previous) && !previous.is(";");
  const bool starts_declaration = previous.is_any({"private", "save", "test"}) || (last.starts_line && !goes_on);
  return starts_declaration && !in_brackets ? Truncation::Site::declaration : Truncation::Site::code;
}

Truncation cut_with(std::string_view text, uint32_t offset, std::string_view typed) {
  const std::string kept = std::string(text.substr(0, offset)).append(typed);
  const auto end = static_cast<uint32_t>(kept.size());
  lang::Sources sources;
  OpenConstructs open;
  Token previous;
  Token last;
  for (const Token& token :
       lang::tokenize(sources, sources.whole(sources.add("", kept + std::string(gap_closers)))).tokens) {
    if (token.span.start < end) {
      previous = std::exchange(last, token);
      open.take(previous, token);
    }
  }
  Truncation cut{.text = kept + open.closers() + later_declarations(text, offset),
                 .cursor = {Analysis::main_file, end - 1, end},
                 .site = site_of(previous, last, end, open.in_brackets()),
                 .call = open.innermost_call()};
  if (cut.site == Truncation::Site::import_path) {
    cut.import_path = text.substr(0, offset).substr(last.span.start + 1);
  }
  return cut;
}

}  // namespace

Truncation truncate_after_word(std::string_view text, uint32_t offset) { return cut_with(text, offset, ""); }

Truncation truncate_while_typing(std::string_view text, uint32_t offset) { return cut_with(text, offset, "_"); }

Truncation truncate_after_callee(std::string_view text, uint32_t offset) {
  Truncation cut = cut_with(text, offset, "()");
  cut.cursor = {Analysis::main_file, offset - 1, offset};
  return cut;
}

}  // namespace mote::lsp
