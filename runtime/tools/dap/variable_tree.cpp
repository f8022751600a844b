#include "tools/dap/variable_tree.hpp"

#include <algorithm>

#include "formats/refusal.hpp"

namespace mote::dap {

// The protocol's numbers are below 2^31.
int VariableTree::next_number() const {
  constexpr int restart_at = 1 << 30;
  return first_number_ < restart_at ? first_number_ + static_cast<int>(branches_.size()) : 1;
}

int VariableTree::number(const Item& item) {
  if (item.value() != nullptr && item.value()->part_count() == 0) {
    return 0;
  }
  branches_.push_back(item);
  return first_number_ + static_cast<int>(branches_.size()) - 1;
}

const Item& VariableTree::branch(int64_t number) const {
  if (number < first_number_ || static_cast<size_t>(number - first_number_) >= branches_.size()) {
    refuse_file({}, "this belongs to another stop");
  }
  return branches_[number - first_number_];
}

std::vector<Item> VariableTree::children(const Item& item, size_t start, size_t count) const {
  std::vector<Item> items;
  if (const Value* value = item.value()) {
    for (size_t part = start; part < value->part_count() && items.size() < count; ++part) {
      items.push_back({value->part_name(part), value->part(part), value->path_to_part(item.expression, part),
                       item.can_be_watched, item.owner});
    }
    return items;
  }
  const auto* frame = std::get_if<const StackFrame*>(&item.content);
  const auto* file = std::get_if<const DebugInfo::File*>(&item.content);
  items = frame != nullptr ? locals(**frame) : file != nullptr ? globals(**file) : files();
  items.erase(items.begin(), items.begin() + static_cast<ptrdiff_t>(std::min(start, items.size())));
  items.erase(items.begin() + static_cast<ptrdiff_t>(std::min(count, items.size())), items.end());
  return items;
}

std::vector<Item> VariableTree::locals(const StackFrame& frame) const {
  std::vector<Item> items;
  for (const LocalValue& local : frame.locals) {
    const std::string name(local.variable->name);
    std::erase_if(items, [&](const Item& hidden) { return hidden.name == name; });
    items.push_back({name, local.value(stop_.memory), name});
  }
  return items;
}

std::vector<Item> VariableTree::globals(const DebugInfo::File& file) const {
  std::vector<Item> items;
  for (const DebugInfo::Global& global : file.globals) {
    const std::string name(global.name);
    items.push_back({name, Value::at(*global.type, global.address, stop_.memory), file.prefix + name});
  }
  return items;
}

std::vector<Item> VariableTree::files() const {
  std::vector<Item> items;
  for (size_t file = 0; file < info_.files().size(); ++file) {
    if (!info_.files()[file].globals.empty()) {
      items.push_back({info_.program().files[file], &info_.files()[file]});
    }
  }
  std::sort(items.begin(), items.end(), [](const Item& a, const Item& b) { return a.name < b.name; });
  items.push_back({"(console)", &info_.console()});
  return items;
}

}  // namespace mote::dap
