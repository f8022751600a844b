// The SDL window that shows the console's screen. It also owns SDL itself.
#pragma once

#include <array>
#include <memory>
#include <string>

#include "desktop/window/sharp_layer.hpp"
#include "desktop/window/viewport.hpp"
#include "player/screen/ink_painter.hpp"

struct SDL_Renderer;
struct SDL_Texture;
struct SDL_Window;

namespace mote {

class Window {
 public:
  // Throws a Refusal when there is no display.
  Window(const std::string& title, bool full_screen);

  // This may wait for the display's refresh, and may not.
  void show(const ScreenColors& colors, const SharpLayer& above);
  void set_title(const std::string& title);
  void set_full_screen(bool full_screen);
  // For when the graphics driver has lost the textures.
  void renew_texture();
  [[nodiscard]] bool minimised() const;
  [[nodiscard]] Viewport viewport() const;

 private:
  struct Video {
    Video();
    ~Video();
    Video(const Video&) = delete;
    Video& operator=(const Video&) = delete;
  };

  void draw_inset(const SharpLayer::Inset& inset);

  Video video_;
  std::unique_ptr<SDL_Window, void (*)(SDL_Window*)> window_;
  std::unique_ptr<SDL_Renderer, void (*)(SDL_Renderer*)> renderer_;
  std::unique_ptr<SDL_Texture, void (*)(SDL_Texture*)> texture_;
};

}  // namespace mote
