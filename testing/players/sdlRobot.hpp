// Included before the SDL2 example, in place of its clock and its player. Each line of the input is a frame: its time,
// whether to save it as FRAME.png, and the names of the keys that are held. After the last, the window is closed.

#include <SDL.h>
#include <SDL_image.h>

#include <algorithm>
#include <iostream>
#include <sstream>
#include <string>

namespace robot {

inline Uint64 nowMs = 0;
inline Uint8 held[SDL_NUM_SCANCODES];
inline bool saves = false;
inline int frame = 0;

inline void save(SDL_Renderer* renderer) {
  int width, height;
  SDL_GetRendererOutputSize(renderer, &width, &height);
  SDL_Surface* seen = SDL_CreateRGBSurfaceWithFormat(0, width, height, 24, SDL_PIXELFORMAT_RGB24);
  SDL_RenderReadPixels(renderer, nullptr, SDL_PIXELFORMAT_RGB24, seen->pixels, seen->pitch);
  IMG_SavePNG(seen, (std::to_string(frame) + ".png").c_str());
  SDL_FreeSurface(seen);
}

inline void present(SDL_Renderer* renderer) {
  if (saves) save(renderer);
  SDL_RenderPresent(renderer);
  frame++;
}

inline int poll(SDL_Event* event) {
  std::string line;
  if (!std::getline(std::cin, line)) {
    event->type = SDL_QUIT;
    return 1;
  }
  std::istringstream words(line);
  words >> nowMs >> saves;
  std::fill(std::begin(held), std::end(held), 0);
  for (std::string key; words >> key;) held[SDL_GetScancodeFromName(key.c_str())] = 1;
  return 0;
}

}  // namespace robot

#define SDL_GetTicks64() robot::nowMs
#define SDL_GetKeyboardState(count) robot::held
#define SDL_PollEvent robot::poll
#define SDL_RenderPresent robot::present
