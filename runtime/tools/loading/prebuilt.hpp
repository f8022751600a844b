// The bundled carts' programs, compiled by the build. Playing one then costs neither the compiler's time nor its
// memory.
#pragma once

#include <optional>
#include <span>

#include "core/program.hpp"
#include "formats/bundle.hpp"

namespace mote {

// Each under its cart's name. Only the `mote` program has them, since making them takes this layer.
std::span<const BundledFile> prebuilt_programs();

Bytes pack_prebuilt(const Program& program);
std::optional<Program> find_prebuilt(std::span<const BundledFile> programs, std::string_view cart);

}  // namespace mote
