#include "tools/screenshot.hpp"

#include "core/scanout.hpp"
#include "formats/pictures/png_stamp.hpp"
#include "formats/pictures/png_writer.hpp"

namespace mote {
namespace {

constexpr std::string_view screenshot_stamp = "screenshot";

}  // namespace

Bytes take_screenshot(const Cart& cart, const Machine& machine) {
  return stamp_png(encode_png(scan_out(cart, machine)), screenshot_stamp);
}

bool is_screenshot(ByteView file) { return has_stamp(file, screenshot_stamp); }

}  // namespace mote
