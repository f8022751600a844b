#include "tools/run/cart_slot.hpp"

#include <algorithm>
#include <utility>

#include "tools/maps/map_check.hpp"

namespace mote {
namespace {

std::string name_saved_files(const std::vector<std::string>& paths) {
  return paths.size() == 1 ? paths[0] : paths.at(0) + " and " + std::to_string(paths.size() - 1) + " more";
}

}  // namespace

ReadyCart make_ready(const CartRequest& request, bool watched) {
  FileVersions versions;
  LoadedCart loaded = watched ? load_noting_versions(request, Purpose::watch, versions) : load_cart(request);
  std::vector<Diagnostic> errors = map_errors(loaded);
  if (!watched && !errors.empty()) {
    throw Refusal{std::move(errors)};
  }
  return {request, std::move(loaded), std::move(versions), std::move(errors)};
}

ReadyCart make_ready_or_blank(const CartRequest& request) {
  ReadyCart ready{request, blank_cart()};
  try {
    ready.loaded = load_noting_versions(request, Purpose::watch, ready.versions);
    ready.map_errors = map_errors(ready.loaded);
  } catch (const Refusal& refusal) {
    if (!ready.versions.has_any_file()) {
      throw;
    }
    ready.refusal = refusal.diagnostics;
  }
  return ready;
}

CartSlot::CartSlot(ReadyCart cart, RunOptions options, std::optional<std::string> save_folder)
    : request_(cart.request),
      watching_(options.watched),
      tell_(options.listener.on_notice),
      save_folder_(std::move(save_folder)) {
  if (!cart.refusal.empty()) {
    waiting_options_ = std::exchange(options, {.timeline = {.time_travel = options.timeline.time_travel},
                                               .limits = {.interrupted = options.limits.interrupted},
                                               .listener = {.on_notice = tell_}});
    take_refusal({cart.refusal});
  }
  tell(cart.loaded.warnings);
  options.saves = waiting() ? nullptr : open_saves(cart.loaded);
  run_.emplace(std::move(cart.loaded), std::move(options));
  begin_watching(std::move(cart.versions), std::move(cart.map_errors));
}

bool CartSlot::follow_edits() {
  bool reloaded = false;
  for (CartWatcher::News& news : watcher_ ? watcher_->take_news() : std::vector<CartWatcher::News>{}) {
    try {
      if (auto* built = std::get_if<CartWatcher::Built>(&news)) {
        take_build(std::move(*built));
        reloaded = true;
      } else if (auto* checked = std::get_if<CartWatcher::MapChecked>(&news)) {
        take_map_errors(std::move(checked->errors));
      } else {
        take_refusal(std::get<Refusal>(news));
      }
    } catch (const Refusal& refusal) {
      take_refusal(refusal);
    }
  }
  return reloaded;
}

void CartSlot::insert_cart(const std::string& cart) { insert(cart, std::nullopt); }

void CartSlot::insert_map(const std::string& map) { insert(request_.cart, map); }

void CartSlot::insert(std::optional<std::string> cart, std::optional<std::string> map) {
  CartRequest request = request_;
  request.cart = std::move(cart);
  request.map = std::move(map);
  ReadyCart ready = make_ready(request, watching_);
  switch_run(std::move(ready.loaded));
  request_ = std::move(request);
  refusal_.clear();
  map_errors_.clear();
  begin_watching(std::move(ready.versions), std::move(ready.map_errors));
}

bool CartSlot::finish_saving() {
  if (saves_) {
    lost_progress_ |= !saves_->finish();
    run_->collect_save_notices();
  }
  return !lost_progress_;
}

void CartSlot::tell(const std::vector<Diagnostic>& diagnostics) const {
  if (tell_) {
    std::for_each(diagnostics.begin(), diagnostics.end(), tell_);
  }
}

// A watched cart may gain save variables at any time.
SaveStore* CartSlot::open_saves(const LoadedCart& cart) {
  const bool needed = save_folder_ && (watching_ || !cart.cart->program.save_variables.empty());
  save_name_ = cart.save_name.name;
  saves_ = needed ? std::make_unique<BackgroundSave>(*save_folder_, cart.save_name) : nullptr;
  return saves_.get();
}

void CartSlot::switch_run(LoadedCart cart) {
  finish_saving();
  SaveStore* saves = open_saves(cart);
  if (waiting()) {
    waiting_options_->saves = saves;
    // A trial comes first, so that a refusal leaves the stand-in running.
    const Run trial(cart, {.timeline = waiting_options_->timeline,
                           .script = waiting_options_->script,
                           .engine = waiting_options_->engine});
    run_.emplace(std::move(cart), *waiting_options_);
    waiting_options_.reset();
  } else {
    run_->switch_cart(std::move(cart), saves);
  }
}

void CartSlot::begin_watching(FileVersions versions, std::vector<Diagnostic> map_errors) {
  if (!watching_) {
    return;
  }
  if (!versions.has_any_file()) {
    tell({as_note("there is nothing to watch, because this cart and its map are inside the program")});
  }
  take_map_errors(std::move(map_errors));
  watcher_.emplace(request_, std::move(versions));
}

void CartSlot::take_build(CartWatcher::Built built) {
  tell(built.cart.warnings);
  std::vector<Diagnostic> notes;
  if (waiting()) {
    switch_run(std::move(built.cart));
  } else if (built.cart.save_name.name == save_name_) {
    notes = run_->reload(std::move(built.cart));
  } else {
    switch_run(std::move(built.cart));
    notes = {as_note("the cart has another id, so it starts again with the save of that id")};
  }
  refusal_.clear();
  notes.insert(notes.begin(), as_note("reloaded " + name_saved_files(built.saved_files)));
  tell(notes);
}

void CartSlot::take_refusal(const Refusal& refusal) {
  refusal_ = refusal.diagnostics;
  tell(refusal_);
}

void CartSlot::take_map_errors(std::vector<Diagnostic> errors) {
  if (errors != map_errors_) {
    map_errors_ = std::move(errors);
    tell(map_errors_.empty() ? std::vector{as_note("the map has no errors now")} : map_errors_);
  }
}

}  // namespace mote
