// Gathers all that the console has to show, and puts it in the window over the cart's picture.
#pragma once

#include "desktop/tools.hpp"
#include "desktop/window/window.hpp"
#include "player/screen/overlay.hpp"

namespace mote {

class Presenter {
 public:
  Presenter(CartSlot& slot, FrontPanel& panel, Tools& tools, NoticeBoard& notices, Window& window);

  // Opens the fault screen if the session has a fault.
  void show_any_fault();
  ProblemBoard& problems() { return problems_; }

  // Takes up new signs, notices and problems. True when what shows has changed.
  bool update(Instant now, bool lacks_sound);
  void draw(const Machine& machine);

 private:
  CartSlot& slot_;
  Session& session_;
  FrontPanel& panel_;
  Tools& tools_;
  NoticeBoard& notices_;
  Window& window_;
  ProblemBoard problems_;
  Overlay overlay_;
};

}  // namespace mote
