#include "cli/outputs.hpp"

#include <algorithm>
#include <filesystem>

#include "formats/refusal.hpp"
#include "platform/disk_folder.hpp"
#include "platform/signed_files.hpp"
#include "tools/loading/cart_location.hpp"

namespace mote {
namespace {

constexpr std::string_view played_kind = "played by hand";
constexpr char game_separator = ':';

std::string kind_in_signature(const OutputKind& kind) {
  return std::string(kind.name) + (kind.game.empty() ? "" : game_separator + std::string(kind.game));
}

// Why an output of that kind may not replace the file, or nothing if it may.
std::optional<std::string> reason_to_keep(const std::string& path, const OutputKind& kind) {
  const std::optional<SignedAs> old = read_signature(path);
  if (!old) {
    return "is not signed as an output of Mote";
  }
  if (!old->intact) {
    return "has been edited since Mote wrote it";
  }
  if (old->kind == kind_in_signature(kind) || old->kind == kind.also_replaces) {
    return std::nullopt;
  }
  if (old->kind == played_kind) {
    return "comes from a run that somebody played by hand";
  }
  const bool same_but_for_game = old->kind.substr(0, old->kind.find(game_separator)) == kind.name;
  return (same_but_for_game ? "holds another game (`" : "is another kind of output (`") + old->kind + "`)";
}

}  // namespace

void remove_output(const std::string& path, const OutputKind& kind) {
  if (!is_read_only(path) && !reason_to_keep(path, kind)) {
    std::remove(path.c_str());
  }
}

class OutputGuard::Sink final : public ByteSink {
 public:
  Sink(const OutputGuard& guard, const std::string& path, const OutputKind& kind)
      : guard_(guard), kind_(kind), file_(path) {}

  [[nodiscard]] const std::string& path() const override { return file_.path(); }
  void write(ByteView bytes) override { file_.write(bytes); }
  void write_at(uint64_t offset, ByteView bytes) override { file_.write_at(offset, bytes); }
  void commit() override { commit_over({}); }

  // The check comes after all that is slow, to leave the least time for somebody to change the old file.
  void commit_over(ByteView same_bytes) {
    sign_file(file_, kind_.type, guard_.played_by_hand_ ? std::string(played_kind) : kind_in_signature(kind_));
    file_.flush();
    if (file_.draft()) {
      guard_.check(path(), kind_, same_bytes);
    }
    if (file_.can_swap_unnoticed()) {
      file_.commit();
    } else {
      file_.commit_in_place();
    }
  }

 private:
  const OutputGuard& guard_;
  OutputKind kind_;
  OutputFile file_;
};

OutputGuard::OutputGuard(const std::optional<std::string>& cart, std::vector<std::string> inputs)
    : inputs_(std::move(inputs)) {
  if (CartLocation location = locate_cart(cart); location.form == CartLocation::Form::folder) {
    cart_folder_ = std::move(location.folder);
  }
}

void OutputGuard::claim(const std::string& path, const OutputKind& kind) {
  namespace fs = std::filesystem;
  check(path, kind);
  std::error_code ignored;
  if (fs::is_other(path, ignored)) {
    return;  // the reader of a pipe would take a trial for the whole output
  }
  const OutputFile trial(path);
  const std::string canonical = fs::weakly_canonical(fs::absolute(path, ignored), ignored);
  if (std::find(claimed_.begin(), claimed_.end(), canonical) != claimed_.end()) {
    refuse_file(path, "two outputs would go to this file", "give each its own name");
  }
  claimed_.push_back(canonical);
}

std::unique_ptr<ByteSink> OutputGuard::open(const std::string& path, const OutputKind& kind) {
  claim(path, kind);
  return std::make_unique<Sink>(*this, path, kind);
}

void OutputGuard::write(const std::string& path, ByteView bytes, const OutputKind& kind) const {
  check(path, kind, bytes);
  Sink sink(*this, path, kind);
  sink.write(bytes);
  sink.commit_over(bytes);
}

void OutputGuard::add_inputs(const std::vector<std::string>& inputs) {
  inputs_.insert(inputs_.end(), inputs.begin(), inputs.end());
}

void OutputGuard::check(const std::string& path, const OutputKind& kind, ByteView bytes) const {
  namespace fs = std::filesystem;
  if (cart_folder_) {
    check_way_to(*cart_folder_, path);
  }
  std::error_code ignored;
  if (fs::is_block_file(path, ignored)) {
    refuse_file(path, "this is a disk, so it will not be written to", "name a file");
  }
  if (!fs::is_regular_file(path, ignored)) {
    return;  // a pipe or another device has nothing to lose
  }
  if (std::any_of(inputs_.begin(), inputs_.end(),
                  [&](const std::string& input) { return fs::equivalent(input, path, ignored); })) {
    refuse_file(path, "this file is one of the command's inputs, so it will not be replaced", "choose another name");
  }
  if (size_of_file(path) == 0 || file_holds(path, bytes)) {
    return;
  }
  if (const std::optional<std::string> reason = reason_to_keep(path, kind)) {
    refuse_file(path, "this file " + *reason + ", so it will not be replaced",
                "choose another name, or delete the file first");
  }
}

}  // namespace mote
