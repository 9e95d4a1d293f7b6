#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <vector>

#include "topDown.hpp"

namespace framefall::detail {

inline Edges edgesAround(const std::vector<Offset>& points) {
  Edges edges{infinity, infinity, -infinity, -infinity};
  for (const auto& [x, y] : points) edges = {minOf(edges.left, x), minOf(edges.top, y), maxOf(edges.right, x), maxOf(edges.bottom, y)};
  return edges;
}

/// A mover's way along its path and back, at a constant speed. Offsets are from its own place.
class Track {
 public:
  Edges span;  // The least and the greatest offsets.

  Track(const std::vector<std::array<double, 2>>& path, double periodMs) : period_(periodMs * ticksPerSecond) {
    std::vector<Offset> outward{{0, 0}};
    for (const auto& point : path) outward.push_back({point[0], point[1]});
    Waypoint last;
    for (std::size_t visit = 0; visit <= 2 * path.size(); visit++) {
      const Offset at = outward[visit <= path.size() ? visit : 2 * path.size() - visit];
      last = {at, last.distance + lengthOf(at.x - last.at.x, at.y - last.at.y)};
      waypoints_.push_back(last);
    }
    length_ = checkFinite("The length of a mover's path", last.distance);
    span = edgesAround(outward);
  }

  Offset offsetAt(double ticks) const {
    const double distance = phaseAt(ticks) * length_;
    Waypoint from;
    for (const auto& to : waypoints_) {
      if (to.distance > distance) {
        const double share = (distance - from.distance) / (to.distance - from.distance);
        return {from.at.x + (to.at.x - from.at.x) * share, from.at.y + (to.at.y - from.at.y) * share};
      }
      from = to;
    }
    return from.at;
  }

  /// Visits where it turns during the tick that begins at `ticks`, and then where it ends.
  template <class Visit>
  void forWayFrom(double ticks, Visit visit) const {
    const double start = phaseAt(ticks) * length_, end = start + 1000 / period_ * length_;
    for (double lap = 0; lap < end; lap += length_) {
      for (const auto& point : waypoints_) {
        if (lap + point.distance > start && lap + point.distance < end) visit(point.at);
      }
    }
    visit(offsetAt(ticks + 1));
  }

 private:
  struct Waypoint {
    Offset at;
    double distance = 0;  // From the start of the round trip.
  };

  std::vector<Waypoint> waypoints_;  // The first and the last are its own place.
  double length_;
  double period_;  // In thousandths of a tick, so that a whole number of milliseconds repeats exactly.

  /// How far into its period it is, from 0 up to 1.
  double phaseAt(double ticks) const { return std::fmod(ticks * 1000, period_) / period_; }
};

}  // namespace framefall::detail
