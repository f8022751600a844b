// Mote source to bytecode.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/cart.hpp"
#include "core/diagnostic.hpp"
#include "lang/symbol_map.hpp"

namespace mote {

inline constexpr size_t max_source_size = 16U << 20;  // of all of a cart's files together

// How Program::files and diagnostics name a file of the standard library: this, then `easing.mote`.
inline constexpr std::string_view library_prefix = "lib:";

struct CompileRequest {
  std::string main_file = "main.mote";
  // Gives the text of a file, or nothing when there is no such file; it may throw a Refusal. The path is relative to
  // the cart's folder, with `/` and without `..`, or it starts with `library_prefix`.
  std::function<std::optional<std::string>(const std::string& path)> read;
  AssetNames assets;
  bool with_tests = false;  // reads the files of each `test import`, and keeps the code of `test` blocks
  bool with_symbol_map = false;
  bool optimised = true;  // tests compare what the passes give with what they were given
};

struct TestBlock {
  std::string name;
  uint32_t function = 0;
};

struct Compilation {
  Program program;
  std::vector<TestBlock> tests;
  std::optional<SymbolMap> symbol_map;  // when asked for without tests, unless the types are too intricate
  std::vector<Diagnostic> warnings;     // about the cart's own files
};

// Throws a Refusal with every error that it finds.
Compilation compile(const CompileRequest& request);

}  // namespace mote
