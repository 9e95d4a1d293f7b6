#include <fstream>
#include <iostream>
#include <nlohmann/json.hpp>

#include "framefall.hpp"

using nlohmann::json;

int main() {
  using namespace framefall;
  const Sprite sprite(read<SpriteData>(json::parse(std::ifstream("tank.json"))));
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

  Playthrough cave(read<MapData>(json::parse(std::ifstream("cave.json"))));
  cave.onGoal([](const ObjectData& goal, double) { std::cout << "reached " << goal.name << "\n"; });
  BodyInput input;
  input.move = 1;
  for (int frame = 0; frame < 120; frame++) {
    input.jump = frame >= 60;
    cave.update(1000.0 / 60, input);
  }
  std::cout << "ran to " << std::floor(cave.body().x()) << "," << std::floor(cave.body().y()) << "\n";
}
