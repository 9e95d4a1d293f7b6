// An exported map or world. Members are named as the JSON's keys are. `properties` hold whatever your loader puts there.

#pragma once

#include <any>
#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "bodySettings.hpp"

namespace framefall {

/// A place, or the way from one place to another.
struct Offset {
  double x = 0, y = 0;
};

/// `x` and `y` are its top left.
struct Box {
  double x = 0, y = 0, width = 0, height = 0;
};

struct LegendEntry {
  bool oneWay = false, ladder = false, hazard = false;
  std::optional<std::array<double, 2>> floor;  // A slope's left and right heights, in tiles.
  std::optional<std::array<double, 4>> rect{};  // The left, top, right and bottom of the part that counts, in tiles.
};

/// What the designer attached to a map, a layer, a tileset or a tile.
struct Annotations {
  std::string className;  // The key "class".
  std::any properties;
};

struct TileFrameData {
  int id = 0;
  double durationMs = 0;
};

struct TileData : Annotations {
  int id = 0;
  std::optional<int> width, height;
  std::vector<TileFrameData> animation;
  std::string collision;  // Already counted in the map's. A tile has its kind's name, or else a part.
  std::optional<LegendEntry> collisionPart;
};

struct TilesetData : Annotations {
  std::string name, image;
  int firstId = 0, tileWidth = 0, tileHeight = 0, columns = 0, tileCount = 0, margin = 0, spacing = 0;
  double offsetX = 0, offsetY = 0;
  bool fitToGrid = false, preserveAspect = false;
  std::vector<TileData> tiles;
};

/// What an object does in a `Playthrough`. It has the members of every kind.
struct BehaviorData {
  std::string kind;  // "pickup", "lock", "door", "checkpoint", "spring", "mover" or "goal".
  std::string gives, needs, to, room, acts;
  BodyChanges body;
  bool consumes = false;
  double height = 0, periodMs = 0;
  std::vector<std::array<double, 2>> path;
  std::vector<std::string> after;
};

struct ObjectData {
  std::string type, name, id, shape, sprite, animation, text;
  double x = 0, y = 0, width = 0, height = 0;
  double rotation = 0;  // Degrees clockwise, about `x` and `y`.
  std::array<double, 2> pivot{};
  std::vector<std::array<double, 2>> points;  // Measured from `x` and `y`.
  std::uint32_t tile = 0;
  bool visible = true, flipX = false;
  std::any style, properties;
  std::optional<BehaviorData> behavior;
  std::string collision;  // Already counted in the map's.
  std::optional<int> tiledId;
};

/// It has the members of every type of layer.
struct LayerData : Annotations {
  std::string type;  // "tiles", "objects" or "image".
  std::string name, id, tint, drawOrder, image;
  std::vector<std::string> groups;
  bool visible = true, collides = true, repeatX = false, repeatY = false, isBackground = false;
  double opacity = 1, offsetX = 0, offsetY = 0, parallaxX = 1, parallaxY = 1, width = 0, height = 0;
  std::vector<std::uint32_t> data;          // Row-major ids with Tiled's flip bits.
  std::vector<std::vector<double>> placed;  // Each is an id, x, y and perhaps an opacity. They are drawn over `data`.
  std::vector<ObjectData> objects;
};

/// The shape and the bounds of a map's cells.
struct MapGrid {
  double tileWidth = 0, tileHeight = 0;
  int width = 0, height = 0, originColumn = 0, originRow = 0;  // In cells.
  std::string orientation{};  // "isometric", "staggered" or "hexagonal". Empty when it is orthogonal.
  std::string staggerAxis{}, staggerIndex{}, renderOrder{};
  double hexSideLength = 0;
};

/// What a map and a chunked world's index both say.
struct MapHeader : MapGrid, Annotations {
  int version = 1;
  std::string name, background;
  std::optional<Offset> spawn;  // The middle of the feet.
  BodySettings body;
  std::optional<Box> clip;
  Offset parallaxOrigin;
  std::vector<TilesetData> tilesets;
  std::vector<LayerData> layers;  // Bottom first.
  bool hasEveryKey = false;       // Its loader knows version 2.
};

struct MapData : MapHeader {
  std::string format = "framefall.map";
  std::vector<std::string> collision;
  std::map<std::string, LegendEntry> legend;
};

struct RoomData {
  std::string name, file;
  double x = 0, y = 0, width = 0, height = 0, left = 0, top = 0, depth = 0;
};

/// An exported world: maps laid out side by side.
struct RoomsData {
  std::string format = "framefall.rooms";
  int version = 1;
  std::string name, start;
  std::vector<RoomData> rooms;
  bool hasEveryKey = false;
};

struct ChunkEntry {
  int column = 0, row = 0;
  std::string file;  // Relative to the index.
};

/// The index of a map exported in chunks. A chunk that it does not list is empty.
struct WorldData : MapHeader {
  std::string format = "framefall.world";
  int chunkSize = 0;
  std::vector<ChunkEntry> chunks;
};

}  // namespace framefall
