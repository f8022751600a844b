#include "fuzz/targets/samples.hpp"

#include <set>

#include "platform/files.hpp"
#include "tools/loading/cart_loader.hpp"
#include "tools/loading/cart_sources.hpp"

namespace mote::fuzzing {
namespace {

constexpr const char* sample_folder = MOTE_SOURCE_DIR "/tests/fuzz/sample";

}  // namespace

Seeds files_in(const std::filesystem::path& folder, std::string_view ending) {
  std::set<std::string> paths;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(MOTE_SOURCE_DIR / folder)) {
    if (entry.is_regular_file() && entry.path().string().ends_with(ending)) {
      paths.insert(entry.path());
    }
  }
  Seeds files;
  for (const std::string& path : paths) {
    files.push_back(read_file(path, max_source_size));
  }
  return files;
}

Bytes bytes_of(std::string_view text) { return {text.begin(), text.end()}; }

const CartAssets& sample_assets() {
  static const CartAssets assets = load_cart_assets(sample_folder);
  return assets;
}

const LoadedCart& sample_cart() {
  static const LoadedCart cart = load_cart({.cart = sample_folder, .engine = EngineChoice::interpreter});
  return cart;
}

Seeds script_sources() {
  Seeds sources = files_in("tests/fuzz/sample", ".mote");
  for (const Bytes& file : files_in("tests/lang/scripts", ".mote")) {
    const std::string_view text = as_text(file);
    for (size_t start = 0, end = 0; start < text.size(); start = end) {
      end = text.find("\n// ---", start + 1);
      sources.push_back(bytes_of(text.substr(start, end - start)));
    }
  }
  return sources;
}

std::vector<Program> script_programs() {
  std::vector<Program> programs;
  for (const Bytes& source : script_sources()) {
    if (as_text(source).find("// error: ") == std::string_view::npos &&
        as_text(source).find("import \"") == std::string_view::npos) {
      programs.push_back(compile_alone(as_text(source)).program);
    }
  }
  return programs;
}

Compilation compile_alone(std::string_view source, bool with_tests) {
  const auto read = [&](const std::string& path) -> std::optional<std::string> {
    if (!path.starts_with(library_prefix)) {
      return path == main_source ? std::optional(std::string(source)) : std::nullopt;
    }
    const std::optional<CartSource> library = find_source(Folder::in_bundle("cart"), path);
    return library ? std::optional(library->text) : std::nullopt;
  };
  return compile({.read = read, .assets = sample_assets().names, .with_tests = with_tests, .with_symbol_map = true});
}

}  // namespace mote::fuzzing
