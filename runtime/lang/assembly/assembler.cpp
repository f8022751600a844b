// Text to bytecode. A line is a directive, a label or an instruction in the syntax that the opcode table gives.
#include <fmt/format.h>

#include <algorithm>

#include "core/system_call.hpp"
#include "lang/assembly.hpp"
#include "lang/assembly/reader.hpp"
#include "lang/code_tables.hpp"
#include "lang/image.hpp"

namespace mote::lang {
namespace {

constexpr uint32_t default_stack_size = 4096;

class Assembler : AssemblyReader {
 public:
  Assembler(Sources& sources, uint32_t file) : AssemblyReader(sources, file), image_(sources), file_(file) {}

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
    verify();
    return std::move(program_);
  }

 private:
  // An operand whose name may be declared further on.
  struct Use {
    std::string name;
    Span span;
    size_t instruction = 0;
  };

  void line() {
    const Span start = peek().span;
    const std::string word = first_name();
    if (accept_on_line(":")) {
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
      if (accept_on_line("(")) {
        function.parameters = number();
        punctuation(")");
      }
      function.frame_size = accept_on_line(",") ? number() : 0;
      program_.functions.push_back(function);
      places_[Flaw::Part::function].push_back(span);
      define(functions_, function.name, span, program_.functions.size() - 1);
    } else if (word == "const" || word == "var" || word == "string") {
      const std::string constant = name();
      punctuation(",");
      const uint32_t value = word == "const" ? number()
                             : word == "var" ? image_.reserve(number(), span)
                                             : image_.intern_text(string("a string"), span);
      define(constants_, constant, span, value);
    } else if (word == "bytes" || word == "words") {
      data(word == "words");
    } else if (word == "save") {
      SaveVariable variable{.name = name(), .address = then_number()};
      punctuation(",");
      variable.shape = shape();
      program_.save_variables.push_back(std::move(variable));
      places_[Flaw::Part::save_variable].push_back(span);
    } else if (word == "ram") {
      program_.ram_size = number();
      program_.stack_address = then_number();
      places_[Flaw::Part::ram] = {span};
    } else if (word == "file") {
      program_.files.push_back(string("a file's name"));
    } else if (word == "inlined") {
      program_.inlined_calls.push_back({name(), (punctuation("from"), origin())});
      places_[Flaw::Part::inlined_call].push_back(span);
    } else {
      return false;
    }
    return true;
  }

  void data(bool in_words) {
    const Span span = peek().span;
    const uint32_t address = number();
    Bytes values;
    while (accept_on_line(",")) {
      const Span place = peek().span;
      const auto value = static_cast<int32_t>(number());
      if (!in_words && (value < INT8_MIN || value > UINT8_MAX)) {
        sources_.fail(place, fmt::format("{} does not fit in a byte", value), "`words` stores 32 bits at a time");
      }
      const Bytes bytes = to_bytes(value);
      values.insert(values.end(), bytes.begin(), in_words ? bytes.end() : bytes.begin() + 1);
    }
    if (address < data_address || address > max_ram) {
      sources_.fail(span, fmt::format("data goes at addresses from {} to {}", data_address, max_ram - 1));
    }
    const auto end = static_cast<uint32_t>(address + values.size());
    image_.reserve(end - std::min(end, image_.end()), span);
    image_.write(address, values);
  }

  void instruction(const std::string& word, Span span) {
    const size_t row = find_opcode(word);
    if (row == opcodes.size()) {
      std::vector<std::string_view> names{"fn",    "const", "var", "string", "bytes",
                                          "words", "save",  "ram", "file",   "inlined"};
      for (const Opcode& opcode : opcodes) {
        names.push_back(opcode.name);
      }
      sources_.fail(span, fmt::format("unknown instruction `{}`", word), did_you_mean(word, names));
    }
    if (program_.functions.empty()) {
      sources_.fail(span, "an instruction must be inside a function", "start one with `fn update`");
    }
    places_[Flaw::Part::instruction].push_back(span);
    own_origins_.push_back(program_.code.size());
    program_.origins.push_back(sources_.origin(span));
    Instruction& result = program_.code.emplace_back(Instruction{static_cast<Op>(row)});
    for (const char letter : opcodes[row].operands) {
      operand(letter, result);
    }
    if (accept_on_line("from")) {
      program_.origins.back() = origin();
      own_origins_.pop_back();
    }
  }

  Origin origin() {
    return {number(), (punctuation(":"), number()), (punctuation(":"), number()), accept_on_line("in") ? number() : 0};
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
        punctuation("array");
        punctuation("(");
        result.immediate = tables_.array({number(), then_number(), then_number()});
        punctuation(")");
        break;
      case 'S': result.immediate = system_call(); break;
      case 'F':
      case 'T':
      case 'J': (letter == 'F' ? calls_ : jumps_).push_back({name(), span, program_.code.size() - 1}); break;
      default: punctuation({&letter, 1});
    }
  }

  int32_t system_call() {
    const std::string word = name();
    if (find_system_call(word) == nullptr) {
      std::vector<std::string_view> names;
      for (const auto device : devices()) {
        for (const SystemCall& call : device().calls) {
          names.push_back(call.name());
        }
      }
      sources_.fail(previous().span, fmt::format("there is no system call `{}`", word), did_you_mean(word, names));
    }
    return tables_.system_call(word);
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
    labels_ = Names();  // `clear` would take as long as the largest function for every later one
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
    if (!places_.contains(Flaw::Part::ram)) {
      program_.stack_address = image_.end();
      program_.ram_size = std::min(program_.stack_address + default_stack_size, max_ram);
    }
  }

  void verify() {
    if (const std::optional<Flaw> flaw = find_flaw(program_)) {
      sources_.report(places_[flaw->part].at(flaw->index), flaw->message);
      sources_.refuse_errors();
    }
  }

  Program program_;
  Image image_;
  CodeTables tables_;
  uint32_t file_;
  Names functions_;
  Names labels_;
  std::vector<Use> calls_;
  std::vector<Use> jumps_;
  std::vector<size_t> own_origins_;                 // the instructions that do not say which source they came from
  std::map<Flaw::Part, std::vector<Span>> places_;  // where each thing that the verifier may blame was written
};

}  // namespace
}  // namespace mote::lang

namespace mote {

Program assemble(const std::string& file, std::string_view text) {
  lang::Sources sources;
  return lang::Assembler(sources, sources.add(file, text)).run();
}

}  // namespace mote
