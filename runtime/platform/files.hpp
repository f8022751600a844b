// Reads and writes whole files. Paths are UTF-8. Every failure is a Refusal that names the file and the cause.
#pragma once

#include <cstdio>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "formats/bytes.hpp"

namespace mote {

enum class FileKind { missing, file, folder };

// Follows links. What cannot be looked at counts as a file, so that reading it gives the reason.
FileKind file_kind(const std::string& path);

// Refuses a file that is missing, a folder, unreadable or longer than `limit` bytes. Pipes work too.
Bytes read_file(const std::string& path, size_t limit);

// Hands over the file from `offset` to its end, without holding all of it. It refuses as `read_file` does.
void read_pieces(const std::string& path, uint64_t offset, const std::function<void(ByteView piece)>& take);

// Gives 0 for what is not an ordinary file.
uint64_t size_of_file(const std::string& path);
bool file_holds(const std::string& path, ByteView bytes);
// Whether its mode lets nobody write it. The system would let root do so, but Mote takes the mode as the owner's wish.
bool is_read_only(const std::string& path);

// Replaces the file in one step: see OutputFile.
void write_file(const std::string& path, ByteView bytes);

struct StreamCloser {
  void operator()(std::FILE* stream) const;
};
using Stream = std::unique_ptr<std::FILE, StreamCloser>;

class TemporaryPath;

// A file that takes the place of `path` when it is committed, whole and on the disk. Until then the old one stands,
// and without a commit nothing is left behind. A link is written through; a device or a pipe is written directly.
// A read-only file is refused.
class OutputFile final : public ByteSink {
 public:
  explicit OutputFile(std::string path);
  ~OutputFile() override;

  [[nodiscard]] const std::string& path() const override { return path_; }
  void write(ByteView bytes) override;
  void write_at(uint64_t offset, ByteView bytes) override;
  // Puts what has been written on the disk, so that a commit has little left that can fail.
  void flush();
  // Where all that has been written can be read until the commit. Nothing for a device or a pipe.
  std::optional<std::string> draft();

  // Swaps the draft for the old file, in one step.
  void commit() override;
  // Whether a swap would break no hard link and change no owner.
  [[nodiscard]] bool can_swap_unnoticed() const;
  // Copies the draft into the old file, which so stays the same file. That takes more than one step, so meanwhile the
  // draft lies beside it as `NAME.new`, where it stays if the copy is cut short.
  void commit_in_place();

 private:
  void check_writable() const;
  void check(bool succeeded) const;

  std::string path_;
  std::string target_;                        // `path_` with its links followed
  std::unique_ptr<TemporaryPath> temporary_;  // null for a device or a pipe
  Stream stream_;
};

}  // namespace mote
