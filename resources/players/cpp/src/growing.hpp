#pragma once

#include "bodyMove.hpp"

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

}  // namespace framefall::detail
