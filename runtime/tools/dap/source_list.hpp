// A cart's files as an editor knows them: by their paths on disk, and in columns of UTF-16.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/loading/loaded_cart.hpp"

namespace mote::dap {

class SourceList {
 public:
  struct File {
    std::string name;
    std::string path;  // absolute; empty for a file that is only inside the program
    std::string text;  // as it was compiled

    // Whether the file at its path has that text now.
    [[nodiscard]] bool is_as_compiled() const;
  };

  explicit SourceList(const LoadedCart& loaded);

  // One for each of Program::files.
  [[nodiscard]] const std::vector<File>& files() const { return files_; }
  // The path may lead there through a link, or to a copy of a file that is inside the program, such as the language
  // server makes. The file goes by that path from then on, so that the editor has it open only once.
  std::optional<uint32_t> recognise(const std::string& path);

  // An editor's columns count from 0 here, and lines from 1.
  [[nodiscard]] size_t editor_column(const Origin& origin) const;
  [[nodiscard]] uint32_t byte_column(uint32_t file, uint32_t line, size_t editor_column) const;

 private:
  [[nodiscard]] std::string_view line_text(uint32_t file, uint32_t line) const;

  std::vector<File> files_;
};

}  // namespace mote::dap
