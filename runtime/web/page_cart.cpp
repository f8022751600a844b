#include "web/page_cart.hpp"

#include <utility>

namespace mote {
namespace {

constexpr std::array kept_parts{&Origin::file, &Origin::line};

struct PageCart {
  Cart cart;  // without origins
  // For each part, from one instruction's to the next. Nearly all are zero, which compresses to little.
  std::array<std::vector<uint32_t>, kept_parts.size()> steps;

  static void transfer(auto& archive, auto& self) { archive(self.cart, self.steps); }
};

}  // namespace

Bytes to_page_bytes(const Cart& cart) {
  PageCart page{cart};
  page.cart.program.origins.clear();
  page.cart.program.inlined_calls.clear();
  Origin before;
  for (uint32_t instruction = 0; instruction < cart.program.code.size(); ++instruction) {
    const Origin origin = cart.program.source_frames(instruction).back().origin;
    for (size_t part = 0; part < kept_parts.size(); ++part) {
      page.steps[part].push_back(origin.*kept_parts[part] - before.*kept_parts[part]);
    }
    before = origin;
  }
  return to_bytes(page);
}

std::optional<Cart> from_page_bytes(ByteView bytes) {
  std::optional<PageCart> page = from_bytes<PageCart>(bytes);
  if (!page) {
    return std::nullopt;
  }
  std::vector<Origin>& origins = page->cart.program.origins;
  for (size_t part = 0; part < kept_parts.size(); ++part) {
    origins.resize(page->steps[part].size());
    uint32_t sum = 0;
    for (size_t instruction = 0; instruction < origins.size(); ++instruction) {
      origins[instruction].*kept_parts[part] = sum += page->steps[part][instruction];
    }
  }
  return std::move(page->cart);
}

}  // namespace mote
