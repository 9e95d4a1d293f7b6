#pragma once

#include <cmath>
#include <memory>
#include <optional>
#include <vector>

#include "rooms.hpp"

namespace framefall::detail {

/// A lock or a mover, as a grid of one cell.
class Block : public Cells {
 public:
  const Actor& actor;

  Block(const Actor& of, Offset shift)
      : Cells({maxOf(of.edges.right - of.edges.left, 1), maxOf(of.edges.bottom - of.edges.top, 1), 1, 1},
              [traits = traitsOf(of)](int, int) { return CellShape{traits}; }),
        actor(of), home_{of.edges.left + shift.x, of.edges.top + shift.y} {
    moveTo({});
  }

  CellShape shape() const { return shapeAt(0, 0); }

  /// Takes an offset from its own place.
  void moveTo(Offset offset) {
    x = home_.x + offset.x;
    y = home_.y + offset.y;
  }

 private:
  Offset home_;

  static int traitsOf(const Actor& of) {
    if (!of.is("mover") || of.behavior.acts == "blocked") return trait::blocked;
    return of.behavior.acts == "oneWay" ? trait::oneWay : trait::hazard;
  }
};

/// A room, with its edges in another room's pixels.
struct Neighbour {
  const Room* room;
  Edges edges;
  Offset shift;
  bool isAligned;  // Its cells lie on the other room's grid.
  bool reachesIn;  // One of its objects can be touched from inside the other room.
};

inline Neighbour neighbourOf(const Room& own, const Room& room) {
  const double x = room.origin.x - own.origin.x, y = room.origin.y - own.origin.y;
  const double tileWidth = own.cells->tileWidth, tileHeight = own.cells->tileHeight;
  const bool isSameSize = room.cells->tileWidth == tileWidth && room.cells->tileHeight == tileHeight;
  const bool isAligned = isSameSize && std::fmod(x, tileWidth) == 0 && std::fmod(y, tileHeight) == 0;
  bool reachesIn = &room == &own;
  for (const auto& actor : room.actors) {
    const Edges& box = actor.edges;
    reachesIn |= box.left + x < own.edges.right && box.right + x > own.edges.left && box.top + y < own.edges.bottom && box.bottom + y > own.edges.top;
  }
  return {&room, {room.edges.left + x, room.edges.top + y, room.edges.right + x, room.edges.bottom + y}, {x, y}, isAligned, reachesIn};
}

/// All that a body can run into while it is in one room, in that room's pixels: the cells of every room of its depth,
/// and their locks and movers. What does not lie on the room's grid is laid over it.
class Scene : public Cells {
 public:
  const Room& room;
  const std::vector<Neighbour> neighbours;  // The room itself comes first.
  std::vector<Block*> movers;               // Those of the room itself. Other rooms' stand at their own places.
  bool hasLocks = false;

  Scene(const Room& own, const Rooms& rooms) : Scene(neighboursOf(own, rooms)) {}

  /// Makes the locks among these actors open, and all others closed.
  void open(const std::vector<const Actor*>& opened) {
    if (opened_ == opened) return;
    opened_ = opened;
    overlaid_.clear();
    inside_.clear();
    const auto lay = [this](const Cells& grid, bool isOwn) {
      overlaid_.push_back(&grid);
      if (isOwn || grid.meets(room.edges)) inside_.push_back(&grid);
    };
    for (const auto& grid : shifted_) lay(*grid, false);
    for (const auto& block : blocks_) {
      if (!includes(opened, &block->actor)) lay(*block, block->actor.room == &room);
    }
  }

  bool isInside(const Edges& area) const {
    return area.left >= room.edges.left && area.right <= room.edges.right && area.top >= room.edges.top && area.bottom <= room.edges.bottom;
  }

  CellShape shapeAt(int column, int row) const override {
    return room.cells->has(column, row) ? room.cells->shapeAt(column, row) : Cells::shapeAt(column, row);
  }

  int traitsIn(const Edges& area) const override {
    int traits = isInside(area) ? room.cells->traitsIn(area) : Cells::traitsIn(area);
    forGridsIn(area, [&](const Cells& grid) {
      const int own = &grid == this ? 0 : grid.traitsIn(area);
      traits |= (own & trait::obstacle ? trait::partial : 0) | (own & trait::hazard);
    });
    return traits;
  }

 private:
  std::vector<Offset> corners_;
  std::vector<std::unique_ptr<Cells>> shifted_;
  std::vector<std::unique_ptr<Block>> blocks_;
  std::vector<const Cells*> overlaid_;
  std::vector<const Cells*> inside_;  // The part of `overlaid_` that can be met inside the room.
  std::optional<std::vector<const Actor*>> opened_;

  explicit Scene(const std::vector<Neighbour>& all)
      : Cells(extentOf(all), [this](int column, int row) { return shapeAmongRooms(column, row); }), room(*all.front().room), neighbours(all) {
    path = &corners_;
    for (const auto& neighbour : neighbours) {
      mayBeUnknown |= neighbour.room->cells->mayBeUnknown;
      if (!neighbour.isAligned) shifted_.push_back(shiftedCells(neighbour));
      for (const auto& actor : neighbour.room->actors) {
        if (!actor.is("lock") && !actor.is("mover")) continue;
        blocks_.push_back(std::make_unique<Block>(actor, neighbour.shift));
        if (actor.room == &room && actor.track) movers.push_back(blocks_.back().get());
        hasLocks |= !actor.track;
      }
    }
    open({});
  }

  const std::vector<const Cells*>* overlaidNear(const Edges& area) const override { return isInside(area) ? &inside_ : &overlaid_; }

  /// Of a room off the grid it gives only the ladders, which are climbed by rows.
  CellShape shapeAmongRooms(int column, int row) const {
    if (room.cells->has(column, row)) return room.cells->shapeAt(column, row);
    const Offset middle{(column + 0.5) * tileWidth, (row + 0.5) * tileHeight};
    for (const auto& neighbour : neighbours) {
      const Edges& edges = neighbour.edges;
      if (middle.x < edges.left || middle.y < edges.top || middle.x >= edges.right + tileWidth || middle.y >= edges.bottom + tileHeight) continue;
      const Cells& cells = *neighbour.room->cells;
      const int itsColumn = cells.columnAt(middle.x - neighbour.shift.x), itsRow = cells.rowAt(middle.y - neighbour.shift.y);
      if (!cells.has(itsColumn, itsRow)) continue;
      const CellShape shape = cells.shapeAt(itsColumn, itsRow);
      if (neighbour.isAligned) return shape;
      if (shape.traits & trait::ladder) return {trait::ladder};
    }
    return {};
  }

  static std::vector<Neighbour> neighboursOf(const Room& own, const Rooms& rooms) {
    std::vector<Neighbour> all{neighbourOf(own, own)};
    for (const auto& other : rooms) {
      if (other.get() != &own && other->depth == own.depth) all.push_back(neighbourOf(own, *other));
    }
    return all;
  }

  static MapGrid extentOf(const std::vector<Neighbour>& all) {
    std::vector<Offset> corners;
    for (const auto& each : all) corners.insert(corners.end(), {{each.edges.left, each.edges.top}, {each.edges.right, each.edges.bottom}});
    const Edges edges = edgesAround(corners);
    const double width = all.front().room->cells->tileWidth, height = all.front().room->cells->tileHeight;
    const int column = toCell(std::floor(edges.left / width)), row = toCell(std::floor(edges.top / height));
    return {width, height, toCell(std::ceil(edges.right / width)) - column, toCell(std::ceil(edges.bottom / height)) - row, column, row};
  }

  static std::unique_ptr<Cells> shiftedCells(const Neighbour& neighbour) {
    const Cells* cells = neighbour.room->cells.get();
    const int columns = cells->lastColumn + 1 - cells->firstColumn, rows = cells->lastRow + 1 - cells->firstRow;
    const MapGrid extent{cells->tileWidth, cells->tileHeight, columns, rows, cells->firstColumn, cells->firstRow};
    auto shifted = std::make_unique<Cells>(extent, [cells](int column, int row) { return cells->shapeAt(column, row); });
    shifted->x = neighbour.shift.x;
    shifted->y = neighbour.shift.y;
    return shifted;
  }
};

}  // namespace framefall::detail
