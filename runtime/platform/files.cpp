#include "platform/files.hpp"

#include <array>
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

bool write_bytes(std::FILE* stream, ByteView bytes) {
  return bytes.empty() || std::fwrite(bytes.data(), bytes.size(), 1, stream) == 1;
}

std::string unused_name(const std::string& wanted) {
  std::string name = wanted;
  std::error_code ignored;
  for (int number = 2; fs::exists(fs::symlink_status(name, ignored)); ++number) {
    name = wanted + "-" + std::to_string(number);
  }
  return name;
}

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
  const uint64_t size = size_of_file(path);
  check_file_size(path, size, limit);
  Bytes bytes;
  bytes.reserve(size);
  read_pieces(path, 0, [&](ByteView piece) {
    check_file_size(path, bytes.size() + piece.size(), limit);
    bytes.insert(bytes.end(), piece.begin(), piece.end());
  });
  return bytes;
}

void read_pieces(const std::string& path, uint64_t offset, const std::function<void(ByteView piece)>& take) {
  const Stream stream(std::fopen(path.c_str(), "rb"));
  if (!stream || (offset > 0 && std::fseek(stream.get(), static_cast<long>(offset), SEEK_SET) != 0)) {
    refuse_reading(path);
  }
  std::array<uint8_t, 1U << 15> buffer;
  while (std::feof(stream.get()) == 0) {
    const size_t count = std::fread(buffer.data(), 1, buffer.size(), stream.get());
    if (std::ferror(stream.get()) != 0) {
      refuse_reading(path);
    }
    take({buffer.data(), count});
  }
}

uint64_t size_of_file(const std::string& path) {
  std::error_code no_size;
  const uint64_t size = fs::file_size(path, no_size);
  return no_size ? 0 : size;
}

bool file_holds(const std::string& path, ByteView bytes) {
  std::error_code not_a_file;
  return fs::file_size(path, not_a_file) == bytes.size() && as_text(read_file(path, bytes.size())) == as_text(bytes);
}

bool is_read_only(const std::string& path) {
  constexpr fs::perms writing = fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
  std::error_code ignored;  // a missing file has unknown permissions, which include all
  return (fs::status(path, ignored).permissions() & writing) == fs::perms::none;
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
  check_writable();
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

void OutputFile::write(ByteView bytes) { check(write_bytes(stream_.get(), bytes)); }

void OutputFile::write_at(uint64_t offset, ByteView bytes) {
  if (temporary_) {
    check(std::fseek(stream_.get(), static_cast<long>(offset), SEEK_SET) == 0);
    write(bytes);
    check(std::fflush(stream_.get()) == 0);
  }
}

void OutputFile::flush() { check(std::fflush(stream_.get()) == 0 && (!temporary_ || posix::sync_file(stream_.get()))); }

std::optional<std::string> OutputFile::draft() {
  check(std::fflush(stream_.get()) == 0);
  return temporary_ ? std::optional(temporary_->path()) : std::nullopt;
}

void OutputFile::commit() {
  flush();
  if (temporary_) {
    check_writable();
    check(temporary_->move_to(target_));
    posix::sync_folder(folder_of(target_));
  }
}

bool OutputFile::can_swap_unnoticed() const {
  std::error_code missing;
  const uintmax_t names = fs::hard_link_count(target_, missing);
  return !temporary_ || missing || (names == 1 && posix::have_same_owner(target_, temporary_->path()));
}

void OutputFile::commit_in_place() {
  if (!temporary_) {
    return commit();
  }
  flush();
  check_writable();
  const Stream old(std::fopen(target_.c_str(), "r+b"));
  check(old != nullptr);
  std::setbuf(old.get(), nullptr);
  const uint64_t size = size_of_file(temporary_->path());
  const std::string spare = unused_name(target_ + ".new");

  const posix::SignalPause pause;
  check(temporary_->move_to(spare));
  posix::sync_folder(folder_of(target_));
  // Taking the room first means that a full disk is met while the old contents are still whole.
  if (!posix::grow_file(old.get(), size)) {
    const int cause = errno;
    std::remove(spare.c_str());
    errno = cause;
    check(false);
  }
  try {
    read_pieces(spare, 0, [&](ByteView piece) { check(write_bytes(old.get(), piece)); });
    check(posix::cut_file(old.get(), size) && posix::sync_file(old.get()));
  } catch (Refusal& refusal) {
    refusal.diagnostics.front().hint = "it may be half written; all of its new contents are in " + spare;
    throw;
  }
  std::remove(spare.c_str());
}

// A rename would not ask.
void OutputFile::check_writable() const {
  if (is_read_only(path_)) {
    refuse_file(path_, "cannot write it: it is read-only");
  }
  check(posix::may_write(path_) || errno == ENOENT);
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
