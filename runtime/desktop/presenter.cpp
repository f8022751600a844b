#include "desktop/presenter.hpp"

#include "formats/carts/cart_assets.hpp"

namespace mote {

Presenter::Presenter(CartSlot& slot, FrontPanel& panel, Tools& tools, NoticeBoard& notices, Window& window)
    : slot_(slot),
      session_(slot.session()),
      panel_(panel),
      tools_(tools),
      notices_(notices),
      window_(window),
      overlay_{.font = default_assets().cart.font, .watching = slot.watching()} {}

void Presenter::show_any_fault() {
  if (const std::optional<std::string>& report = session_.fault()) {
    overlay_.fault = lay_out_fault(overlay_.font, *report, fault_text.width(), tools_.save_fault_replay());
    panel_.show_fault(static_cast<int>(overlay_.fault.size()));
  }
}

bool Presenter::update(Instant now, bool lacks_sound) {
  tools_.report();
  for (std::string& notice : session_.take_notices()) {
    notices_.post(std::move(notice));
  }
  // Notices wait for a player who has left the game standing.
  if (panel_.attended() || !panel_.paused()) {
    notices_.update(now);
  }
  bool changed = false;
  const auto set = [&](auto& shown, auto value) {
    changed = changed || shown != value;
    shown = std::move(value);
  };
  set(overlay_.notice, notices_.shown());
  set(overlay_.sign, tools_.sign());
  set(overlay_.lacks_sound, lacks_sound);
  set(overlay_.problem, problems_.shown(slot_.problems(), now));
  return changed;
}

void Presenter::draw(const Machine& machine) {
  const MenuPage page = panel_.menu().page();
  if (page == MenuPage::shelf && overlay_.shelf.empty()) {
    overlay_.shelf = load_shelf();
  }
  overlay_.title = session_.cart()->title;
  overlay_.states = page == MenuPage::states ? &tools_.state_cards() : nullptr;
  window_.show(compose_screen(scan_out(*session_.cart(), machine), panel_, overlay_),
               tools_.draw(window_.viewport(), overlay_.font, machine));
}

}  // namespace mote
