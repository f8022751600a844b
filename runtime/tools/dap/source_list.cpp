#include "tools/dap/source_list.hpp"

#include <filesystem>

#include "platform/files.hpp"
#include "tools/lsp/places.hpp"

namespace mote::dap {

bool SourceList::File::is_as_compiled() const {
  try {
    std::error_code ignored;
    return std::filesystem::file_size(path, ignored) == text.size() && as_text(read_file(path, text.size())) == text;
  } catch (const Refusal&) {
    return false;
  }
}

// A bundled file's path may happen to lead somewhere too.
SourceList::SourceList(const LoadedCart& loaded) {
  for (const auto& [path, text] : loaded.sources) {
    File& file = files_.emplace_back(
        File{std::filesystem::path(path).filename(), std::filesystem::absolute(path).lexically_normal(), text});
    if (!file.is_as_compiled()) {
      file.path.clear();
    }
  }
}

std::optional<uint32_t> SourceList::recognise(const std::string& path) {
  for (uint32_t index = 0; index < files_.size(); ++index) {
    File& file = files_[index];
    std::error_code ignored;
    if (file.path.empty() ? path.ends_with("/" + file.name) && File{{}, path, file.text}.is_as_compiled()
                          : std::filesystem::equivalent(file.path, path, ignored)) {
      file.path = std::filesystem::absolute(path);
      return index;
    }
  }
  return std::nullopt;
}

std::string_view SourceList::line_text(uint32_t file, uint32_t line) const {
  const std::vector<std::string_view> lines = lsp::lines_of(lsp::without_byte_order_mark(files_[file].text));
  return line - 1 < lines.size() ? lines[line - 1] : std::string_view();
}

size_t SourceList::editor_column(const Origin& origin) const {
  return lsp::utf16_length(line_text(origin.file, origin.line).substr(0, origin.column - 1));
}

uint32_t SourceList::byte_column(uint32_t file, uint32_t line, size_t editor_column) const {
  return lsp::offset_of(line_text(file, line), {0, editor_column}) + 1;
}

}  // namespace mote::dap
