#pragma once

#include <cmath>
#include <optional>
#include <vector>

#include "surroundings.hpp"
#include "sweep.hpp"

namespace framefall::detail {

/// A box's way among slopes, parts of cells, hazards and overlaid grids, by the rules of `Sweep`, whose grid lines cannot tell of them.
///
/// It goes in straight legs. What the box touches decides a leg's direction, and the leg ends where it touches
/// anything new, so the box is never inside a tile and has to be pushed out of none.
class Slide {
 public:
  /// A `path` gets the middle of the feet at the end of each leg.
  Slide(const Cells& cells, const Box& box, double dx, double dy, SweepOptions options, std::vector<Offset>* path)
      : cells_(cells), box_(box), outline_(box.width, box.height), drop_(options.drop), follows_(options.follow && dy >= 0), path_(path),
        trace_{box.x + dx, box.y + dy, box.y + dy + box.height}, x_(box.x), feet_(box.y + box.height), vx_(dx), vy_(dy) {}

  Trace run() {
    while (!trace_.waiting && step()) {}
    // A sum of legs is rounded where the whole length is not.
    if (trace_.hitX || std::abs(trace_.x - x_) > touchPx / 10) trace_.x = x_;
    if (trace_.hitY || std::abs(trace_.feet - feet_) > touchPx / 10) {
      trace_.feet = feet_;
      trace_.y = feet_ - box_.height;
    }
    return trace_;
  }

 private:
  const Cells& cells_;
  Box box_;
  Outline outline_;
  bool drop_, follows_;
  std::vector<Offset>* path_;
  Trace trace_;
  double x_, feet_;
  double vx_, vy_;       // The whole path's lengths, until that axis is stopped.
  double timeLeft_ = 1;  // The share of the path that is still to go.

  /// Stops an axis or goes one leg. False at the end of the path.
  bool step() {
    const auto [wall, floor, ceiling] = survey(cells_, outline_, x_, feet_, signOf(vx_), drop_);
    if (wall) {
      x_ = wall->flushAt;
      return stopX(*wall);
    }
    if (ceiling && vy_ < 0) {
      feet_ = ceiling->flushAt;
      return stopY(*ceiling);
    }
    if (floor && pressesOn(*floor)) return ride(*floor, ceiling);
    if (floor) feet_ = minOf(feet_, floor->flushAt);
    return travel(vy_, infinity);
  }

  bool pressesOn(const Face& floor) const { return (follows_ && floor.known) || vy_ > floor.descent * std::abs(vx_); }

  bool ride(const Face& floor, const std::optional<Face>& ceiling) {
    const double speed = std::abs(vx_);
    feet_ = floor.flushAt;
    if (vy_ > 0) {
      trace_.landed = floor.known;
      return stopY(floor);
    }
    if (floor.descent < 0 && ceiling) return stopX(*ceiling);
    if (floor.descent < 0 && timeLeft_ > 0) {
      trace_.lifted = true;
      if (!trace_.hitY) trace_.hitY = meet(floor);
    }
    return travel(floor.descent * speed, floor.run / speed);
  }

  bool stopX(const Face& face) {
    vx_ = 0;
    trace_.hitX = meet(face);
    return true;
  }

  bool stopY(const Face& face) {
    vy_ = 0;
    trace_.hitY = meet(face);
    return true;
  }

  std::optional<Contact> meet(const Face& face) {
    if (face.known) return Contact{face.column, face.row, x_, feet_ - box_.height};
    trace_.waiting = true;
    return std::nullopt;
  }

  bool travel(double vy, double atMost) {
    if (timeLeft_ == 0) return false;
    double time = minOf(timeLeft_, atMost > 0 ? atMost : infinity);
    const Edges leg = areaOfLeg(vy, time);
    const Edges area{leg.left - skinPx, leg.top - skinPx, leg.right + skinPx, leg.bottom + skinPx};
    const auto oneTile = [&](const Cells& grid) { return minOf(grid.tileWidth / std::abs(vx_), grid.tileHeight / std::abs(vy)); };
    const auto isNear = [&](const Cells& grid) { return timeOutside(grid, vy) < oneTile(grid); };
    // Legs of a tile at most keep the cost to the cells that are crossed.
    cells_.forGridsIn(area, [&](const Cells& grid) { time = minOf(time, maxOf(oneTile(grid), timeOutside(grid, vy))); });
    cells_.forGridsIn(area, [&](const Cells& grid) {
      if (isNear(grid)) time = minOf(time, timeToEnter(grid, trait::obstacle, vy, time));
    });
    cells_.forGridsIn(area, [&](const Cells& grid) {
      if (!trace_.hazard && isNear(grid)) trace_.hazard = timeToEnter(grid, trait::hazard, vy, time) <= time;
    });
    x_ += vx_ * time;
    feet_ += vy * time;
    timeLeft_ -= time;
    if (path_) path_->push_back({x_ + box_.width / 2, feet_});
    return true;
  }

  Edges areaOfLeg(double vy, double time) const {
    const double dx = vx_ * time, dy = vy * time;
    return {x_ + minOf(dx, 0), feet_ + minOf(dy, 0) - outline_.height, x_ + maxOf(dx, 0) + outline_.width, feet_ + maxOf(dy, 0)};
  }

  /// How long the box is sure to stay clear of a grid.
  double timeOutside(const Cells& grid, double vy) const {
    return maxOf(timeToSpan(x_ - grid.x, vx_, (grid.firstColumn - 1) * grid.tileWidth - outline_.width, (grid.lastColumn + 2) * grid.tileWidth),
                 timeToSpan(feet_ - grid.y, vy, (grid.firstRow - 1) * grid.tileHeight, (grid.lastRow + 2) * grid.tileHeight + outline_.height));
  }

  /// When a leg first touches a new obstacle, or overlaps a hazard.
  double timeToEnter(const Cells& grid, int wanted, double vy, double time) {
    double first = infinity;
    grid.forCellsIn(areaOfLeg(vy, time), [&](int column, int row) {
      const CellShape shape = grid.shapeAt(column, row);
      if (!(shape.traits & wanted)) return;
      // An obstacle that is a hazard too hurts in all of its cell, since nothing can overlap the obstacle itself.
      outline_.moveTo(grid, column, row, wanted == trait::hazard && shape.traits & trait::obstacle ? CellShape{} : shape);
      if (wanted == trait::hazard) first = minOf(first, outline_.entryTime(x_, feet_, vx_, vy, skinPx));
      else if (!outline_.meets(x_, feet_)) first = minOf(first, outline_.entryTime(x_, feet_, vx_, vy, 0));
    });
    return first;
  }

  static double timeToSpan(double position, double speed, double from, double to) {
    if (position < from) return speed > 0 ? (from - position) / speed : infinity;
    if (position > to) return speed < 0 ? (to - position) / speed : infinity;
    return 0;
  }
};

}  // namespace framefall::detail
