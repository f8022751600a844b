#include "player/playable_cart.hpp"

#include "formats/refusal.hpp"

namespace mote {

std::shared_ptr<const PlayableCart> make_playable(Cart cart, std::string name, SaveName save_name) {
  auto verdict = VerifiedCart::verify(std::move(cart));
  if (const Flaw* flaw = std::get_if<Flaw>(&verdict)) {
    refuse_file(name, "this cart cannot run: " + flaw->message);
  }
  return std::make_shared<const PlayableCart>(
      PlayableCart{std::get<VerifiedCart>(std::move(verdict)), std::move(name), std::move(save_name)});
}

}  // namespace mote
