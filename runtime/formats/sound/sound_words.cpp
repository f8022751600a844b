#include "formats/sound/sound_words.hpp"

#include <algorithm>
#include <charconv>

#include "core/sound.hpp"
#include "formats/plain_text.hpp"

namespace mote {
namespace {

constexpr size_t max_sound_errors = 20;

// `(` and `|` are words by themselves, and `)` starts one. A `#` that starts a word starts a comment.
std::string_view first_word(std::string_view rest) {
  const auto skip_to = [&](size_t position) { rest.remove_prefix(std::min(position, rest.size())); };
  skip_to(rest.find_first_not_of(" \t\r\n"));
  while (rest.starts_with('#')) {
    skip_to(rest.find_first_of("\r\n"));
    skip_to(rest.find_first_not_of(" \t\r\n"));
  }
  const bool single = rest.starts_with('(') || rest.starts_with('|');
  return rest.substr(0, single ? 1 : rest.find_first_of(" \t\r\n()|", 1));
}

}  // namespace

SoundWords::SoundWords(std::string file, std::string_view text) : file_(std::move(file)), text_(text), folded_(text) {
  insist_on_text(file_, text, "a file of sounds");
  for (char& letter : folded_) {
    letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
  }
  // Text that is pasted from a web page has no-break spaces.
  for (size_t at = 0; (at = folded_.find("\xC2\xA0", at)) != std::string::npos;) {
    folded_.replace(at, 2, "  ");
  }
  next_ = first_word(std::string_view(folded_).substr(start_of_text(text)));
}

std::string_view SoundWords::take() {
  last_ = next_;
  next_ = first_word(std::string_view(folded_).substr(offset_of(last_) + last_.size()));
  return last_;
}

std::string_view SoundWords::as_written(std::string_view word) const {
  return text_.substr(offset_of(word), word.size());
}

void SoundWords::report(std::string_view place, std::string message, std::string hint) {
  const size_t offset = offset_of(place);
  if (std::find(reported_offsets_.begin(), reported_offsets_.end(), offset) != reported_offsets_.end()) {
    return;
  }
  reported_offsets_.push_back(offset);
  refusal_.diagnostics.push_back(diagnose(file_, text_, offset, place.size(), std::move(message), std::move(hint)));
  if (reported_offsets_.size() == max_sound_errors) {
    throw Refusal(refusal_);
  }
}

void SoundWords::refuse(std::string_view place, std::string message, std::string hint) {
  report(place, std::move(message), std::move(hint));
  throw Refusal(refusal_);
}

void SoundWords::refuse_if_reported() const {
  if (!refusal_.diagnostics.empty()) {
    throw Refusal(refusal_);
  }
}

std::optional<int> number_with_unit(std::string_view word, std::string_view unit) {
  if (word.starts_with('+') && !word.starts_with("+-")) {
    word.remove_prefix(1);
  }
  int number = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
  if (error != std::errc{} || word.substr(end - word.data()) != unit) {
    return std::nullopt;
  }
  return number;
}

std::optional<int32_t> pitch_of_note_name(std::string_view word) {
  constexpr std::string_view scale = "c d ef g a b";
  if (word.size() < 2 || word.size() > 3 || word.back() < '0' || word.back() > '9') {
    return std::nullopt;
  }
  const size_t degree = scale.find(word[0]);
  const std::string_view accidental = word.substr(1, word.size() - 2);
  if (degree == std::string_view::npos || !(accidental.empty() || accidental == "#" || accidental == "b")) {
    return std::nullopt;
  }
  const int from_a = static_cast<int>(degree) - 9 + (accidental == "#" ? 1 : 0) - (accidental == "b" ? 1 : 0);
  return concert_pitch + from_a * pitch_semitone + (word.back() - '4') * pitch_octave;
}

std::string_view cut_suffix(std::string_view& word, std::string_view marks) {
  const std::string_view suffix = word.substr(std::min(word.find_first_of(marks, 1), word.size()));
  word.remove_suffix(suffix.size());
  return suffix;
}

}  // namespace mote
