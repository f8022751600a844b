#include "formats/signature.hpp"

#include <fmt/format.h>

#include <charconv>

#include "formats/pictures/png_chunks.hpp"

namespace mote {
namespace {

constexpr std::string_view signature_opening = "Mote ";
constexpr size_t hash_digits = 16;
constexpr size_t png_end_size = 12;
constexpr char gif_trailer = ';';

std::string wrap_signature(FileType type, std::string text) {
  switch (type) {
    case FileType::png: {
      Bytes chunks;
      append_png_chunk(chunks, "tEXt", as_bytes(fmt::format("Comment{}{}", '\0', text)));
      append_png_chunk(chunks, "IEND", {});
      return std::string(as_text(chunks));
    }
    case FileType::wav:
      text.append(text.size() % 2, ' ');  // a chunk has an even size
      return fmt::format("mote{}{}", as_text(to_bytes(static_cast<uint32_t>(text.size()))), text);
    case FileType::gif: return fmt::format("!\xFE{}{}{}{}", static_cast<char>(text.size()), text, '\0', gif_trailer);
    case FileType::html: return "<!-- " + text + " -->\n";
    case FileType::commented_text: return "# " + text + "\n";
    default: return text + " 0\n";  // a stack that took no time
  }
}

// `text` starts with the kind. The hash is the first word after it, on its line, that has the right number of hex
// digits.
std::optional<Signature> parse_signature(std::string_view text) {
  text = text.substr(0, text.find('\n'));
  for (size_t space = text.find(' '); space != std::string_view::npos; space = text.find(' ', space + 1)) {
    const std::string_view digits = text.substr(space + 1, hash_digits);
    uint64_t hash = 0;
    if (std::from_chars(digits.data(), digits.data() + digits.size(), hash, 16).ptr == digits.data() + hash_digits) {
      return Signature{std::string(text.substr(0, space)), hash};
    }
  }
  return std::nullopt;
}

}  // namespace

size_t closing_size(FileType type) {
  return type == FileType::png ? png_end_size : type == FileType::gif ? sizeof gif_trailer : 0;
}

Bytes signed_ending(FileType type, const Signature& signature) {
  const std::string ending =
      wrap_signature(type, fmt::format("{}{} {:0{}x}", signature_opening, signature.kind, signature.hash, hash_digits));
  return {ending.begin(), ending.end()};
}

std::optional<FoundSignature> find_signature(ByteView tail) {
  const std::string_view text = as_text(tail);
  const size_t start = text.rfind(signature_opening);
  const std::optional<Signature> signature =
      start == std::string_view::npos ? std::nullopt : parse_signature(text.substr(start + signature_opening.size()));
  if (!signature) {
    return std::nullopt;
  }
  for (const FileType type : {FileType::png, FileType::wav, FileType::gif, FileType::html, FileType::commented_text,
                              FileType::folded_stacks}) {
    if (const Bytes ending = signed_ending(type, *signature); text.ends_with(as_text(ending))) {
      return FoundSignature{*signature, ending.size()};
    }
  }
  return FoundSignature{*signature};
}

}  // namespace mote
