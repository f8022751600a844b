// The pictures in a cart's folder that its tests compare the screen with, for one run of `mote test`.
#pragma once

#include <set>
#include <string>
#include <utility>
#include <vector>

#include "core/scanout.hpp"
#include "formats/folder.hpp"
#include "tools/loading/loaded_cart.hpp"

namespace mote {

class ReferencePictures {
 public:
  // While `accepting`, the screen takes the place of a picture that is missing or different. `loaded` must outlive
  // this.
  ReferencePictures(const LoadedCart& loaded, Folder folder, bool accepting)
      : loaded_(loaded), folder_(std::move(folder)), accepting_(accepting) {}

  // A ScreenJudge.
  std::string judge(const Machine& machine, std::string_view picture);

  // What there is to tell since the last call: the files written, and what to do next.
  std::vector<Diagnostic> take_remarks() { return std::exchange(remarks_, {}); }

 private:
  std::string compare(const Machine& machine, const std::string& picture);
  std::string make_way_for(const std::string& picture);
  void accept(const std::string& picture, const Picture& shown);
  void show_difference(const std::string& picture, const Image& expected, const Picture& shown);
  void remove_difference(const std::string& picture) const;
  void note(std::string file, std::string message, std::string hint = {});

  const LoadedCart& loaded_;
  Folder folder_;
  bool accepting_;
  int written_ = 0;
  std::set<std::string> settled_;   // pictures that a test has agreed with, which no later one may replace
  std::set<std::string> disputed_;  // pictures whose difference has been drawn in this run
  std::vector<Diagnostic> remarks_;
};

}  // namespace mote
