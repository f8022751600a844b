// Reads and writes whole files. Paths are UTF-8. Every failure is a Refusal that names the file and the cause.
#pragma once

#include <cstdio>
#include <memory>
#include <string>
#include <string_view>

#include "core/archive.hpp"

namespace mote {

enum class FileKind { missing, file, folder };

// Follows links. What cannot be looked at counts as a file, so that reading it gives the reason.
FileKind file_kind(const std::string& path);

// `extension` has its dot. Letter case does not matter.
bool has_extension(const std::string& path, const char* extension);

// Refuses a file that is missing, a folder, unreadable or longer than `limit` bytes. Pipes work too.
Bytes read_file(const std::string& path, size_t limit);

// The refusal that `read_file` gives for a size past the limit, for files that come from elsewhere.
void check_file_size(const std::string& path, size_t size, size_t limit);

// Replaces the file in one step: see OutputFile.
void write_file(const std::string& path, ByteView bytes);

struct StreamCloser {
  void operator()(std::FILE* stream) const;
};
using Stream = std::unique_ptr<std::FILE, StreamCloser>;

class TemporaryPath;

// A file that takes the place of `path` when it is committed, whole and on the disk. Until then the old one stands,
// and without a commit nothing is left behind. A link is written through; a device or a pipe is written directly.
class OutputFile {
 public:
  explicit OutputFile(std::string path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  [[nodiscard]] const std::string& path() const { return path_; }
  void write(ByteView bytes);
  // Writes over the first bytes, as the last thing before a commit. A device or a pipe keeps what it was given.
  void rewrite_start(ByteView bytes);
  // Puts what has been written on the disk, so that a commit has little left that can fail.
  void flush();
  void commit();

 private:
  void check(bool succeeded) const;

  std::string path_;
  std::string target_;                        // `path_` with its links followed
  std::unique_ptr<TemporaryPath> temporary_;  // null for a device or a pipe
  Stream stream_;
};

inline std::string_view as_text(ByteView bytes) { return {reinterpret_cast<const char*>(bytes.data()), bytes.size()}; }
inline ByteView as_bytes(std::string_view text) { return {reinterpret_cast<const uint8_t*>(text.data()), text.size()}; }

}  // namespace mote
