#include "lang/syntax/spacing.hpp"

#include <algorithm>

namespace mote::lang {
namespace {

std::vector<SpacedToken> with_whole_strings(const Sources& sources, Span code, size_t most) {
  const std::vector<Token> tokens = tokenize(sources, code, most).tokens;
  std::vector<SpacedToken> whole;
  whole.reserve(tokens.size());
  int gaps = 0;
  for (const Token& token : tokens) {
    if (gaps > 0 && token.kind != Token::Kind::end) {
      whole.back().span.end = token.span.end;
      whole.back().text = sources.text(whole.back().span);
    } else {
      whole.push_back({token});
    }
    gaps += (token.opens ? 1 : 0) - (token.resumes ? 1 : 0);
  }
  return whole;
}

// Decides on the space before each token in turn. A few symbols have two meanings, which it tells apart as it goes.
class Spacer {
 public:
  void space(const Token& previous, SpacedToken& token, const Token& next) {
    token.ends_type = (token.is("?") && marks_optional(previous, token, next)) ||
                      (token.is("task") && previous.is_any({":", "[", ",", "(", "->", "ref"}));
    // `- -x` would become `--x`.
    const bool would_fuse = (token.is("-") || token.is("+")) && previous.text == token.text;
    token.after_space = would_fuse || (!clings_to_next_ && !clings_to_previous(previous, token));
    take(token, next);
  }

 private:
  struct Level {
    int open_choices = 0;  // each `?` that has yet to meet its `:`
    bool in_for_head = false;
    bool in_result = false;  // after a `->`
  };

  // Whether a `?` ends a type. At the end of a line it goes by whether the author put a space before it.
  [[nodiscard]] bool marks_optional(const Token& previous, const Token& token, const Token& next) const {
    return next.kind == Token::Kind::end || next.is_any({"=", ",", ")", "]", "}", ";", "=>"}) ||
           levels_.back().in_result || (next.starts_line && previous.span.end == token.span.start);
  }

  [[nodiscard]] bool clings_to_previous(const Token& previous, const SpacedToken& token) const {
    if (token.is("?")) {
      return token.ends_type;
    }
    if (token.is("(") || token.is("[") || token.is(".")) {
      return after_operand_ || previous.is("fn");
    }
    if (token.is(":")) {
      return levels_.back().open_choices == 0;
    }
    return token.is("}") ? previous.is("{") : token.is_any({")", "]", ",", ";", "..", "++", "--"});
  }

  void take(const SpacedToken& token, const Token& next) {
    // At the start of a line the parser goes by the space too: `- 1` subtracts, and `-1` is a pattern.
    const bool is_pattern = token.is("-") && token.starts_line && token.span.end == next.span.start;
    const bool is_sign = token.is_any({"-", "+"}) && (!after_operand_ || is_pattern);
    clings_to_next_ = is_sign || token.is_any({"(", "[", ".", "..", "!", "~"});

    Level& level = levels_.back();
    const bool is_step = token.is("step") && level.in_for_head && after_operand_;
    after_operand_ = (ends_operand(token) || token.ends_type) && !is_step;
    level.in_result =
        token.is("->") || (level.in_result && !token.starts_line && !token.is_any({"{", "=>", "=", ",", ";"}));
    level.in_for_head = token.is("for") || (level.in_for_head && !token.is("{"));
    level.open_choices =
        std::max(0, level.open_choices + (token.is("?") && !token.ends_type ? 1 : 0) - (token.is(":") ? 1 : 0));
    if (opens_bracket(token)) {
      levels_.emplace_back();
    } else if (closes_bracket(token) && levels_.size() > 1) {
      levels_.pop_back();
    }
  }

  std::vector<Level> levels_{1};
  bool after_operand_ = false;
  bool clings_to_next_ = true;
};

}  // namespace

std::vector<SpacedToken> space_tokens(const Sources& sources, Span code, size_t most) {
  std::vector<SpacedToken> tokens = with_whole_strings(sources, code, most);
  Spacer spacer;
  for (size_t i = 0; i + 1 < tokens.size(); ++i) {
    spacer.space(i > 0 ? tokens[i - 1] : tokens.back(), tokens[i], tokens[i + 1]);
  }
  return tokens;
}

std::string single_line(const Sources& sources, Span code) {
  constexpr size_t most_tokens = 200;
  const std::vector<SpacedToken> tokens = space_tokens(sources, code, most_tokens);
  std::string line;
  for (const SpacedToken& token : tokens) {
    line.append(token.after_space ? " " : "").append(token.text);
  }
  return tokens.back().span.end < code.end ? line + " ..." : line;
}

bool ends_operand(const Token& token) {
  const bool is_word_or_symbol = token.kind == Token::Kind::keyword || token.kind == Token::Kind::symbol;
  return !is_word_or_symbol || closes_bracket(token) || token.is_any({"true", "false"});
}

bool opens_bracket(const Token& token) { return token.is_any({"(", "[", "{"}); }

bool closes_bracket(const Token& token) { return token.is_any({")", "]", "}"}); }

}  // namespace mote::lang
