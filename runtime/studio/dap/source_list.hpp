// A cart's files as an editor knows them: by their paths on disk, and in columns of UTF-16.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "studio/loaded_cart.hpp"

namespace mote::dap {

class SourceList {
 public:
  struct File {
    std::string name;
    std::string path;  // absolute; empty for a file that is only inside the program
    std::string text;
  };

  explicit SourceList(const LoadedCart& loaded);

  // One for each of Program::files.
  [[nodiscard]] const std::vector<File>& files() const { return files_; }
  [[nodiscard]] std::optional<uint32_t> find(const std::string& path) const;

  // An editor's columns count from 0 here, and lines from 1.
  [[nodiscard]] size_t editor_column(const Origin& origin) const;
  [[nodiscard]] uint32_t byte_column(uint32_t file, uint32_t line, size_t editor_column) const;

 private:
  [[nodiscard]] std::string_view line_text(uint32_t file, uint32_t line) const;

  std::vector<File> files_;
};

}  // namespace mote::dap
