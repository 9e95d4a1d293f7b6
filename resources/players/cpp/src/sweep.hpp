#pragma once

#include <optional>

#include "cells.hpp"

namespace framefall {

struct SweepResult {
  double x = 0, y = 0;
  bool landed = false;                      // Downward motion was stopped.
  bool stoppedX = false, stoppedY = false;  // That axis ended on a tile's face.
};

struct SweepOptions {
  bool drop = false;    // Falls through one-way tiles.
  bool follow = false;  // Unless it is rising, the box keeps to the ground where that slopes down, as a walker does.
};

/// A tile that stopped the box, with the box's top left at that moment.
struct Contact {
  int column, row;
  double x, y;
};

struct Trace {
  double x = 0, y = 0;
  double feet = 0;                        // The box's bottom, without the rounding of a sum.
  bool landed = false;                    // Downward motion was stopped by a tile.
  bool lifted = false;                    // A slope carried the box up.
  bool hazard = false;                    // The path overlapped a hazard.
  std::optional<Contact> hitX{}, hitY{};  // What stopped the motion on that axis.
  bool waiting = false;                   // The path was cut short where it met a chunk that is not loaded.
};

}  // namespace framefall

namespace framefall::detail {

/// A box's walk along its path, from one grid line to the next, looking only at the cells that it enters.
class Sweep {
 public:
  int traitsSeen = 0;  // Of every cell that it looked at. It goes through slopes and hazards as if they were empty.

  Sweep(const Cells& cells, const Box& box, double dx, double dy, bool drop)
      : cells_(cells), height_(box.height), x_(box.x, box.width, dx, cells.firstColumn, cells.lastColumn, cells.tileWidth),
        y_(box.y, box.height, dy, cells.firstRow, cells.lastRow, cells.tileHeight), falling_(dy > 0), landsOnOneWay_(dy > 0 && !drop) {}

  Trace run() {
    if (skipToMap()) {
      while (!trace_.waiting && advance()) cross();
    }
    const double endTime = trace_.waiting ? time_ : 1;
    trace_.x = x_.positionAt(endTime);
    trace_.y = y_.positionAt(endTime);
    trace_.landed = falling_ && trace_.hitY;
    trace_.feet = trace_.landed ? trace_.hitY->row * cells_.tileHeight : trace_.y + height_;
    return trace_;
  }

 private:
  struct Obstacle {
    int column, row;
    bool known;
  };

  const Cells& cells_;
  double height_;
  Axis x_, y_;
  bool falling_, landsOnOneWay_;
  double time_ = 0;
  Trace trace_;

  /// False if the path never reaches the map.
  bool skipToMap() {
    const double xTime = x_.entryTime(), yTime = y_.entryTime();
    if (maxOf(xTime, yTime) > 1) return false;
    if (xTime < yTime) x_.skipTo(yTime);
    if (yTime < xTime) y_.skipTo(xTime);
    return true;
  }

  /// Goes to the next grid line. False if there is none left inside the map.
  bool advance() {
    time_ = minOf(x_.crossingTime(), y_.crossingTime());
    return time_ <= 1 && !x_.hasLeftMapAt(time_) && !y_.hasLeftMapAt(time_);
  }

  void cross() {
    const bool crossesX = x_.crossesAt(time_), crossesY = y_.crossesAt(time_);
    const auto wall = crossesX ? find(x_.next, x_.next, y_.firstCoveredAt(time_), y_.lastCovered(), false) : std::nullopt;
    auto floor = crossesY ? find(x_.firstCoveredAt(time_), x_.lastCovered(), y_.next, y_.next, landsOnOneWay_) : std::nullopt;
    // A corner counts only where no face does, or the box would catch on every seam.
    if (crossesX && crossesY && !wall && !floor) floor = find(x_.next, x_.next, y_.next, y_.next, landsOnOneWay_);

    if (wall) x_.stopped = true;
    else if (crossesX) x_.next++;
    if (floor) y_.stopped = true;
    else if (crossesY) y_.next++;
    if (wall) trace_.hitX = meet(*wall);
    if (floor) trace_.hitY = meet(*floor);
  }

  /// A real tile comes before an unknown cell: it stops the box whatever that turns out to be.
  std::optional<Obstacle> find(double fromColumn, double toColumn, double fromRow, double toRow, bool oneWay) {
    std::optional<Obstacle> unknown;
    for (double down = fromRow; down <= toRow; down++) {
      for (double across = fromColumn; across <= toColumn; across++) {
        const int column = x_.toWorld(across), row = y_.toWorld(down);
        const int traits = cells_.shapeAt(column, row).traits;
        traitsSeen |= traits;
        if (traits & trait::blocked || (traits & trait::oneWay && oneWay)) return Obstacle{column, row, true};
        if (traits & trait::unknown) unknown = Obstacle{column, row, false};
      }
    }
    return unknown;
  }

  std::optional<Contact> meet(const Obstacle& obstacle) {
    if (obstacle.known) return Contact{obstacle.column, obstacle.row, x_.positionAt(time_), y_.positionAt(time_)};
    trace_.waiting = true;
    return std::nullopt;
  }
};

}  // namespace framefall::detail
