// `mote sound`: the sounds of a cart or of one file of sound text, listed, played or written to a file.
#include <fmt/format.h>

#include <algorithm>

#include "cli/commands.hpp"
#include "cli/outputs.hpp"
#include "desktop/sound/listening.hpp"
#include "formats/sound/sound_text.hpp"
#include "formats/sound/wav_writer.hpp"
#include "platform/disk_storage.hpp"
#include "platform/files.hpp"
#include "platform/terminal.hpp"
#include "platform/user_folders.hpp"
#include "player/storage/settings_text.hpp"
#include "tools/audition.hpp"

namespace mote {
namespace {

struct Songbook {
  std::vector<NamedSound> sounds;
  std::vector<std::string> inputs;
};

bool is_sound_text(const std::string& path) {
  const auto cart_extensions = {".mote", ".asm", ".toml", ".png"};
  return file_kind(path) == FileKind::file &&
         std::none_of(cart_extensions.begin(), cart_extensions.end(),
                      [&](const char* extension) { return has_extension(path, extension); });
}

Songbook read_songbook(const std::optional<std::string>& source) {
  if (source && is_sound_text(*source)) {
    return {parse_sounds(*source, as_text(read_file(*source, max_sound_text_size))), {*source}};
  }
  CartAssets assets = load_cart_assets(source);
  Songbook book{.inputs = std::move(assets.files)};
  for (Sound& sound : assets.cart.sounds) {
    const size_t index = book.sounds.size();
    // A packed cart knows its sounds only by number.
    book.sounds.push_back(
        {assets.names.sounds.empty() ? std::to_string(index + 1) : assets.names.sounds[index], std::move(sound)});
  }
  return book;
}

double in_seconds(int32_t samples) { return static_cast<double>(samples) / sample_rate; }

void list_sounds(const std::vector<NamedSound>& sounds) {
  size_t width = 0;
  for (const NamedSound& named : sounds) {
    width = std::max(width, named.name.size());
  }
  for (const auto& [name, sound] : sounds) {
    const std::string loop = fmt::format(", loops from {:.2f} s", in_seconds(sound.loop_start));
    print_line(
        fmt::format("{:{}} {:6.2f} s{}", name, width, in_seconds(sound.length), sound.loop_start > 0 ? loop : ""));
  }
  if (sounds.empty()) {
    tell({.message = "there are no sounds here", .severity = Diagnostic::Severity::note});
  }
}

const Sound& sound_named(const std::vector<NamedSound>& sounds, const std::string& name) {
  std::vector<std::string_view> names;
  for (const NamedSound& named : sounds) {
    if (named.name == name) {
      return named.sound;
    }
    names.emplace_back(named.name);
  }
  const std::string guess = did_you_mean(name, names);
  throw Refusal{{{.message = "there is no sound `" + name + "`",
                  .hint = guess.empty() ? "leave out the name to list the sounds" : guess}}};
}

void render_sound(Audition audition, std::unique_ptr<ByteSink> file) {
  WavWriter wav(std::move(file), sample_rate);
  for (Samples samples; audition.next(samples);) {
    wav.write(samples);
  }
  wav.finish();
}

void play_sound(Audition audition) {
  DiskStorage storage(config_folder());
  const Settings settings = settings_as_text(storage).load();
  if (settings.volume == 0) {
    tell({.message = "the volume in the system menu is 0", .severity = Diagnostic::Severity::warning});
  }
  play_to_end([&](Samples& samples) { return audition.next(samples); }, settings.gain());
}

}  // namespace

ExitStatus carry_out(const SoundCommand& command) {
  const Songbook book = read_songbook(command.source);
  if (!command.name) {
    list_sounds(book.sounds);
    return ExitStatus::done;
  }
  const Audition audition(sound_named(book.sounds, *command.name));
  if (command.wav) {
    OutputGuard guard(command.source, book.inputs);
    render_sound(audition, guard.open(*command.wav, output_kind::sound));
  } else {
    play_sound(audition);
  }
  return ExitStatus::done;
}

}  // namespace mote
