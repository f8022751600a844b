#include "desktop/window/window.hpp"

#include <SDL.h>

#include <algorithm>
#include <string_view>
#include <vector>

#include "core/diagnostic.hpp"
#include "formats/bundle.hpp"
#include "formats/pictures/painting.hpp"
#include "formats/pictures/png_reader.hpp"

namespace mote {
namespace {

[[noreturn]] void refuse_window(const std::string& message) {
  throw Refusal{{{.message = message, .hint = "to run without a window, add `--headless`"}}};
}

template <typename Handle>
Handle* created(Handle* handle) {
  if (handle == nullptr) {
    refuse_window(std::string("cannot open a window: ") + SDL_GetError());
  }
  return handle;
}

// With no display SDL settles for a driver that shows nothing. That is right only when the user asked for it.
bool fell_back_to_nothing() {
  const std::string_view driver = SDL_GetCurrentVideoDriver();
  const char* asked = SDL_getenv("SDL_VIDEODRIVER");
  return (driver == "offscreen" || driver == "dummy" || driver == "evdev") && (asked == nullptr || *asked == '\0');
}

// It starts hidden, because making the renderer may replace it.
SDL_Window* create_window(const std::string& title) {
  SDL_Rect desktop{0, 0, 1024, 768};
  SDL_GetDisplayUsableBounds(0, &desktop);
  const Extent room{desktop.w * 4 / 5, desktop.h * 4 / 5};
  const int side = Viewport(room, room).side();
  return SDL_CreateWindow(title.c_str(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, side, side,
                          SDL_WINDOW_HIDDEN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
}

SDL_Rect as_rect(Region region) { return {region.x, region.y, region.width, region.height}; }

std::vector<uint32_t> as_argb(const Image& image) {
  std::vector<uint32_t> pixels(image.pixels.size());
  std::transform(image.pixels.begin(), image.pixels.end(), pixels.begin(),
                 [](const Pixel& pixel) { return uint32_t{pixel.alpha} << 24 | pixel.color; });
  return pixels;
}

// Desktops blur a small icon when they enlarge it, so it is enlarged here.
void set_icon(SDL_Window* window) {
  constexpr int side = 128;
  const std::string path = "assets/icon.png";
  const Image icon = decode_png(path, find_bundled(path).value());
  std::vector<uint32_t> pixels = as_argb(enlarge(icon, side / icon.size.width));
  const std::unique_ptr<SDL_Surface, void (*)(SDL_Surface*)> surface(
      SDL_CreateRGBSurfaceWithFormatFrom(pixels.data(), side, side, 32, side * 4, SDL_PIXELFORMAT_ARGB8888),
      SDL_FreeSurface);
  SDL_SetWindowIcon(window, surface.get());
}

}  // namespace

Window::Video::Video() {
  SDL_SetHint(SDL_HINT_APP_NAME, "Mote");
  SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
  const bool started = SDL_Init(SDL_INIT_VIDEO) == 0;
  if (!started || fell_back_to_nothing()) {
    const std::string cause = started ? "" : std::string(": ") + SDL_GetError();
    SDL_Quit();
    refuse_window("there is no display to open a window on" + cause);
  }
}

Window::Video::~Video() { SDL_Quit(); }

Window::Window(const std::string& title, bool full_screen)
    : window_(created(create_window(title)), SDL_DestroyWindow),
      renderer_(created(SDL_CreateRenderer(window_.get(), -1, SDL_RENDERER_PRESENTVSYNC)), SDL_DestroyRenderer),
      texture_(nullptr, SDL_DestroyTexture) {
  renew_texture();
  SDL_SetWindowMinimumSize(window_.get(), screen_size, screen_size);
  set_icon(window_.get());
  set_full_screen(full_screen);
  SDL_ShowWindow(window_.get());
}

void Window::renew_texture() {
  texture_.reset(created(SDL_CreateTexture(renderer_.get(), SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_STREAMING,
                                           screen_size, screen_size)));
  SDL_SetTextureScaleMode(texture_.get(), SDL_ScaleModeNearest);
}

void Window::show(const ScreenColors& colors, const SharpLayer& above) {
  const SDL_Rect area = as_rect(viewport().on_display({}));
  SDL_UpdateTexture(texture_.get(), nullptr, colors.data(), screen_size * sizeof(Rgb));
  SDL_SetRenderDrawColor(renderer_.get(), 0, 0, 0, SDL_ALPHA_OPAQUE);
  SDL_RenderClear(renderer_.get());
  SDL_RenderCopy(renderer_.get(), texture_.get(), nullptr, &area);
  for (const auto& [region, color] : above.marks) {
    const SDL_Rect mark = as_rect(region);
    SDL_SetRenderDrawColor(renderer_.get(), red_of(color), green_of(color), blue_of(color), SDL_ALPHA_OPAQUE);
    SDL_RenderFillRect(renderer_.get(), &mark);
  }
  for (const SharpLayer::Inset& inset : above.insets) {
    draw_inset(inset);
  }
  SDL_RenderPresent(renderer_.get());
}

void Window::draw_inset(const SharpLayer::Inset& inset) {
  const auto [width, height] = inset.image.size;
  const std::unique_ptr<SDL_Texture, void (*)(SDL_Texture*)> texture(
      SDL_CreateTexture(renderer_.get(), SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_STATIC, width, height),
      SDL_DestroyTexture);
  const SDL_Rect area = as_rect(inset.area);
  SDL_UpdateTexture(texture.get(), nullptr, as_argb(inset.image).data(), width * 4);
  SDL_SetTextureBlendMode(texture.get(), SDL_BLENDMODE_BLEND);
  SDL_SetTextureScaleMode(texture.get(), area.w % width == 0 ? SDL_ScaleModeNearest : SDL_ScaleModeLinear);
  SDL_RenderCopy(renderer_.get(), texture.get(), nullptr, &area);
}

void Window::set_title(const std::string& title) { SDL_SetWindowTitle(window_.get(), title.c_str()); }

void Window::set_full_screen(bool full_screen) {
  SDL_SetWindowFullscreen(window_.get(), full_screen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}

bool Window::minimised() const {
  return (SDL_GetWindowFlags(window_.get()) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN)) != 0;
}

Viewport Window::viewport() const {
  Extent window;
  Extent drawable;
  SDL_GetWindowSize(window_.get(), &window.width, &window.height);
  SDL_GetRendererOutputSize(renderer_.get(), &drawable.width, &drawable.height);
  return {window, drawable};
}

}  // namespace mote
