#include "platform/files.hpp"

#include <cerrno>
#include <filesystem>

#include "formats/refusal.hpp"
#include "platform/posix.hpp"
#include "platform/temporary_path.hpp"

namespace mote {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuse_reading(const std::string& path) {
  const int cause = errno;
  switch (cause) {
    case ENOENT: refuse_file(path, "there is no such file");
    case EISDIR: refuse_file(path, "this is a folder, not a file");
    default: refuse_file(path, "cannot read it: " + std::generic_category().message(cause));
  }
}

// Where a chain of links ends, even if nothing is there yet. The system must have found that it is not a loop.
fs::path follow_links(fs::path path) {
  while (true) {
    std::error_code not_a_link;
    const fs::path target = fs::read_symlink(path, not_a_link);
    if (not_a_link) {
      return path;
    }
    path = path.parent_path() / target;
  }
}

fs::path folder_of(const fs::path& file) { return file.has_parent_path() ? file.parent_path() : "."; }

}  // namespace

void StreamCloser::operator()(std::FILE* stream) const { std::fclose(stream); }

FileKind file_kind(const std::string& path) {
  std::error_code ignored;
  switch (fs::status(path, ignored).type()) {
    case fs::file_type::not_found: return FileKind::missing;
    case fs::file_type::directory: return FileKind::folder;
    default: return FileKind::file;
  }
}

Bytes read_file(const std::string& path, size_t limit) {
  constexpr size_t step = 1U << 16;
  const Stream stream(std::fopen(path.c_str(), "rb"));
  if (!stream) {
    refuse_reading(path);
  }
  Bytes bytes;
  std::error_code no_size;  // as for a pipe
  if (const size_t size = fs::file_size(path, no_size); !no_size) {
    check_file_size(path, size, limit);
    bytes.reserve(size + step);
  }
  while (std::feof(stream.get()) == 0) {
    const size_t end = bytes.size();
    bytes.resize(end + step);
    bytes.resize(end + std::fread(bytes.data() + end, 1, step, stream.get()));
    if (std::ferror(stream.get()) != 0) {
      refuse_reading(path);
    }
    check_file_size(path, bytes.size(), limit);
  }
  return bytes;
}

void write_file(const std::string& path, ByteView bytes) {
  OutputFile file(path);
  file.write(bytes);
  file.commit();
}

OutputFile::OutputFile(std::string path) : path_(std::move(path)), stream_(posix::share_standard_stream(path_)) {
  if (stream_) {
    return;
  }
  std::error_code ignored;
  const fs::file_status old = fs::status(path_, ignored);
  const bool replacing = fs::is_regular_file(old);
  if (!replacing && old.type() != fs::file_type::not_found) {
    stream_.reset(std::fopen(path_.c_str(), "wb"));
    check(stream_ != nullptr);
    return;
  }
  check(!replacing || posix::may_write(path_));  // a rename would not ask
  target_ = follow_links(path_);
  temporary_ = TemporaryPath::make(folder_of(target_), FileKind::file);
  check(temporary_ != nullptr);
  stream_.reset(std::fopen(temporary_->path().c_str(), "wb"));
  check(stream_ != nullptr);
  if (replacing) {
    fs::permissions(temporary_->path(), old.permissions() & fs::perms::all, ignored);
  }
}

OutputFile::~OutputFile() = default;

void OutputFile::write(ByteView bytes) {
  check(bytes.empty() || std::fwrite(bytes.data(), bytes.size(), 1, stream_.get()) == 1);
}

void OutputFile::rewrite_start(ByteView bytes) {
  if (temporary_) {
    check(std::fseek(stream_.get(), 0, SEEK_SET) == 0);
    write(bytes);
  }
}

void OutputFile::flush() { check(std::fflush(stream_.get()) == 0 && (!temporary_ || posix::sync_file(stream_.get()))); }

void OutputFile::commit() {
  flush();
  if (temporary_) {
    check(temporary_->move_to(target_));
    posix::sync_folder(folder_of(target_));
  }
}

void OutputFile::check(bool succeeded) const {
  if (succeeded) {
    return;
  }
  const int cause = errno;
  switch (cause) {
    case ENOENT: refuse_file(path_, "cannot write it: its folder does not exist");
    case EISDIR: refuse_file(path_, "cannot write it: it is a folder");
    default: refuse_file(path_, "cannot write it: " + std::generic_category().message(cause));
  }
}

}  // namespace mote
