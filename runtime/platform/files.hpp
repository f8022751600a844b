// Reads and writes whole files. Paths are UTF-8. Every failure is a Refusal that names the file and the cause.
#pragma once

#include <cstdio>
#include <memory>
#include <string>
#include <string_view>

#include "formats/bytes.hpp"

namespace mote {

enum class FileKind { missing, file, folder };

// Follows links. What cannot be looked at counts as a file, so that reading it gives the reason.
FileKind file_kind(const std::string& path);

// Refuses a file that is missing, a folder, unreadable or longer than `limit` bytes. Pipes work too.
Bytes read_file(const std::string& path, size_t limit);

// Replaces the file in one step: see OutputFile.
void write_file(const std::string& path, ByteView bytes);

struct StreamCloser {
  void operator()(std::FILE* stream) const;
};
using Stream = std::unique_ptr<std::FILE, StreamCloser>;

class TemporaryPath;

// A file that takes the place of `path` when it is committed, whole and on the disk. Until then the old one stands,
// and without a commit nothing is left behind. A link is written through; a device or a pipe is written directly.
class OutputFile final : public ByteSink {
 public:
  explicit OutputFile(std::string path);
  ~OutputFile() override;

  [[nodiscard]] const std::string& path() const override { return path_; }
  void write(ByteView bytes) override;
  void rewrite_start(ByteView bytes) override;
  // Puts what has been written on the disk, so that a commit has little left that can fail.
  void flush();
  void commit() override;

 private:
  void check(bool succeeded) const;

  std::string path_;
  std::string target_;                        // `path_` with its links followed
  std::unique_ptr<TemporaryPath> temporary_;  // null for a device or a pipe
  Stream stream_;
};

}  // namespace mote
