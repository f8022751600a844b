#include "player/storage/progress.hpp"

#include <utility>

#include "core/machine.hpp"

namespace mote {
namespace {

std::string describe_loss(const VariableLoss& lost) {
  const auto quoted = [](std::string_view name) { return "`" + std::string(name) + "`"; };
  const Loss& loss = lost.loss;
  const std::string place = (loss.field.empty() ? "" : quoted(loss.field) + " in ") + quoted(lost.variable);
  switch (loss.kind) {
    case Loss::Kind::gone: return place + " loses " + quoted(loss.name);
    case Loss::Kind::renamed: return place + " reads " + quoted(loss.name) + " as " + quoted(loss.new_name);
    case Loss::Kind::rounded: return place + " takes the nearest number that fits";
    case Loss::Kind::cut_short: return place + " is cut short";
    default: return place + " has another type, and is not read";
  }
}

}  // namespace

SaveData untouched_save(const VerifiedCart& cart) { return capture_save(cart->program, power_on(cart, 0).ram); }

void Progress::load(const VerifiedCart& cart) {
  last_stored_.reset();
  if (store_ != nullptr) {
    save_ = store_->load(untouched_save(cart));
    note_losses(cart);
  }
}

void Progress::commit(const SaveData& variables) {
  save_ = merge_saves(save_, variables);
  if (store_ != nullptr && last_stored_ != save_) {
    last_stored_ = save_;
    store_->store({save_, std::exchange(pending_aside_, AsideReason::none)});
  }
}

void Progress::start_from(SaveData save) {
  if (save != save_) {
    save_ = std::move(save);
    pending_aside_ = AsideReason::replaced;
  }
}

// A variable that the save lacks must not keep the value that it has now.
void Progress::replace(const VerifiedCart& cart, const SaveData& save) {
  save_ = merge_saves(untouched_save(cart), save);
  note_losses(cart);
  pending_aside_ = AsideReason::replaced;
  commit({});
}

std::vector<Diagnostic> Progress::take_notices() {
  std::vector<Diagnostic> notices = store_ != nullptr ? store_->take_notices() : std::vector<Diagnostic>{};
  notices.insert(notices.end(), notices_.begin(), notices_.end());
  notices_.clear();
  return notices;
}

void Progress::note_losses(const VerifiedCart& cart) {
  Bytes ram(cart->program.ram_size);
  const std::vector<VariableLoss> losses = restore_save(cart->program, save_, ram);
  std::string list;
  for (size_t index = 0; index < std::min(losses.size(), max_losses); ++index) {
    list += (index == 0 ? "" : "; ") + describe_loss(losses[index]);
  }
  if (!losses.empty()) {
    notices_.push_back(as_note("the save is from another version of the cart: " + list));
    notices_.back().hint = "the next commit sets it aside whole, under \"Earlier saves\" in the menu";
  }
}

}  // namespace mote
