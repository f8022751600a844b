// The files of someone's library, gathered in memory before any of them is written, and the limits on them.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

namespace mote {

inline constexpr size_t max_library_entries = 1000;  // files and folders
inline constexpr size_t max_library_size = 16U << 20;
inline constexpr size_t max_library_path_size = 160;

// Whether it is UTF-8 with no control character, and so can stand in a line of a text file.
bool is_plain_line(std::string_view text);
// Whether the path stays inside its folder and has the same meaning on any system.
bool is_library_path(std::string_view path);

// Each call may throw a Refusal.
class LibraryFiles {
 public:
  enum class Entry : uint8_t { file, folder, link, submodule, device };

  // `source` names the library in messages.
  explicit LibraryFiles(std::string source) : source_(std::move(source)) {}

  // Counts an entry before it is read, and says whether it is wanted. What is hidden, such as `.git`, is not.
  bool admit(const std::string& path, Entry entry, uint64_t size);
  void add(const std::string& path, std::string contents) { files_[path] = std::move(contents); }
  [[noreturn]] void refuse_count() const;

  // Their contents, by path.
  [[nodiscard]] const std::map<std::string, std::string>& all() const { return files_; }

 private:
  std::string source_;
  std::map<std::string, std::string> files_;
  size_t entries_ = 0;
  uint64_t size_ = 0;
};

}  // namespace mote
