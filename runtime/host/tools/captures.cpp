#include "host/tools/captures.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cerrno>
#include <cstdio>
#include <system_error>

#include "host/storage/user_folders.hpp"
#include "media/compression.hpp"
#include "media/gif_writer.hpp"
#include "media/refusal.hpp"
#include "studio/replay_text.hpp"
#include "studio/screenshot.hpp"

namespace mote {
namespace {

constexpr size_t gif_pictures = Captures::gif_seconds * frames_per_second / GifWriter::frames_per_picture;
constexpr size_t max_waiting_captures = 8;  // each may hold a GIF's pictures

// Making the file is what takes the name, so two consoles never take the same one.
std::string take_new_name(const std::string& start, const std::string& ending) {
  for (int number = 1;; ++number) {
    std::string path = fmt::format("{}-{:03}{}", start, number, ending);
    if (Stream(std::fopen(path.c_str(), "wbx"))) {
      return path;
    }
    if (errno != EEXIST) {
      refuse_file(path, std::generic_category().message(errno));
    }
  }
}

}  // namespace

void Captures::watch_screen() {
  if (ticks_++ % GifWriter::frames_per_picture != 0) {
    return;
  }
  if (pictures_.size() == gif_pictures) {
    pictures_.pop_front();
  }
  const auto bytes =
      std::bit_cast<std::array<uint8_t, sizeof(Picture)>>(scan_out(*session_.cart(), session_.machine()));
  const Bytes packed = compress_bytes(bytes, Effort::least);
  pictures_.push_back(std::make_shared<const Bytes>(packed));  // a copy has no spare capacity
}

void Captures::save_screenshot() {
  save(errands_, "screenshot", ".png",
       [png = take_screenshot(*session_.cart(), session_.machine())](const std::string& path) {
         write_file(path, png);
       });
}

void Captures::save_gif() {
  if (pictures_.empty()) {
    watch_screen();
  }
  save(errands_, "GIF", ".gif", [pictures = pictures_](const std::string& path) {
    GifWriter gif(path, gif_scale);
    for (const auto& picture : pictures) {
      std::array<uint8_t, sizeof(Picture)> bytes{};
      const Bytes unpacked = decompress_bytes(*picture, bytes.size()).value();
      std::copy(unpacked.begin(), unpacked.end(), bytes.begin());
      gif.write(std::bit_cast<Picture>(bytes));
    }
    gif.finish();
  });
}

std::optional<Diagnostic> Captures::save_fault_replay() {
  const Replay* replay = session_.replay_of_fault();
  if (replay == nullptr) {
    return std::nullopt;
  }
  if (last_fault_ != *replay) {
    Errands errand;
    save(errand, "replay", ".replay",
         [&](const std::string& path) { write_file(path, as_bytes(format_replay(*replay))); });
    errand.wait();
    last_fault_ = *replay;
    last_fault_news_ = errand.take_reports().front();
  }
  return last_fault_news_;
}

void Captures::save(Errands& errands, const std::string& what, const std::string& ending,
                    std::function<void(const std::string& path)> write) const {
  if (errands.count() >= max_waiting_captures) {
    errands.wait();
  }
  const std::string start = folder_ + "/" + session_.cart()->id;
  errands.start("could not save the " + what, [what, start, ending, folder = folder_, write = std::move(write)] {
    make_writable_folder(folder);
    const std::string path = take_new_name(start, ending);
    try {
      write(path);
    } catch (const Refusal&) {
      std::remove(path.c_str());
      throw;
    }
    return as_note("saved the " + what + " as " + path);
  });
}

}  // namespace mote
