#include <fstream>
#include <iostream>
#include <nlohmann/json.hpp>

#include "framefall.hpp"

using nlohmann::json;

namespace nlohmann {
template <class T>
struct adl_serializer<std::optional<T>> {
  static void from_json(const json& from, std::optional<T>& to) { to = from.get<T>(); }
  static void to_json(json& to, const std::optional<T>& from) { to = from ? json(*from) : json(); }
};
template <>
struct adl_serializer<std::any> {  // A payload stays JSON.
  static void from_json(const json& from, std::any& to) { to.emplace<json>(from); }
  static void to_json(json& to, const std::any& from) { to = from.has_value() ? std::any_cast<json>(from) : json(); }
};
}  // namespace nlohmann

namespace framefall {
#define KEYS NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT
KEYS(PageData, image, width, height)
KEYS(ImageData, page, x, y, width, height, offsetX, offsetY, sourceWidth, sourceHeight, uv)
KEYS(BoxData, name, x, y, width, height, payload)
KEYS(SocketData, name, x, y, angle)
KEYS(PoseData, image, pivot, flipX, boxes, sockets)
KEYS(DirectionData, name, angle, frames)
KEYS(NotifyData, name, frame, lastFrame, payload)
KEYS(AnimationData, name, mode, reverse, speed, durations, notifies, directions)
KEYS(SpriteData, format, version, name, pages, images, animations)
KEYS(LegendEntry, oneWay, ladder, hazard, floor)
KEYS(MapData, format, version, name, tileWidth, tileHeight, originColumn, originRow, collision, legend)
}  // namespace framefall

int main() {
  using namespace framefall;
  const Sprite sprite(json::parse(std::ifstream("tank.json")).get<SpriteData>());
  Animator tank(sprite);
  tank.onNotify([&](const NotifyData& notify, double lateMs) {
    if (notify.name != "shell") return;
    const SocketData* muzzle = tank.socket("muzzle");
    const json& payload = std::any_cast<const json&>(notify.payload);
    std::cout << "shell at " << muzzle->x << "," << muzzle->y << ", damage " << payload.at("damage") << ", " << lateMs << " ms late\n";
  });
  tank.onEnd([&](const AnimationData&, double) { tank.play("idle", Restart::no); });
  tank.play("fire");
  tank.update(1000);  // A lag spike loses nothing.

  const ImageData& image = tank.image();  // Draw this rectangle of its page, this far from the tank.
  const auto [pivotX, pivotY] = tank.pose().pivot;
  std::cout << "draw " << sprite.data().pages[image.page].image << " at " << image.offsetX - pivotX << "," << image.offsetY - pivotY << "\n";

  const json level = json::parse(std::ifstream("cave.json"));
  const TileMap cave(level.get<MapData>(), Slopes::asFullTiles);
  const double x = level.at("spawn").at("x"), y = level.at("spawn").at("y");
  const SweepResult fall = cave.sweep({x - 6, y - 24, 12, 24}, 0, 1e9);
  if (fall.landed) std::cout << "landed at " << fall.y + 24 << "\n";
}
