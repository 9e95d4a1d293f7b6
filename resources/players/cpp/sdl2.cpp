#include <SDL.h>
#include <SDL_image.h>

#include <fstream>
#include <iostream>
#include <nlohmann/json.hpp>

#include "framefall.hpp"

using namespace framefall;

template <class Data>
Data load(const std::string& name) {
  std::ifstream file(name + ".json");
  if (!file) throw std::runtime_error("Cannot open " + name + ".json. Run this in the export folder.");
  return read<Data>(nlohmann::json::parse(file));
}

template <class Made>
Made* orThrow(Made* made) {
  return made ? made : throw std::runtime_error(SDL_GetError());
}

int pixel(double at) { return static_cast<int>(std::floor(at + 0.5)); }

struct Screen {
  SDL_Renderer* renderer;
  std::map<std::string, SDL_Texture*> textures{};

  void draw(const std::string& image, SDL_Rect from, int x, int y, bool flipX, bool flipY = false, double angle = 0) {
    SDL_Texture*& texture = textures[image];
    if (!texture) texture = orThrow(IMG_LoadTexture(renderer, image.c_str()));
    const SDL_Rect to{x, y, from.w, from.h};
    const auto flip = SDL_RendererFlip((flipX ? SDL_FLIP_HORIZONTAL : 0) | (flipY ? SDL_FLIP_VERTICAL : 0));
    SDL_RenderCopyEx(renderer, texture, &from, &to, angle, nullptr, flip);
  }

  // With its pivot at x and y.
  void drawSprite(const Animator& animator, double x, double y) {
    const ImageData& image = animator.image();
    const PoseData& pose = animator.pose();
    const bool flipX = pose.flipX != animator.flipX;
    const double left = image.offsetX - pose.pivot[0], top = image.offsetY - pose.pivot[1];
    draw(animator.sprite().pages[image.page].image, {image.x, image.y, image.width, image.height},
         pixel(flipX ? x - left - image.width : x + left), pixel(y + top), flipX);
  }

  // On the bottom left corner of its cell. The top three bits of `tile` flip it.
  void drawTile(const MapData& map, std::uint32_t tile, Box cell, double timeMs) {
    const int id = tile & 0x0fffffff;
    for (const TilesetData& set : map.tilesets) {
      if (id < set.firstId || id >= set.firstId + set.tileCount) continue;
      const int shown = frameOf(set, id - set.firstId, timeMs);
      const SDL_Rect from{set.margin + shown % set.columns * (set.tileWidth + set.spacing),
                          set.margin + shown / set.columns * (set.tileHeight + set.spacing), set.tileWidth, set.tileHeight};
      const int x = pixel(cell.x), y = pixel(cell.y + cell.height) - set.tileHeight;
      const bool flipX = tile >> 31, flipY = tile >> 30 & 1, diagonal = tile >> 29 & 1;
      if (diagonal) draw(set.image, from, x, y, flipY, !flipX, 90);
      else draw(set.image, from, x, y, flipX, flipY);
    }
  }

  static int frameOf(const TilesetData& set, int id, double timeMs) {
    for (const TileData& tile : set.tiles) {
      if (tile.id != id) continue;
      double passMs = 0;
      for (const TileFrameData& frame : tile.animation) passMs += frame.durationMs;
      double leftMs = std::fmod(timeMs, passMs);
      for (const TileFrameData& frame : tile.animation)
        if ((leftMs -= frame.durationMs) < 0) return frame.id;
    }
    return id;
  }
};

BodyInput readKeys() {
  const Uint8* held = SDL_GetKeyboardState(nullptr);
  BodyInput input;
  input.move = held[SDL_SCANCODE_RIGHT] - held[SDL_SCANCODE_LEFT];
  input.moveY = held[SDL_SCANCODE_DOWN] - held[SDL_SCANCODE_UP];
  input.jump = held[SDL_SCANCODE_SPACE];
  input.drop = held[SDL_SCANCODE_DOWN];
  return input;
}

void playCave() {
  const MapData map = load<MapData>("cave");
  Playthrough play(map);
  play.onGoal([](const ObjectData& goal, double) { std::cout << "reached " << goal.name << "\n"; });
  Animator hero{Sprite(load<SpriteData>("hero"))};
  std::map<const ObjectData*, Animator> placed;
  for (const LayerData& layer : map.layers) {
    for (const ObjectData& object : layer.objects) {
      if (object.sprite.empty()) continue;
      Animator& animator = placed.try_emplace(&object, Sprite(load<SpriteData>(object.sprite))).first->second;
      animator.flipX = object.flipX;
      animator.play(object.animation.empty() ? animator.animation().name : object.animation);
    }
  }

  const int width = pixel(map.width * map.tileWidth), height = pixel(map.height * map.tileHeight);
  SDL_Window* window = orThrow(SDL_CreateWindow("Cave", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 2 * width, 2 * height, 0));
  Screen screen{orThrow(SDL_CreateRenderer(window, -1, SDL_RENDERER_PRESENTVSYNC))};
  SDL_RenderSetLogicalSize(screen.renderer, width, height);

  const Uint64 startMs = SDL_GetTicks64();
  for (double timeMs = 0;;) {
    for (SDL_Event event; SDL_PollEvent(&event);)
      if (event.type == SDL_QUIT) return;
    const double deltaMs = (SDL_GetTicks64() - startMs) - timeMs;
    timeMs += deltaMs;

    const BodyInput input = readKeys();
    const Body& body = play.body();
    hero.face(input.move, 0);
    if (body.grounded() || body.climbing()) hero.play(input.move != 0 ? "run" : "idle", Restart::no);
    else hero.play(body.vy() < 0 ? "jump" : "fall", Restart::no);
    play.update(deltaMs, input, &hero);
    for (auto& [object, animator] : placed) animator.update(deltaMs);

    SDL_RenderClear(screen.renderer);
    for (const LayerData& layer : map.layers) {
      for (int at = 0; at < static_cast<int>(layer.data.size()); at++)
        screen.drawTile(map, layer.data[at], cellBox(map, at % map.width, at / map.width), timeMs);
      for (const ObjectData& object : layer.objects)
        if (placed.count(&object)) screen.drawSprite(placed.at(&object), object.x, object.y);
    }
    screen.drawSprite(hero, body.drawX(), body.drawY());
    SDL_RenderPresent(screen.renderer);
  }
}

int main(int, char**) try {
  if (SDL_Init(SDL_INIT_VIDEO) != 0) throw std::runtime_error(SDL_GetError());
  playCave();
  SDL_Quit();
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << "\n";
  return 1;
}
