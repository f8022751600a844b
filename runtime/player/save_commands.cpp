#include "player/save_commands.hpp"

#include <algorithm>

#include "formats/bytes.hpp"
#include "formats/refusal.hpp"

namespace mote {

void SaveCommands::save_state(int slot) {
  if (session_.machine().status != Machine::Status::running || session_.fault()) {
    refuse_file({}, "rewind to before the cart stopped to save a state");
  }
  slots_.save(session_.playing().save_name, slot, session_.save_state());
}

std::string SaveCommands::load_state(int slot, bool older) {
  session_.load_state(slots_.read(session_.playing().save_name, slot, older));
  return std::string("loaded ") + (older ? "the older state " : "state ") + std::to_string(slot + 1);
}

std::string SaveCommands::bring_back(const EarlierSave& earlier) {
  session_.restart_with(earlier.save);
  return "brought back the earlier save";
}

std::string SaveCommands::import_save(const std::string& file, ByteView bytes) {
  check_file_size(file, bytes.size(), max_save_file_size);
  const auto decoded = decode_save(bytes);
  if (const auto* problem = std::get_if<SaveProblem>(&decoded)) {
    refuse_file(file, *problem == SaveProblem::newer ? "this save is from a newer version of Mote"
                                                     : "this file is not a save, or is damaged");
  }
  const auto& save = std::get<SaveData>(decoded);
  const SaveIndex index(save);
  const std::vector<SaveVariable>& variables = session_.cart()->program.save_variables;
  if (std::none_of(variables.begin(), variables.end(), [&](const SaveVariable& variable) {
        const SavedValue* value = index.find(variable.name, variable.shape);
        return value != nullptr && compatible(value->shape, variable.shape);
      })) {
    refuse_file(file, "this save is of another cart");
  }
  session_.restart_with(save);
  return "imported the save";
}

Bytes SaveCommands::export_save() const {
  if (session_.progress().save().empty()) {
    refuse_file({}, "nothing has been saved yet");
  }
  return encode_save(session_.progress().save(), {});
}

std::vector<EarlierSave> SaveCommands::earlier_saves() const {
  SaveStore* store = session_.progress().store();
  return store != nullptr ? store->earlier_saves() : std::vector<EarlierSave>{};
}

}  // namespace mote
