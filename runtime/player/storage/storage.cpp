#include "player/storage/storage.hpp"

#include "formats/bytes.hpp"
#include "formats/stored/state_file.hpp"

namespace mote {

std::string Storage::keep_copy(const std::string& name, ByteView bytes) {
  for (int number = 1;; ++number) {
    std::string place = number == 1 ? name : name + "-" + std::to_string(number);
    if (const std::optional<Bytes> taken = find(place, max_state_size); !taken || as_text(*taken) == as_text(bytes)) {
      write(place, bytes, {});
      return place;
    }
  }
}

}  // namespace mote
