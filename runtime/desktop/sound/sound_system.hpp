// Starts and ends PortAudio, which lists the devices as it starts, and keeps the libraries under it from printing.
#pragma once

namespace mote {

class SoundSystem {
 public:
  SoundSystem();
  ~SoundSystem();
  SoundSystem(const SoundSystem&) = delete;
  SoundSystem& operator=(const SoundSystem&) = delete;

  // PortAudio's index of the default output, which is negative if there is none.
  [[nodiscard]] int default_device() const;

 private:
  bool started_;
};

}  // namespace mote
