#include "web/module/browser.hpp"

#include "formats/refusal.hpp"
#include "web/module/boundary.hpp"

namespace mote::web {
namespace {

enum class Channel : uint8_t { print, notice, fault };

}  // namespace

// It gives whether there is such a file, whose bytes are then in the buffer.
MOTE_IMPORT(find_file)(BrowserStorage::Area area, const char* name, size_t name_size)->bool;
// After a failure its cause is in the buffer.
MOTE_IMPORT(write_file)
(BrowserStorage::Area area, const char* name, size_t name_size, const uint8_t* bytes, size_t size)->bool;
MOTE_IMPORT(remove_file)(BrowserStorage::Area area, const char* name, size_t name_size)->void;
MOTE_IMPORT(write_to_console)(Channel channel, const char* text, size_t size)->void;
MOTE_IMPORT(download_save)(const uint8_t* bytes, size_t size)->void;
MOTE_IMPORT(choose_save)()->void;

namespace {

void show_in_console(Channel channel, std::string_view text) { write_to_console(channel, text.data(), text.size()); }

SessionListener console_listener() {
  return {.on_print = [](const std::string& line) { show_in_console(Channel::print, line); },
          .on_fault = [](const std::string& report) { show_in_console(Channel::fault, report); },
          .on_notice = [](const Diagnostic& notice) { show_in_console(Channel::notice, render(notice)); }};
}

}  // namespace

std::optional<Bytes> BrowserStorage::find(const std::string& name, size_t limit) const {
  if (!find_file(area_, name.data(), name.size())) {
    return std::nullopt;
  }
  check_file_size(name, buffer.size(), limit);
  return buffer;
}

void BrowserStorage::write(const std::string& name, ByteView bytes, ByteView previous) {
  if (!previous.empty()) {
    write(previous_name(name), previous, {});
  }
  if (!write_file(area_, name.data(), name.size(), bytes.data(), bytes.size())) {
    refuse_file(name, std::string(as_text(buffer)));
  }
}

void BrowserStorage::remove(const std::string& name) { remove_file(area_, name.data(), name.size()); }

Browser::Browser(PageCart page, uint64_t seed, bool has_full_screen)
    : saves_(save_storage_, page.save_name),
      session_(make_playable(std::move(page.cart), page.save_name.name, page.save_name),
               {.seed = seed, .time_travel = true}, &saves_, console_listener()),
      player_(session_, *this,
              {{.settings = true, .full_screen = has_full_screen, .time_travel = true, .save_files = true},
               page.console_font,
               packed_settings(settings_storage_),
               state_storage_,
               jobs_}) {
  player_.follow_session();
}

void Browser::tell(const Diagnostic& diagnostic) { show_in_console(Channel::notice, render(diagnostic)); }

void Browser::carry_out(Menu::Request request) {
  if (request == Menu::Request::import_save) {
    choose_save();
  } else if (const Bytes save = player_.export_save(); !save.empty()) {
    download_save(save.data(), save.size());
  }
}

}  // namespace mote::web
