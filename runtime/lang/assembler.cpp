// Text to bytecode. A line is a directive, a label or an instruction in the syntax that the opcode table gives.
#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <unordered_map>

#include "core/arithmetic.hpp"
#include "core/system_call.hpp"
#include "lang/assembly.hpp"
#include "lang/code_tables.hpp"
#include "lang/image.hpp"
#include "lang/token_reader.hpp"

namespace mote::lang {
namespace {

constexpr int max_shape_nesting = 40;
constexpr uint32_t default_stack_size = 4096;

class Assembler : TokenReader {
 public:
  Assembler(Sources& sources, uint32_t file) : TokenReader(sources, file), image_(sources), file_(file) {}

  Program run() {
    while (!at(Token::Kind::end)) {
      const size_t start = position_;
      if (!attempt([&] { line(); })) {
        for (position_ = start + 1; !peek().starts_line;) {
          next();
        }
      }
    }
    end_function();
    resolve(calls_, functions_, "function",
            [](Instruction& call, int32_t /*at*/, int32_t index) { call.immediate = index; });
    sources_.refuse_errors();
    finish();
    return std::move(program_);
  }

 private:
  using Names = std::unordered_map<std::string, int32_t>;

  // An operand whose name may be declared further on.
  struct Use {
    std::string name;
    Span span;
    size_t instruction = 0;
  };

  void line() {
    const Span start = peek().span;
    const std::string word = name();
    if (accept(":")) {
      define(labels_, word, start, program_.code.size());
      return;
    }
    if (!directive(word)) {
      instruction(word, start.through(previous().span));
    }
    if (!peek().starts_line) {
      expected("the end of the line");
    }
  }

  bool directive(const std::string& word) {
    const Span span = peek().span;
    if (word == "fn") {
      end_function();
      Function function{.name = name(), .start = static_cast<uint32_t>(program_.code.size())};
      function.frame_size = accept(",") ? number() : 0;
      define(functions_, function.name, span, program_.functions.size());
      program_.functions.push_back(std::move(function));
    } else if (word == "const" || word == "var" || word == "string") {
      const std::string constant = name();
      const size_t value = word == "const" ? then_number()
                           : word == "var" ? image_.reserve(then_number(), span)
                                           : (expect(","), image_.intern_text(expect_plain_string("a string"), span));
      define(constants_, constant, span, value);
    } else if (word == "bytes") {
      bytes();
    } else if (word == "save") {
      SaveVariable variable{.name = name(), .address = then_number()};
      expect(",");
      variable.shape = shape();
      program_.save_variables.push_back(std::move(variable));
    } else if (word == "ram") {
      program_.ram_size = number();
      program_.stack_address = then_number();
    } else if (word == "file") {
      program_.files.push_back(expect_plain_string("a file's name"));
    } else {
      return false;
    }
    return true;
  }

  void bytes() {
    const Span span = peek().span;
    const uint32_t address = number();
    Bytes values;
    while (peek().is(",")) {
      values.push_back(static_cast<uint8_t>(then_number()));
    }
    if (address < data_address || address > max_ram) {
      sources_.fail(span, fmt::format("data goes at addresses from {} to {}", data_address, max_ram - 1));
    }
    const auto end = static_cast<uint32_t>(address + values.size());
    image_.reserve(end - std::min(end, image_.end()), span);
    image_.write(address, values);
  }

  Shape shape() {
    const Nesting nesting(depth_, max_shape_nesting, sources_, peek().span);
    const auto* kind = std::find(shape_kind_names.begin(), shape_kind_names.end(), peek().text);
    if (kind == shape_kind_names.end()) {
      expected("the kind of a value, such as `int`");
    }
    next();
    Shape result{.kind = static_cast<Shape::Kind>(kind - shape_kind_names.begin()), .size = number()};
    result.length = at(Token::Kind::integer) ? number() : 0;
    while (!peek().starts_line && !peek().is(")")) {
      if (!accept("(")) {
        result.names.push_back(name());
        continue;
      }
      const std::string field = result.kind == Shape::Kind::record ? name() : "";
      const uint32_t offset = field.empty() ? 0 : number();
      result.parts.push_back(shape());
      result.parts.back().name = field;
      result.parts.back().offset = offset;
      expect(")");
    }
    return result;
  }

  void instruction(const std::string& word, Span span) {
    const size_t row = find_opcode(word);
    if (row == opcodes.size()) {
      std::vector<std::string_view> names(opcodes.size());
      std::transform(opcodes.begin(), opcodes.end(), names.begin(), [](const Opcode& opcode) { return opcode.name; });
      sources_.fail(span, fmt::format("unknown instruction `{}`", word), did_you_mean(word, names));
    }
    if (program_.functions.empty()) {
      sources_.fail(span, "an instruction must be inside a function", "start one with `fn update`");
    }
    own_origins_.push_back(program_.code.size());
    program_.origins.push_back(sources_.origin(span));
    Instruction& result = program_.code.emplace_back(Instruction{static_cast<Op>(row)});
    for (const char letter : opcodes[row].operands) {
      operand(letter, result);
    }
    if (!peek().starts_line && accept("from")) {
      program_.origins.back() = {number(), (expect(":"), number()), (expect(":"), number())};
      own_origins_.pop_back();
    }
  }

  void operand(char letter, Instruction& result) {
    const Span span = peek().span;
    switch (letter) {
      case ' ': break;
      case 'A': result.a = register_number(); break;
      case 'B': result.b = register_number(); break;
      case 'C': result.c = register_number(); break;
      case 'I':
      case 'N':
      case 'M': result.immediate = static_cast<int32_t>(number()); break;
      case 'G':
      case 'L':
        expect("array");
        expect("(");
        result.immediate = tables_.array({number(), then_number(), then_number()});
        expect(")");
        break;
      case 'S': {
        const std::string call = name();
        if (find_system_call(call) == nullptr) {
          sources_.fail(span, fmt::format("there is no system call `{}`", call));
        }
        result.immediate = tables_.system_call(call);
        break;
      }
      case 'F':
      case 'T':
      case 'J': (letter == 'F' ? calls_ : jumps_).push_back({name(), span, program_.code.size() - 1}); break;
      default: expect({&letter, 1});
    }
  }

  uint8_t register_number() {
    const std::string_view text = peek().text;
    uint8_t index = 0;
    if (!text.starts_with('r') ||
        std::from_chars(text.begin() + 1, text.end(), index) != std::from_chars_result{text.end()}) {
      expected("a register from `r0` to `r255`");
    }
    next();
    return index;
  }

  // A string, or words joined by dots.
  std::string name() {
    if (at(Token::Kind::string)) {
      return expect_plain_string("a name");
    }
    std::string result;
    do {
      result += result.empty() ? "" : ".";
      result += at(Token::Kind::keyword) ? next().text : expect_name("a name").text;
    } while (!peek().starts_line && accept("."));
    return result;
  }

  // A whole number, a fix or a constant, as its 32 bits.
  uint32_t number() {
    const bool negative = accept("-");
    const auto constant = constants_.find(std::string(peek().text));
    if (!at(Token::Kind::integer) && !at(Token::Kind::fix) && constant == constants_.end()) {
      expected("a number, or a name declared above");
    }
    const int64_t value = constant != constants_.end() ? constant->second : peek().number;
    if (value > UINT32_MAX) {
      expected("a number that fits in 32 bits");
    }
    next();
    return static_cast<uint32_t>(negative ? -value : value);
  }

  uint32_t then_number() {
    expect(",");
    return number();
  }

  void define(Names& names, const std::string& word, Span span, size_t value) {
    if (!names.emplace(word, static_cast<int32_t>(value)).second) {
      sources_.fail(span, fmt::format("`{}` is already declared", word));
    }
  }

  void resolve(std::vector<Use>& uses, const Names& names, std::string_view what, const auto& patch) {
    for (const Use& use : uses) {
      if (const auto found = names.find(use.name); found != names.end()) {
        patch(program_.code[use.instruction], static_cast<int32_t>(use.instruction), found->second);
      } else {
        sources_.report(use.span, fmt::format("there is no {} `{}`", what, use.name));
      }
    }
    uses.clear();
  }

  void end_function() {
    resolve(jumps_, labels_, "label",
            [](Instruction& jump, int32_t at, int32_t target) { set_jump(jump, target - at - 1); });
    labels_.clear();
    if (!program_.functions.empty()) {
      program_.functions.back().length = static_cast<uint32_t>(program_.code.size()) - program_.functions.back().start;
    }
  }

  void finish() {
    tables_.copy_to(program_);
    if (!own_origins_.empty()) {
      for (const size_t position : own_origins_) {
        program_.origins[position].file = static_cast<uint32_t>(program_.files.size());
      }
      program_.files.push_back(sources_.path(file_));
    }
    program_.data = image_.initial_data();
    if (program_.ram_size == 0) {
      program_.stack_address = image_.end();
      program_.ram_size = std::min(program_.stack_address + default_stack_size, max_ram);
    }
  }

  Program program_;
  Image image_;
  CodeTables tables_;
  uint32_t file_;
  Names constants_;
  Names functions_;
  Names labels_;
  std::vector<Use> calls_;
  std::vector<Use> jumps_;
  std::vector<size_t> own_origins_;  // the instructions that do not say which source they came from
  int depth_ = 0;
};

}  // namespace
}  // namespace mote::lang

namespace mote {

Program assemble(const std::string& file, std::string_view text) {
  lang::Sources sources;
  return lang::Assembler(sources, sources.add(file, text)).run();
}

}  // namespace mote
