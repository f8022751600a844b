// A step of the build: compiles each bundled cart into the folder that it is given, for `mote` to carry.
#include <cstdio>
#include <span>

#include "core/diagnostic.hpp"
#include "platform/files.hpp"
#include "tools/loading/cart_loader.hpp"

int main(int count, char** arguments) {
  for (const std::string_view name : std::span(arguments, count).subspan(2)) {
    mote::Bytes bytes;
    try {
      bytes = mote::pack_prebuilt(mote::load_cart({std::string(name)}, mote::Purpose::pack).cart->program);
    } catch (const mote::Refusal& refusal) {
      // The build goes on, since mending the cart may take `mote` itself. Playing it will report the same.
      for (const mote::Diagnostic& diagnostic : refusal.diagnostics) {
        std::fputs(render(diagnostic).c_str(), stderr);
      }
    }
    mote::write_file(std::string(arguments[1]) + "/" + std::string(name), bytes);
  }
}
