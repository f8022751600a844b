#include "studio/dap/source_list.hpp"

#include <filesystem>

#include "lang/source.hpp"
#include "media/files.hpp"
#include "studio/editor/places.hpp"

namespace mote::dap {

// A bundled file's path may happen to lead somewhere too.
SourceList::SourceList(const LoadedCart& loaded) {
  for (const auto& [path, text] : loaded.sources) {
    std::error_code ignored;
    const bool is_on_disk =
        std::filesystem::file_size(path, ignored) == text.size() && as_text(read_file(path, max_source_size)) == text;
    files_.push_back({std::filesystem::path(path).filename(),
                      is_on_disk ? std::filesystem::absolute(path).lexically_normal() : "",
                      text.substr(text.starts_with(lang::byte_order_mark) ? lang::byte_order_mark.size() : 0)});
  }
}

std::optional<uint32_t> SourceList::find(const std::string& path) const {
  for (uint32_t file = 0; file < files_.size(); ++file) {
    if (std::error_code ignored; std::filesystem::equivalent(files_[file].path, path, ignored)) {
      return file;
    }
  }
  return std::nullopt;
}

std::string_view SourceList::line_text(uint32_t file, uint32_t line) const {
  const std::vector<std::string_view> lines = editor::lines_of(files_[file].text);
  return line - 1 < lines.size() ? lines[line - 1] : std::string_view();
}

size_t SourceList::editor_column(const Origin& origin) const {
  return editor::utf16_length(line_text(origin.file, origin.line).substr(0, origin.column - 1));
}

uint32_t SourceList::byte_column(uint32_t file, uint32_t line, size_t editor_column) const {
  return editor::offset_of(line_text(file, line), {0, editor_column}) + 1;
}

}  // namespace mote::dap
