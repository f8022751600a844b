#include "cli/outputs.hpp"

#include <algorithm>
#include <array>
#include <filesystem>

#include "formats/carts/packed_cart.hpp"
#include "formats/pictures/gif_writer.hpp"
#include "formats/pictures/png_stamp.hpp"
#include "formats/refusal.hpp"
#include "formats/stored/replay_text.hpp"
#include "platform/disk_folder.hpp"
#include "platform/files.hpp"
#include "tools/loading/cart_location.hpp"
#include "tools/profile/profile.hpp"
#include "tools/screenshot.hpp"
#include "web/web_page.hpp"

namespace mote {
namespace {

constexpr auto output_names = std::to_array<std::string_view>(
    {"a recorded replay", "a screenshot", "a GIF from Mote", "a WAV file", "a packed cart", "the stacks of a profile",
     "an unedited export", "an unedited map from `mote map`", "an unedited picture from `mote map`",
     "an unedited picture from `mote test`", "an unedited page from `mote export web`"});

std::string_view stamp_of(OutputKind kind) {
  switch (kind) {
    case OutputKind::stock_map: return "stock map";
    case OutputKind::packed_map: return "packed map";
    case OutputKind::difference: return "difference";
    default: return "map picture";
  }
}

[[noreturn]] void refuse_replacing(const std::string& path, std::string_view expected) {
  refuse_file(path, "this file is not " + std::string(expected) + ", so it will not be replaced",
              "choose another name, or delete the file first");
}

bool has_contents(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::is_regular_file(path, ignored) && std::filesystem::file_size(path, ignored) > 0;
}

std::string opening_bytes(const std::string& path) {
  std::string bytes(64, '\0');
  const Stream stream(std::fopen(path.c_str(), "rb"));
  bytes.resize(stream ? std::fread(bytes.data(), 1, bytes.size(), stream.get()) : 0);
  return bytes;
}

}  // namespace

bool holds_output(const std::string& path, OutputKind kind) {
  try {
    switch (kind) {
      case OutputKind::replay: return opening_bytes(path).starts_with(recording_mark);
      case OutputKind::screenshot: return is_screenshot(read_file(path, max_png_size));
      case OutputKind::animation: return opening_bytes(path).find(gif_mark) != std::string::npos;
      case OutputKind::sound: return opening_bytes(path).find("WAVEfmt ") == 8;
      case OutputKind::packed_cart: unpack_cart(path, read_file(path, max_png_size)); return true;
      case OutputKind::folded_stacks: return are_folded_stacks(as_text(read_file(path, max_replay_size)));
      case OutputKind::web_page: return is_unedited_web_page(as_text(read_file(path, max_web_page_size)));
      default: {
        const Bytes file = read_file(path, max_png_size);
        return has_stamp(file, stamp_of(kind)) ||
               (kind == OutputKind::packed_map && has_stamp(file, stamp_of(OutputKind::stock_map)));
      }
    }
  } catch (const Refusal&) {
    // What cannot be read as that kind is not of it.
  }
  return false;
}

OutputGuard::OutputGuard(const std::optional<std::string>& cart, std::vector<std::string> inputs)
    : inputs_(std::move(inputs)) {
  if (CartLocation location = locate_cart(cart); location.form == CartLocation::Form::folder) {
    cart_folder_ = std::move(location.folder);
  }
}

void OutputGuard::claim(const std::string& path, OutputKind kind) {
  namespace fs = std::filesystem;
  check_way_to(path);
  std::error_code ignored;
  const fs::file_status status = fs::status(path, ignored);
  if (fs::is_other(status)) {
    return;  // a device or a pipe has nothing to lose
  }
  if (std::any_of(inputs_.begin(), inputs_.end(),
                  [&](const std::string& input) { return fs::equivalent(input, path, ignored); })) {
    refuse_file(path, "this file is one of the command's inputs, so it will not be replaced", "choose another name");
  }
  if (has_contents(path) && !holds_output(path, kind)) {
    refuse_replacing(path, output_names[static_cast<size_t>(kind)]);
  }
  const OutputFile trial(path);
  const std::string canonical = fs::weakly_canonical(fs::absolute(path, ignored), ignored);
  if (std::find(claimed_.begin(), claimed_.end(), canonical) != claimed_.end()) {
    refuse_file(path, "two outputs would go to this file", "give each its own name");
  }
  claimed_.push_back(canonical);
}

void OutputGuard::write(const std::string& path, ByteView bytes, OutputKind kind) {
  claim(path, kind);
  write_file(path, bytes);
}

void OutputGuard::write_stamped(const std::string& path, Bytes png, OutputKind kind) {
  write(path, stamp_png(std::move(png), stamp_of(kind)), kind);
}

void OutputGuard::write_text(const std::string& path, std::string_view text) const {
  check_way_to(path);
  if (has_contents(path) && as_text(read_file(path, max_png_size)) != text) {
    refuse_replacing(path, "what would be written");
  }
  write_file(path, as_bytes(text));
}

void OutputGuard::check_way_to(const std::string& path) const {
  if (cart_folder_) {
    mote::check_way_to(*cart_folder_, path);
  }
}

}  // namespace mote
