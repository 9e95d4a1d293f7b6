#pragma once

#include <cmath>

#include "numbers.hpp"

namespace framefall::detail {

/// An overlap this small is a touch. It absorbs the rounding of a box that was put on a face by subtraction.
inline constexpr double touchPx = 1e-7;

/// One axis of a swept box. Time runs from 0 to 1 along the path. Cells are doubles, since a path may be of any length.
///
/// It is mirrored where need be, so that the box always moves up it; `toWorld` turns its cells back. The leading edge is
/// followed by whole cells rather than by position, so no rounding can carry it into a cell that was not checked.
class Axis {
 public:
  double next = 0;       // The cell that the leading edge enters next.
  bool stopped = false;  // The leading edge has been stopped on the face of `next`.

  Axis(double start, double size, double delta, int firstCell, int lastCell, double tileSize)
      : start_(start), size_(size), delta_(delta), tileSize_(tileSize), lead_(delta < 0 ? -start : start + size),
        first_(delta < 0 ? -1 - lastCell : firstCell), last_(first_ + lastCell - firstCell) {
    next = first_;
    skipTo(0);
  }

  /// When the leading edge meets `next`: infinity if it never does.
  double crossingTime() const {
    if (stopped || delta_ == 0 || next > last_) return infinity;
    const double gap = next * tileSize_ - lead_;
    const double distance = std::abs(delta_);
    return gap > distance + touchPx ? infinity : minOf(maxOf(gap / distance, 0), 1);
  }

  /// When the box comes level with the map on this axis.
  double entryTime() const { return next > first_ ? 0 : crossingTime(); }

  /// Passes unchecked the cells that the leading edge has entered by then.
  void skipTo(double time) { next = maxOf(next, std::ceil((leadAt(time) - touchPx) / tileSize_) + 0); }  // Adding zero turns -0 into 0.

  bool crossesAt(double time) const {
    const double crossing = crossingTime();
    return crossing <= time || (crossing <= 1 && next * tileSize_ - leadAt(time) <= touchPx);
  }

  bool hasLeftMapAt(double time) const { return trailingCellAt(time) > last_; }

  /// The first of the map's cells that the box covers. A box of no size still covers one.
  double firstCoveredAt(double time) const { return maxOf(minOf(trailingCellAt(time), next - 1), first_); }
  double lastCovered() const { return minOf(next - 1, last_); }
  int toWorld(double cell) const { return toCell(delta_ < 0 ? -1 - cell : cell); }

  /// The box's left or top, in the world.
  double positionAt(double time) const {
    if (!stopped) return start_ + delta_ * time;
    return delta_ < 0 ? 0 - next * tileSize_ : next * tileSize_ - size_;
  }

 private:
  double start_, size_, delta_, tileSize_, lead_, first_, last_;

  double leadAt(double time) const { return stopped ? next * tileSize_ : lead_ + std::abs(delta_) * time; }
  double trailingCellAt(double time) const { return std::floor((leadAt(time) - size_ + touchPx) / tileSize_); }
};

}  // namespace framefall::detail
