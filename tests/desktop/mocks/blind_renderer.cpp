// Preloaded in front of SDL, it draws nothing, so that what is left is the console's own work.
#include <SDL_render.h>

int SDL_UpdateTexture(SDL_Texture* /*texture*/, const SDL_Rect* /*rect*/, const void* /*pixels*/, int /*pitch*/) {
  return 0;
}
int SDL_RenderClear(SDL_Renderer* /*renderer*/) { return 0; }
int SDL_RenderCopy(SDL_Renderer* /*renderer*/, SDL_Texture* /*texture*/, const SDL_Rect* /*srcrect*/,
                   const SDL_Rect* /*dstrect*/) {
  return 0;
}
void SDL_RenderPresent(SDL_Renderer* /*renderer*/) {}
