// What the targets start from: the repository's own files, and a small cart that uses every device.
#pragma once

#include <filesystem>
#include <string>

#include "formats/carts/cart_assets.hpp"
#include "fuzz/targets/targets.hpp"
#include "tools/loading/loaded_cart.hpp"

namespace mote::fuzzing {

// The files under a folder of the repository whose paths end so, sorted by path.
Seeds files_in(const std::filesystem::path& folder, std::string_view ending);

Bytes bytes_of(std::string_view text);

// The cart in tests/fuzz/sample.
const CartAssets& sample_assets();
const LoadedCart& sample_cart();

// Each program of the language's test scripts, as source.
Seeds script_sources();
// Those of them that compile alone.
std::vector<Program> script_programs();

// `source` as a cart's one file, with the sample's assets and the standard library.
Compilation compile_alone(std::string_view source, bool with_tests = false);

}  // namespace mote::fuzzing
