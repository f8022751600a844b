// The syntax tree says where statements and blocks lie, and so where lines must break. Every other break is the
// author's.
#include "lang/formatter.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "lang/compiler.hpp"
#include "lang/format/page.hpp"
#include "lang/syntax/parser.hpp"
#include "lang/syntax/spacing.hpp"

namespace mote::lang {
namespace {

// What a token is to the layout.
struct TokenRole {
  bool starts_line = false;   // a declaration, a statement or an arm of a `match`
  bool starts_item = false;   // those, and the statement after `=>`
  bool joins_line = false;    // the `{` of a body, `else`, and the `if` after it
  bool opens_lines = false;   // the `{` of a block or a `match`
  bool ends_section = false;  // the `}` of a function, task or test, which a blank line follows
  size_t opener = 0;          // of a closing bracket
};

class RoleFinder {
 public:
  explicit RoleFinder(const std::vector<SpacedToken>& tokens) : tokens_(tokens), roles_(tokens.size()) {}

  std::vector<TokenRole> find(const SyntaxTree& tree) {
    pair_brackets();
    for (const Declaration& declaration : tree.declarations) {
      mark(declaration);
    }
    for (const Statement* statement : tree.statements.all()) {
      mark(*statement);
    }
    for (size_t i = 1; i < tokens_.size(); ++i) {
      roles_[i].joins_line |=
          (tokens_[i].is("else") && tokens_[i - 1].is("}")) || (tokens_[i].is("if") && tokens_[i - 1].is("else"));
    }
    return std::move(roles_);
  }

 private:
  void pair_brackets() {
    std::vector<size_t> open;
    for (size_t i = 0; i < tokens_.size(); ++i) {
      if (opens_bracket(tokens_[i])) {
        open.push_back(i);
      } else if (closes_bracket(tokens_[i])) {
        roles_[i].opener = open.back();
        open.pop_back();
      }
    }
  }

  [[nodiscard]] size_t first_token(Span span) const {
    const auto is_before = [&](const Token& token) { return token.span.start < span.start; };
    return std::partition_point(tokens_.begin(), tokens_.end(), is_before) - tokens_.begin();
  }

  // A block's span is its `}`.
  [[nodiscard]] size_t first_token(const Statement& statement) const {
    const size_t token = first_token(statement.span);
    return statement.kind == Statement::Kind::block ? roles_[token].opener : token;
  }

  void start_line(size_t token) { roles_[token].starts_line = roles_[token].starts_item = true; }
  void open_lines(size_t token) { roles_[token].opens_lines = roles_[token].joins_line = true; }

  void mark(const Declaration& declaration) {
    start_line(first_token(declaration.extent));
    if (declaration.body != nullptr) {
      roles_[first_token(declaration.body->span)].ends_section = !declaration.body->statements.empty();
    } else if (declaration.kind == Declaration::Kind::record || declaration.kind == Declaration::Kind::enumeration) {
      const Span end{declaration.extent.file, declaration.extent.end - 1};
      roles_[roles_[first_token(end)].opener].joins_line = true;
    }
  }

  void mark(const Statement& statement) {
    if (statement.kind == Statement::Kind::block) {
      open_lines(first_token(statement));
      for (const Statement* inner : statement.statements) {
        start_line(first_token(*inner));
      }
    } else if (statement.kind == Statement::Kind::match && !statement.arms.empty()) {
      open_lines(first_token(statement.arms[0].span) - 1);
      for (const Arm& arm : statement.arms) {
        start_line(first_token(arm.span));
        roles_[first_token(*arm.body)].starts_item = true;
      }
    }
  }

  const std::vector<SpacedToken>& tokens_;
  std::vector<TokenRole> roles_;
};

class Formatter {
 public:
  Formatter(Sources& sources, Span whole, const SyntaxTree& tree)
      : sources_(sources), tokens_(space_tokens(sources, whole)), roles_(RoleFinder(tokens_).find(tree)) {}

  FormatPage run() {
    for (size_t i = 0; i < tokens_.size(); ++i) {
      const Span span = tokens_[i].span;
      read_gap({span.file, i > 0 ? tokens_[i - 1].span.end : 0, span.start});
      // Without its `;`, a statement would run on into a sign that starts the next.
      if (!tokens_[i].is(";") || !brackets_.back().holds_lines || tokens_[i + 1].is_any({"-", "+"})) {
        place(tokens_[i], roles_[i]);
      }
      check_size(span);
    }
    page_.align_comments();
    check_size(tokens_.back().span);
    return std::move(page_);
  }

 private:
  struct Comment {
    std::string_view text;
    int breaks = 0;     // before it
    size_t column = 0;  // where the author put it, in characters
  };

  struct Bracket {
    const Token* opener = nullptr;
    bool holds_lines = false;
    int indent = 0;       // of the line that closes it
    int item_indent = 0;  // of the line on which the latest statement or item in it starts
  };

  void check_size(Span span) {
    if (page_.size() > max_source_size) {
      sources_.refuse(span, fmt::format("laid out, the file would be larger than {} MiB", max_source_size >> 20));
    }
  }

  // Gathers what lies between two tokens.
  void read_gap(Span gap) {
    const std::string_view text = sources_.text(gap);
    int breaks = 0;
    for (size_t at = 0; at < text.size(); ++at) {
      if (text[at] == '\n') {
        breaks_ = std::max(breaks_, ++breaks);
      } else if (text[at] == '/') {
        const bool is_block = text[at + 1] == '*';
        const size_t end = is_block ? text.find("*/", at + 2) + 2 : std::min(text.find('\n', at), text.size());
        const std::string_view comment = text.substr(at, text.find_last_not_of(" \t", end - 1) + 1 - at);
        const std::string_view before = sources_.text(gap.file).substr(0, gap.start + at);
        const size_t column = is_block ? 0 : count_characters(before.substr(before.rfind('\n') + 1));
        comments_.push_back({comment, std::exchange(breaks_, 0), column});
        breaks = 0;
        at = end - 1;
      }
    }
  }

  [[nodiscard]] bool starts_item(const Token& token, const TokenRole& role) const {
    const Bracket& bracket = brackets_.back();
    if (bracket.holds_lines) {
      return role.starts_item || previous_->is(",");
    }
    const bool is_field = bracket.opener->is("{") && token.kind == Token::Kind::name &&
                          (ends_operand(*previous_) || previous_->ends_type);
    return is_field || previous_ == bracket.opener || previous_->is_any({",", ";"});
  }

  // For a line that the token starts.
  [[nodiscard]] int indent_for(const Token& token, const TokenRole& role) const {
    const Bracket& bracket = brackets_.back();
    if (closes_bracket(token)) {
      return bracket.indent;
    }
    if (token.kind == Token::Kind::end || role.starts_line) {
      return bracket.indent + 1;
    }
    if (role.joins_line) {
      return bracket.item_indent;
    }
    const bool goes_on = previous_->is("=>") || !starts_item(token, role);
    return std::max(bracket.indent, goes_on ? bracket.item_indent : bracket.indent) + 1;
  }

  [[nodiscard]] int breaks_before(const Token& token, const TokenRole& role) const {
    const Bracket& bracket = brackets_.back();
    if (role.starts_line) {
      const auto breaks_line = [](const Comment& comment) { return comment.breaks > 0; };
      const bool is_broken =
          !comments_.empty() && (page_.empty() || std::any_of(comments_.begin(), comments_.end(), breaks_line));
      return std::max(breaks_, is_broken ? 0 : 1);
    }
    if (closes_bracket(token) && bracket.holds_lines) {
      return previous_ == bracket.opener ? std::min(breaks_, 1) : 1;
    }
    return role.joins_line && comments_.empty() ? 0 : breaks_;
  }

  void start_line(int indent, int breaks) {
    page_.start_line(indent, blank_ == Blank::needed || (blank_ == Blank::allowed && breaks > 1));
    blank_ = Blank::allowed;
  }

  void place_comments(int indent) {
    size_t trailing_column = SIZE_MAX;  // of a comment that the next may go on with
    bool after_space = !previous_->is_any({"(", "["});
    for (const Comment& comment : comments_) {
      const bool is_line = comment.text.starts_with("//");
      if (is_line && comment.breaks == 1 && comment.column == trailing_column) {
        page_.continue_comment(comment.text);
      } else if (is_line && comment.breaks == 0 && !page_.empty()) {
        page_.end_with(comment.text);
        trailing_column = comment.column;
      } else {
        if (comment.breaks > 0 || page_.empty()) {
          start_line(indent, comment.breaks);
        }
        page_.write(comment.text, std::exchange(after_space, true));
        trailing_column = SIZE_MAX;
      }
      check_size(previous_->span);
    }
  }

  void place(const SpacedToken& token, const TokenRole& role) {
    const int indent = indent_for(token, role);
    const int breaks = breaks_before(token, role);
    place_comments(closes_bracket(token) ? indent + 1 : indent);
    if (token.kind == Token::Kind::end) {
      return;
    }
    if (breaks > 0) {
      start_line(indent, breaks);
    }
    const bool is_empty_pair = closes_bracket(token) && previous_ == brackets_.back().opener;  // perhaps but for a `;`
    page_.write(token.text,
                comments_.empty() ? token.after_space && !is_empty_pair : !token.is_any({")", "]", ",", ";"}));
    follow_brackets(token, role);
    blank_ = role.ends_section ? Blank::needed : role.opens_lines ? Blank::barred : Blank::allowed;
    comments_.clear();
    breaks_ = 0;
    previous_ = &token;
  }

  void follow_brackets(const Token& token, const TokenRole& role) {
    if (closes_bracket(token)) {
      brackets_.pop_back();
      return;
    }
    if (starts_item(token, role) && (role.starts_line || !role.joins_line)) {
      brackets_.back().item_indent = page_.indent();
    }
    if (opens_bracket(token)) {
      const int indent = role.opens_lines ? brackets_.back().item_indent : page_.indent();
      brackets_.push_back({&token, role.opens_lines, indent, indent});
    }
  }

  enum class Blank : uint8_t { allowed, barred, needed };

  Sources& sources_;
  std::vector<SpacedToken> tokens_;
  std::vector<TokenRole> roles_;
  std::vector<Bracket> brackets_{{.holds_lines = true, .indent = -1}};  // the first is the file
  const SpacedToken* previous_ = &tokens_.back();
  // Between the previous token and the next: the comments, then the line breaks after them.
  std::vector<Comment> comments_;
  int breaks_ = 0;
  Blank blank_ = Blank::allowed;  // before the next line
  FormatPage page_;
};

}  // namespace
}  // namespace mote::lang

namespace mote {

std::string format_source(const std::string& path, std::string_view text) {
  lang::Sources sources;
  const uint32_t file = sources.add(path, text);
  const size_t first_end = text.find_first_of("\r\n");
  const bool is_windows = first_end != std::string_view::npos && text.substr(first_end).starts_with("\r\n");
  std::string result(text.starts_with(lang::byte_order_mark) ? lang::byte_order_mark : "");
  sources.within_memory_limit([&] {
    lang::SyntaxTree tree;
    lang::Parser(sources, file, tree, false).parse_file();
    sources.refuse_errors();
    result += lang::Formatter(sources, sources.whole(file), tree).run().text(is_windows ? "\r\n" : "\n");
  });
  return result;
}

}  // namespace mote
