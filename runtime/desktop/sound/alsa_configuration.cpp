#include "desktop/sound/alsa_configuration.hpp"

#ifdef MOTE_ALSA

#include <alsa/asoundlib.h>

#include <string>

namespace mote {
namespace {

bool mentions(snd_config_t* node, std::string_view name, const snd_config_t* apart_from) {
  if (const char* text = nullptr; snd_config_get_string(node, &text) == 0) {
    return text != nullptr && std::string_view(text).find(name) != std::string_view::npos;
  }
  if (node == apart_from || snd_config_get_type(node) != SND_CONFIG_TYPE_COMPOUND) {
    return false;
  }
  for (auto* child = snd_config_iterator_first(node); child != snd_config_iterator_end(node);
       child = snd_config_iterator_next(child)) {
    if (mentions(snd_config_iterator_entry(child), name, apart_from)) {
      return true;
    }
  }
  return false;
}

}  // namespace

bool prepare_alsa_configuration() {
  snd_config_t* device = nullptr;
  if (snd_config_update() < 0 || snd_config == nullptr || snd_config_search(snd_config, "pcm.default", &device) < 0) {
    return false;
  }
  for (const std::string name : {"a52", "lavrate"}) {
    if (snd_config_search(snd_config, ("pcm." + name).c_str(), &device) == 0 && !mentions(snd_config, name, device)) {
      snd_config_delete(device);
    }
  }
  return true;
}

}  // namespace mote

#else

bool mote::prepare_alsa_configuration() { return true; }

#endif
