#include "web/web_page.hpp"

#include <fmt/format.h>

#include <map>

#include "formats/bundle.hpp"
#include "formats/bytes.hpp"
#include "formats/compression.hpp"
#include "formats/refusal.hpp"
#include "web/page_cart.hpp"

namespace mote {

// The files of page/, and `player.wasm` if it was built.
std::span<const BundledFile> web_parts();

namespace {

std::string base64(ByteView bytes) {
  constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (size_t start = 0; start < bytes.size(); start += 3) {
    const size_t count = std::min<size_t>(bytes.size() - start, 3);
    uint32_t group = 0;
    for (size_t index = 0; index < count; ++index) {
      group |= uint32_t{bytes[start + index]} << (16 - 8 * index);
    }
    for (size_t index = 0; index < 4; ++index) {
      text += index <= count ? digits[group >> (18 - 6 * index) & 63] : '=';
    }
  }
  return text;
}

// Fit for an element's text and for an attribute in double quotes.
std::string escape_html(std::string_view text) {
  std::string escaped;
  for (const char character : text) {
    const bool is_markup = std::string_view("&<>\"").find(character) != std::string_view::npos;
    escaped += is_markup ? fmt::format("&#{};", int{character}) : std::string(1, character);
  }
  return escaped;
}

// Puts a value in the place of each `{{name}}`. What has been put in is not read again.
std::string fill_in(std::string_view form, const std::map<std::string_view, std::string>& values) {
  std::string text;
  for (size_t open = form.find("{{"); open != std::string_view::npos; open = form.find("{{")) {
    const size_t close = form.find("}}", open);
    text += form.substr(0, open);
    text += values.at(form.substr(open + 2, close - open - 2));
    form.remove_prefix(close + 2);
  }
  return text += form;
}

}  // namespace

std::string make_web_page(const LoadedCart& loaded) {
  const std::optional<ByteView> player = find_bundled("player.wasm", web_parts());
  if (!player) {
    refuse_file({}, "this mote was built without the web player",
                "run `scripts/build` once, or configure CMake with -DMOTE_WEB=ON");
  }
  std::map<std::string_view, std::string> values;
  for (const BundledFile& part : web_parts()) {
    values[part.path] = part.contents;
  }
  values["player.wasm"] = base64(compress_bytes(*player));
  values["cart"] = base64(compress_bytes(to_page_bytes(*loaded.cart)));
  values["icon"] = base64(find_bundled("assets/icon.png").value());
  values["title"] = escape_html(loaded.cart->title);
  values["save name"] = escape_html(loaded.save_name);
  return fill_in(values.at("page.html"), values);
}

}  // namespace mote
