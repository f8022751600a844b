#include "desktop/tools.hpp"

#include "platform/user_folders.hpp"

namespace mote {
namespace {

constexpr std::chrono::seconds glance{2};

}  // namespace

Tools::Tools(CartSlot& slot, FrontPanel& panel, NoticeBoard& notices)
    : slot_(slot),
      session_(slot.session()),
      panel_(panel),
      notices_(notices),
      transport_(session_, panel),
      captures_(session_, data_folder() + "/captures"),
      states_(slot.save_folder().value_or(default_save_folder())) {}

Tools::~Tools() {
  captures_.jobs().wait();
  states_.jobs().wait();
  report();
}

void Tools::press(Shortcut shortcut) {
  switch (shortcut) {
    case Shortcut::save: save_state(); break;
    case Shortcut::load: load_state(false); break;
    case Shortcut::screenshot: captures_.save_screenshot(); break;
    case Shortcut::gif: captures_.save_gif(); break;
    case Shortcut::inspect: inspector_.turn_page(); break;
    default:
      if (session_.fault() && !(shortcut == Shortcut::rewind && session_.can_rewind())) {
        break;
      }
      if (session_.fault()) {
        panel_.close_menu();
      }
      transport_.press(shortcut);
      break;
  }
}

void Tools::save_state() {
  if (session_.fault()) {
    notices_.post_at_once("rewind to before the fault to save a state", glance);
  } else {
    states_.save(session_.loaded().save_name, panel_.menu().state_slot(), session_.save_state());
    cards_.reset();
  }
}

void Tools::load_state(bool older) {
  const int slot = panel_.menu().state_slot();
  try {
    session_.load_state(states_.read(session_.loaded().save_name, slot, older));
    report();
    panel_.close_menu();
    notices_.post_at_once(std::string("loaded ") + (older ? "the older state " : "state ") + std::to_string(slot + 1),
                          glance);
  } catch (const Refusal& refusal) {
    say(refusal.diagnostics.front(), NoticeBoard::reading_time);
  }
}

std::optional<Samples> Tools::tick() {
  const std::optional<Samples> sound = transport_.tick();
  if (sound) {
    sound_ = *sound;
  }
  return sound;
}

void Tools::report() {
  for (const Diagnostic& news : captures_.jobs().take_reports()) {
    say(news, NoticeBoard::reading_time);
  }
  for (const Diagnostic& news : states_.jobs().take_reports()) {
    say(news, news.severity == Diagnostic::Severity::note ? glance : NoticeBoard::reading_time);
  }
}

std::string Tools::save_fault_replay() {
  const std::optional<Diagnostic> news = captures_.save_fault_replay();
  if (news) {
    slot_.tell({*news});
  }
  return news ? with_short_home(news->message) : "";
}

SharpLayer Tools::draw(const Viewport& view, const Font& font, const Machine& machine) {
  SharpLayer layer;
  const Menu& menu = panel_.menu();
  if (menu.page() != MenuPage::states) {
    cards_.reset();
  }
  for (int slot = 0; menu.page() == MenuPage::states && slot < state_slot_count; ++slot) {
    if (const std::optional<Image>& thumbnail = state_cards()[slot][menu.shows_older(slot) ? 1 : 0].thumbnail) {
      layer.insets.push_back({view.on_display(thumbnail_box(slot)), *thumbnail});
    }
  }
  if (!menu.is_open() || menu.page() == MenuPage::fault) {
    inspector_.draw(layer, view, font, {session_, machine, sound_});
  }
  return layer;
}

const StateCards& Tools::state_cards() {
  if (!cards_) {
    cards_ = states_.cards(session_.loaded().save_name);
  }
  return *cards_;
}

void Tools::say(const Diagnostic& news, std::chrono::seconds time) {
  slot_.tell({news});
  notices_.post_at_once(with_short_home(news.message), time);
}

}  // namespace mote
