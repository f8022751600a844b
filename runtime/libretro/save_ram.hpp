// The player's files under a libretro front end. The save itself lies in a block of save RAM, which the front end reads
// and writes as it likes. Saves that are set aside go to its save folder, or stay in memory where it has none.
#pragma once

#include <map>
#include <span>

#include "core/verifier.hpp"
#include "platform/disk_storage.hpp"

namespace mote::libretro {

class MemoryStorage final : public Storage {
 public:
  [[nodiscard]] std::optional<Bytes> find(const std::string& name, size_t /*limit*/) const override {
    const auto found = files_.find(name);
    return found == files_.end() ? std::nullopt : std::optional(found->second);
  }
  void write(const std::string& name, ByteView bytes, ByteView /*previous*/) override {
    files_[name].assign(bytes.begin(), bytes.end());
  }
  void remove(const std::string& name) override { files_.erase(name); }

 private:
  std::map<std::string, Bytes> files_;
};

// Copies `bytes` to the start of `target`, and zeros the rest. False, with nothing changed, if they do not fit.
bool fill_with(std::span<uint8_t> target, ByteView bytes);

class SaveRam final : public Storage {
 public:
  SaveRam(const VerifiedCart& cart, const std::optional<std::string>& folder);

  // A save file, and then zeros. It never moves, and is empty if the cart saves nothing.
  std::span<uint8_t> bytes() { return ram_; }
  [[nodiscard]] const Bytes& contents() const { return ram_; }
  // Whether the front end or `take_back` has changed it since the last call.
  bool take_outside_change();
  // Makes it what it was, unless either is no save.
  void take_back(const Bytes& earlier);

  // Save RAM that is damaged is refused, and so never written, because the front end would write it over the file.
  [[nodiscard]] std::optional<Bytes> find(const std::string& name, size_t limit) const override;
  void write(const std::string& name, ByteView bytes, ByteView previous) override;
  void remove(const std::string& name) override { others_->remove(name); }

 private:
  Bytes ram_;
  Bytes last_seen_ = ram_;
  std::unique_ptr<Storage> others_;
};

}  // namespace mote::libretro
