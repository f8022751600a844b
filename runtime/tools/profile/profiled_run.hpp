// Follows a session's frames with a profiler, and writes the report.
#pragma once

#include "tools/debug/frame_log.hpp"
#include "tools/loading/loaded_cart.hpp"
#include "tools/profile/profile.hpp"

namespace mote {

class ProfiledRun {
 public:
  explicit ProfiledRun(const LoadedCart& loaded) : loaded_(loaded), profiler_(loaded.cart) {}

  // For RunOptions::before_frame, in a run whose only jumps are restarts. It runs the frame on a machine of its
  // own, so that the session's bot is neither slowed nor counted.
  void add_frame(const Machine& machine, const Input& input);

  [[nodiscard]] Profile profile() const { return summarise(profiler_); }
  // With the first `rows` of each table, or all of them for 0.
  std::string report(const Profile& profile, size_t rows);

 private:
  [[nodiscard]] std::string summary(const Profile& profile) const;
  [[nodiscard]] std::string describe_line(const Profile::Line& line) const;
  std::string worst_frames();

  LoadedCart loaded_;
  Profiler profiler_;
  Machine machine_;
  FrameLog log_;
  std::vector<int64_t> frame_cycles_;
};

}  // namespace mote
