#pragma once

#include <cmath>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "slide.hpp"

namespace framefall::detail {

inline std::optional<Trace> sweepOnGrid(const Cells& cells, const Box& box, double dx, double dy, SweepOptions options) {
  constexpr int offGrid = trait::partial | trait::hazard;
  const Edges start{box.x - skinPx, box.y - skinPx, box.x + box.width + skinPx, box.y + box.height + skinPx};
  if (cells.traitsIn(start) & offGrid) return std::nullopt;
  const Edges area{start.left + minOf(dx, 0), start.top + minOf(dy, 0), start.right + maxOf(dx, 0), start.bottom + maxOf(dy, 0)};
  int grids = 0;
  cells.forGridsIn(area, [&](const Cells&) { grids++; });
  if (grids > 1) return std::nullopt;

  Sweep sweep(cells, box, dx, dy, options.drop);
  const Trace trace = sweep.run();
  const int underfoot = options.follow ? cells.traitsIn({minOf(box.x, trace.x), trace.feet, maxOf(box.x, trace.x) + box.width, trace.feet + skinPx}) : 0;
  if (sweep.traitsSeen & offGrid || underfoot & trait::partial) return std::nullopt;
  return trace;
}

/// Walks the grid, which is exact and quick, and starts over by sliding if that comes by anything that is off the grid.
/// To `path` it adds the middle of the feet at each corner on the way.
inline Trace traceThrough(const Cells& cells, const Box& box, double dx, double dy, SweepOptions options = {}, std::vector<Offset>* path = nullptr) {
  const auto trace = sweepOnGrid(cells, box, dx, dy, options);
  if (!trace) return Slide(cells, box, dx, dy, options, path).run();
  const auto &hitX = trace->hitX, &hitY = trace->hitY;
  // Once one axis has stopped the path is straight, and the other can only end it.
  const bool isWallFirst = hitX && (!hitY || std::abs(hitX->y - box.y) < std::abs(hitY->y - box.y));
  const auto& corner = isWallFirst ? hitX : hitY;
  if (corner && path) path->push_back({corner->x + box.width / 2, corner->y + box.height});
  return *trace;
}

}  // namespace framefall::detail

namespace framefall {

/// Whether a box falls through one-way tiles.
enum class Drop { no, yes };

/// A map's collision. A box swept through it never passes a blocked tile or a slope, however far it moves. Outside it is
/// empty. Copies are cheap, and share their cells with each other and with their bodies.
class TileMap {
 public:
  explicit TileMap(const MapData& map, Slopes slopes = Slopes::follow) : cells_(detail::cellsOfMap(map, slopes)) {}

  /// For cells that are kept some other way, or that change.
  TileMap(const MapGrid& bounds, ShapeLookup lookUp) : cells_(std::make_shared<detail::Cells>(bounds, std::move(lookUp))) { cells_->mayBeUnknown = true; }

  /// On the ground: an isometric map's cells are `tileHeight` square there.
  double tileWidth() const { return cells_->tileWidth; }
  double tileHeight() const { return cells_->tileHeight; }

  /// Takes the world's column and row.
  Cell cellAt(int column, int row) const { return shapeAt(column, row).kind(); }
  CellShape shapeAt(int column, int row) const { return cells_->shapeAt(column, row); }

  /// Moves a box in a straight line. At a contact that axis stops on the tile's face, and the other goes on.
  /// A tile that the box already overlaps is ignored.
  SweepResult sweep(const Box& box, double dx, double dy, SweepOptions options = {}) const {
    const Trace end = trace(box, dx, dy, options);
    return {end.x, end.y, end.landed, end.hitX.has_value(), end.hitY.has_value()};
  }

  SweepResult sweep(const Box& box, double dx, double dy, Drop drop) const { return sweep(box, dx, dy, SweepOptions{drop == Drop::yes}); }

  /// The same as `sweep`, and also tells which tiles were hit, and where.
  Trace trace(const Box& box, double dx, double dy, SweepOptions options = {}) const {
    checkBox(box);
    detail::checkFinite("dx", dx);
    detail::checkFinite("dy", dy);
    return detail::traceThrough(*cells_, box, dx, dy, options);
  }

  /// False while the box overlaps a chunk that is not loaded.
  bool isKnown(const Box& box) const {
    checkBox(box);
    return !(cells_->traitsIn({box.x, box.y, box.x + box.width, box.y + box.height}) & detail::trait::unknown);
  }

 private:
  friend class Body;
  friend class Playthrough;

  std::shared_ptr<detail::Cells> cells_;

  static void checkBox(const Box& box) {
    detail::checkFinite("The box's x", box.x);
    detail::checkFinite("The box's y", box.y);
    detail::checkAtLeast("The box's width", box.width, 0);
    detail::checkAtLeast("The box's height", box.height, 0);
  }
};

}  // namespace framefall
