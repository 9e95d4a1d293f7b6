#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "tileMap.hpp"

namespace framefall {

struct ChunkLoader {
  /// `file` is relative to the index. To load in the background, give nothing: the next `loadAround` asks again.
  std::function<std::optional<MapData>(const std::string& file)> load;
  /// If it is set, it is called when a loaded chunk is let go.
  std::function<void(const MapData& chunk, const std::string& file)> unload{};
};

/// A world exported in chunks, of which only those near a point are in memory.
class ChunkedMap : public TileMap {
 public:
  ChunkedMap(const WorldData& index, ChunkLoader loader) : ChunkedMap(index, std::move(loader), chunksOf(index)) {}

  /// The chunks in memory, to draw.
  std::vector<const MapData*> loaded() const {
    std::vector<const MapData*> maps;
    for (const Chunk* chunk : chunks_->wanted) {
      if (chunk->data) maps.push_back(&*chunk->data);
    }
    return maps;
  }

  /// Loads the chunks within `radius` pixels of a point, on each axis, and frees the far ones. It may be called every frame.
  void loadAround(double x, double y, double radius) {
    detail::checkFinite("x", x);
    detail::checkFinite("y", y);
    detail::checkAtLeast("The radius", radius, 0);
    // The margin stops a player who paces on a border from loading the same chunk over and over.
    const double keepWithin = radius + detail::minOf(chunkWidth_, chunkHeight_) / 2;
    for (Chunk* chunk : std::vector(chunks_->wanted)) {
      if (distance(*chunk, x, y) > keepWithin) letGo(*chunk);
    }
    for (Chunk& chunk : chunks_->all) {
      if (chunk.map || distance(chunk, x, y) > radius) continue;
      if (!detail::includes(chunks_->wanted, &chunk)) chunks_->wanted.push_back(&chunk);
      auto data = loader_.load(chunk.entry.file);
      if (!data) continue;
      chunk.map.emplace(*data);
      chunk.data = std::move(data);
    }
  }

  void freeAll() {
    while (!chunks_->wanted.empty()) letGo(*chunks_->wanted.front());
  }

 private:
  struct Chunk {
    ChunkEntry entry;
    std::optional<MapData> data;
    std::optional<TileMap> map;
  };

  struct Chunks {
    double size;
    std::vector<Chunk> all;
    std::map<std::pair<int, int>, const Chunk*> byPlace;
    std::vector<Chunk*> wanted;

    CellShape shapeAt(int column, int row) const {
      const auto found = byPlace.find({detail::toCell(std::floor(column / size)), detail::toCell(std::floor(row / size))});
      if (found == byPlace.end()) return {};
      return found->second->map ? found->second->map->shapeAt(column, row) : CellShape::unknown();
    }
  };

  ChunkLoader loader_;
  std::shared_ptr<Chunks> chunks_;
  double chunkWidth_, chunkHeight_;

  ChunkedMap(const WorldData& index, ChunkLoader loader, const std::shared_ptr<Chunks>& chunks)
      : TileMap(index, [chunks](int column, int row) { return chunks->shapeAt(column, row); }), loader_(std::move(loader)), chunks_(chunks),
        chunkWidth_(chunks->size * tileWidth()), chunkHeight_(chunks->size * tileHeight()) {}

  static std::shared_ptr<Chunks> chunksOf(const WorldData& index) {
    detail::checkFormat(index, "framefall.world");
    auto chunks = std::make_shared<Chunks>();
    chunks->size = detail::checkAtLeast("chunkSize", index.chunkSize, 1);
    for (const auto& entry : index.chunks) chunks->all.push_back({entry, {}, {}});
    for (const auto& chunk : chunks->all) chunks->byPlace[{chunk.entry.column, chunk.entry.row}] = &chunk;
    return chunks;
  }

  void letGo(Chunk& chunk) {
    const auto data = std::exchange(chunk.data, std::nullopt);
    chunks_->wanted.erase(std::find(chunks_->wanted.begin(), chunks_->wanted.end(), &chunk));
    chunk.map.reset();
    if (data && loader_.unload) loader_.unload(*data, chunk.entry.file);
  }

  double distance(const Chunk& chunk, double x, double y) const {
    const double left = chunk.entry.column * chunkWidth_, top = chunk.entry.row * chunkHeight_;
    return detail::maxOf(detail::maxOf(left - x, x - left - chunkWidth_), detail::maxOf(top - y, y - top - chunkHeight_));
  }
};

}  // namespace framefall
