#include "tools/lsp/meanings.hpp"

#include <algorithm>
#include <tuple>

namespace mote::lsp {
namespace {

struct Mention {
  lang::Span span;
  bool is_value = false;  // the field of `{ hp }` comes before its value, as in `{ hp: hp }`
  std::string_view file_or_name;
  uint32_t declared = 0;

  [[nodiscard]] auto key() const { return std::tie(span, is_value, file_or_name, declared); }
};

// In the order of the source, with declarations where they lie after the splices.
std::vector<Mention> list_mentions(const Analysis& analysis, const CartSplices& splices) {
  const lang::Sources& sources = analysis.sources();
  std::vector<Mention> mentions;
  for (const auto& [span, referent] : analysis.index().uses) {
    Mention& mention = mentions.emplace_back(Mention{span, referent.kind != lang::Referent::Kind::part, referent.name});
    if (referent.declared) {
      const std::string& file = sources.path(referent.declared->file);
      const auto moves = splices.find(file);
      mention.file_or_name = file;
      mention.declared =
          moves == splices.end() ? referent.declared->start : offset_after(referent.declared->start, moves->second);
    }
  }
  std::sort(mentions.begin(), mentions.end(), [](const Mention& a, const Mention& b) { return a.key() < b.key(); });
  const auto is_repeat = [](const Mention& a, const Mention& b) { return a.key() == b.key(); };
  mentions.erase(std::unique(mentions.begin(), mentions.end(), is_repeat), mentions.end());
  return mentions;
}

}  // namespace

Meaning Meaning::of(const lang::Sources& sources, const lang::Referent& referent) {
  const std::optional<lang::Span> declared = referent.declared;
  return declared ? Meaning{sources.path(declared->file), lang::Span{0, declared->start, declared->end}}
                  : Meaning{std::string(referent.name)};
}

std::optional<lang::Span> first_changed_meaning(const Analysis& before, const Analysis& after,
                                                const CartSplices& splices) {
  const std::vector<Mention> old = list_mentions(before, splices);
  const std::vector<Mention> fresh = list_mentions(after, {});
  const auto [changed, other] = std::mismatch(
      old.begin(), old.end(), fresh.begin(), fresh.end(),
      [](const Mention& a, const Mention& b) { return a.file_or_name == b.file_or_name && a.declared == b.declared; });
  if (changed == old.end()) {
    return other == fresh.end() ? std::nullopt : std::optional(lang::Span{Analysis::main_file});
  }
  return changed->span;
}

}  // namespace mote::lsp
