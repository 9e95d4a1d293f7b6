// What a playthrough reads from its maps, once.

#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "track.hpp"

namespace framefall::detail {

struct Room;

/// The middle of the feet, in a room's own pixels.
struct Spot {
  const Room* room;
  double x, y;
};

/// An object that has a behaviour.
struct Actor {
  const ObjectData* object;
  BehaviorData behavior;
  Edges edges;
  const Room* room;
  std::optional<Track> track;  // A mover's.

  bool is(std::string_view kind) const { return behavior.kind == kind; }
};

/// Its edges, and all that it holds, are in its own pixels. Its actors point into it.
struct Room {
  std::string name;
  Offset origin;  // Where its own 0, 0 lies in the world.
  double depth = 0;
  Edges edges{};
  std::shared_ptr<const Cells> cells;
  Offset spawn;
  BodySettings body;
  std::vector<ObjectData> objects;
  std::vector<Actor> actors;
};

/// The room where play begins comes first.
using Rooms = std::vector<std::unique_ptr<Room>>;

inline Offset turned(double x, double y, double degrees) {
  if (degrees == 0) return {x, y};
  // Sines differ in their last bits from one engine to the next, so a turned box is rounded.
  constexpr double stepsPerPixel = 1024;
  const double cos = std::cos(degrees * pi / 180), sin = std::sin(degrees * pi / 180);
  const auto rounded = [](double pixels) { return roundHalfUp(pixels * stepsPerPixel) / stepsPerPixel; };
  return {rounded(x * cos - y * sin), rounded(x * sin + y * cos)};
}

inline Edges edgesOf(const ObjectData& object) {
  const double left = -object.pivot[0], top = -object.pivot[1], right = left + object.width, bottom = top + object.height;
  const std::vector<std::array<double, 2>> box{{left, top}, {right, top}, {right, bottom}, {left, bottom}};
  std::vector<Offset> corners;
  for (const auto& point : object.points.empty() ? box : object.points) {
    const Offset corner = turned(point[0], point[1], object.rotation);
    corners.push_back({object.x + corner.x, object.y + corner.y});
  }
  return edgesAround(corners);
}

/// The middle of its bottom edge, where a door or a checkpoint puts the feet.
inline Spot footOf(const Room& room, const ObjectData& object) {
  const Edges edges = edgesOf(object);
  return {&room, (edges.left + edges.right) / 2, edges.bottom};
}

/// The box that play takes an object to have.
inline Edges boxOfObject(const ObjectData& object, const Cells& cells) {
  // A point that was put on a floor by eye may lie a little way into it, so it counts this far around, in tiles.
  constexpr double pointRadius = 0.25;
  const auto [left, top, right, bottom] = edgesOf(object);
  const double radius = left == right && top == bottom ? pointRadius * minOf(cells.tileWidth, cells.tileHeight) : 0;
  return {left - radius, top - radius, right + radius, bottom + radius};
}

/// An object of type `goal` is one without saying so.
inline std::optional<BehaviorData> behaviorOf(const ObjectData& object) {
  if (object.behavior) return object.behavior;
  constexpr const char32_t* spaces = U" \t\n\r\u00A0\u3000";
  std::u32string type = fold(object.type);
  type.erase(type.find_last_not_of(spaces) + 1).erase(0, type.find_first_not_of(spaces));
  if (type != U"goal") return std::nullopt;
  BehaviorData goal;
  goal.kind = "goal";
  return goal;
}

inline void checkBehavior(const BehaviorData& behavior, const std::string& where) {
  const std::vector<std::string> kinds{"pickup", "lock", "door", "checkpoint", "spring", "mover", "goal"};
  const std::vector<std::string> moverKinds{"blocked", "oneWay", "hazard"};
  if (!includes(kinds, behavior.kind)) failUnknown("behavior of " + where + ":", behavior.kind, kinds);
  if (behavior.kind == "spring") checkAtLeast("The height of " + where, behavior.height, 0);
  if (behavior.kind != "mover") return;
  checkAtLeast("The periodMs of " + where, behavior.periodMs, 1);
  if (!includes(moverKinds, behavior.acts)) failUnknown("way to act of " + where + ":", behavior.acts, moverKinds);
}

inline std::unique_ptr<Room> readRoom(const MapHeader& map, const std::shared_ptr<const Cells>& cells) {
  auto room = std::make_unique<Room>();
  room->name = map.name;
  room->edges = {cells->firstColumn * cells->tileWidth, cells->firstRow * cells->tileHeight, (cells->lastColumn + 1) * cells->tileWidth,
                 (cells->lastRow + 1) * cells->tileHeight};
  room->cells = cells;
  room->spawn = map.spawn.value_or(Offset{});
  room->body = map.body;
  for (const auto& layer : map.layers) room->objects.insert(room->objects.end(), layer.objects.begin(), layer.objects.end());
  for (const auto& object : room->objects) {
    const auto behavior = behaviorOf(object);
    if (!behavior) continue;
    const std::string& label = !object.name.empty() ? object.name : !object.id.empty() ? object.id : object.type;
    checkBehavior(*behavior, quote(label) + " in " + quote(map.name));
    room->actors.push_back({&object, *behavior, boxOfObject(object, *cells), room.get(), std::nullopt});
    if (behavior->kind == "mover") room->actors.back().track.emplace(behavior->path, behavior->periodMs);
  }
  return room;
}

inline const Room& roomNamed(const Rooms& rooms, std::string_view name) {
  std::vector<std::string> names;
  for (const auto& room : rooms) {
    if (room->name == name) return *room;
    names.push_back(room->name);
  }
  failUnknown("room", name, names);
}

inline Rooms readRooms(const RoomsData& world, const std::map<std::string, MapData>& maps) {
  checkFormat(world, "framefall.rooms", 1);
  std::vector<std::string> names;
  for (const auto& each : maps) names.push_back(each.first);
  Rooms rooms;
  for (const auto& data : world.rooms) {
    if (maps.count(data.name) == 0) failUnknown("map of the room", data.name, names);
    const MapData& map = maps.at(data.name);
    Room& room = *rooms.emplace_back(readRoom(map, cellsOfMap(map, Slopes::follow)));
    room.name = data.name;
    room.depth = data.depth;
    // A world is laid out as it is seen, and played on the ground.
    room.origin = unproject(map, {data.x, data.y});
    if (map.orientation.empty()) room.edges = {data.left, data.top, data.left + data.width, data.top + data.height};
  }
  const Room* start = &roomNamed(rooms, world.start);
  std::stable_partition(rooms.begin(), rooms.end(), [start](const auto& room) { return room.get() == start; });
  return rooms;
}

}  // namespace framefall::detail
