#pragma once

#include <cmath>
#include <set>
#include <vector>

#include "bodyMove.hpp"
#include "rooms.hpp"

// A cell that a body already overlaps does not stop it, so one that grows must not grow into a wall.

namespace framefall::detail {

/// The old box slides left, right and left again, and the new one takes the span that it has swept.
inline bool widen(BodyState& state, const Cells& cells, const Box& box, double by) {
  if (by == 0) return true;
  const Trace first = traceThrough(cells, box, -by / 2, 0);
  const Trace right = traceThrough(cells, {first.x, first.y, box.width, box.height}, by, 0);
  const Trace left = traceThrough(cells, {right.x, right.y, box.width, box.height}, -by, 0);
  if (left.hitX && right.x - left.x < by - skinPx) return false;
  if (first.hitX || right.hitX) state.x = left.x + (box.width + by) / 2;
  if (left.feet < state.y - skinPx) state.y = left.feet;
  return true;
}

inline bool heighten(BodyState& state, const Cells& cells, const Box& box, double by) {
  const Trace up = traceThrough(cells, box, 0, -by);
  const double lacking = by - (box.y - up.y);
  if (!up.hitY || lacking <= skinPx) return true;
  const Trace down = traceThrough(cells, box, 0, lacking);
  if (down.y - box.y < lacking - skinPx) return false;
  state.y = down.feet;
  return true;
}

/// Eases a body that had the size of `from` out of the way of what is round it. False if it does not fit.
inline bool grow(BodyState& state, const Cells& cells, const BodySettings& from, const BodySettings& to) {
  const double width = minOf(from.width, to.width), height = minOf(from.height, to.height);
  return widen(state, cells, {state.x - width / 2, state.y - height, width, height}, to.width - width) &&
         heighten(state, cells, {state.x - to.width / 2, state.y - height, to.width, height}, to.height - height);
}

inline bool standsSafely(const BodyState& state, const Cells& cells, const BodySettings& settings) {
  const Box box{state.x - settings.width / 2, state.y - settings.height, settings.width, settings.height};
  const Trace end = traceThrough(cells, box, 0, settings.topDown ? 0 : 1);
  return (end.landed || settings.topDown) && !end.hazard;
}

/// Puts it at the nearest place in the room where it can stand at its new size. The old box feels its way there by half
/// tiles, through no wall, lock or hazard. If there is none, it is put at the spot.
inline void growNearby(BodyState& state, const Cells& cells, const Spot& spot, const BodySettings& from, const BodySettings& to) {
  constexpr std::size_t mostPlaces = 1024;
  const double width = minOf(from.width, to.width), height = minOf(from.height, to.height);
  const auto& edges = spot.room->edges;
  const double step = minOf(spot.room->cells->tileWidth, spot.room->cells->tileHeight) / 2;
  std::vector<Offset> places{{spot.x, spot.y}};
  std::set<double> seen{0};
  for (std::size_t at = 0; at < places.size(); at++) {
    placeAtRest(state, places[at].x, places[at].y);
    const Box box{state.x - width / 2, state.y - height, width, height};
    if (grow(state, cells, from, to) && standsSafely(state, cells, to)) return;
    for (const Offset way : {Offset{-1, 0}, Offset{1, 0}, Offset{0, -1}, Offset{0, 1}}) {
      const Trace end = traceThrough(cells, box, way.x * step, way.y * step, {true, false});
      const double x = end.x + width / 2, y = end.feet;
      if (end.hazard || x < edges.left || x > edges.right || y <= edges.top || y > edges.bottom) continue;
      const double key = std::floor((x - spot.x) / step + 0.5) * 4 * mostPlaces + std::floor((y - spot.y) / step + 0.5);
      if (places.size() < mostPlaces && seen.insert(key).second) places.push_back({x, y});
    }
  }
  placeAtRest(state, spot.x, spot.y);
}

}  // namespace framefall::detail
