// A folder of the player's files on disk, which several consoles may share. It is made when it is first written to.
#pragma once

#include "player/storage/storage.hpp"

namespace mote {

class DiskStorage final : public Storage {
 public:
  explicit DiskStorage(std::string folder) : folder_(std::move(folder)) {}

  [[nodiscard]] std::string path_of(const std::string& name) const override;
  [[nodiscard]] std::optional<Bytes> find(const std::string& name, size_t limit) const override;
  // Neither file changes unless there is room for both.
  void write(const std::string& name, ByteView bytes, ByteView previous) override;
  void remove(const std::string& name) override;
  void check_writable() override;
  // Refuses if another console does not let go of the folder.
  void with_lock(const std::function<void()>& work) override;

 private:
  std::string folder_;
};

}  // namespace mote
