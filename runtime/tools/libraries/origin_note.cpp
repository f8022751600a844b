#include "tools/libraries/origin_note.hpp"

#include <fmt/format.h>

#include "formats/bytes.hpp"
#include "formats/plain_text.hpp"
#include "tools/libraries/library_files.hpp"

namespace mote {

std::string hash_for_note(std::string_view contents) { return fmt::format("{:016x}", hash_bytes(as_bytes(contents))); }

std::string format_origin_note(const OriginNote& note) {
  std::string text = "# Written by `mote add`, which tells by the hashes whether a file has been edited.\n";
  text += fmt::format("address {}\n", note.address);
  text += note.commit.empty() ? "" : fmt::format("commit {}\n", note.commit);
  for (const auto& [path, hash] : note.hashes) {
    text += fmt::format("file {} {}\n", hash, path);
  }
  return text;
}

OriginNote parse_origin_note(const std::string& file, std::string_view text) {
  const auto take_word = [](std::string_view& line) {
    const std::string_view word = line.substr(0, line.find(' '));
    line.remove_prefix(std::min(word.size() + 1, line.size()));
    return word;
  };
  OriginNote note;
  for (size_t start = start_of_text(text), end = 0; start < text.size(); start = end + 1) {
    end = std::min(text.find_first_of("\r\n", start), text.size());
    std::string_view rest = text.substr(start, end - start);
    const std::string_view key = take_word(rest);
    if (key == "address" || key == "commit") {
      (key == "address" ? note.address : note.commit) = rest;
    } else if (const std::string_view hash = take_word(rest); key == "file" && is_library_path(rest)) {
      note.hashes[std::string(rest)] = hash;
    } else if (end > start && !key.starts_with('#')) {
      throw Refusal{{diagnose(file, text, start, end - start, "`mote add` did not write this line",
                              "a line is `address ADDRESS`, `commit COMMIT` or `file HASH PATH`")}};
    }
  }
  return note;
}

}  // namespace mote
