#pragma once

#include <algorithm>
#include <optional>

#include "bodyMove.hpp"

namespace framefall::detail {

/// A one-way tile that a ladder leads up to is that ladder's top.
inline bool isRung(const Cells& cells, int column, int row) {
  const int traits = cells.shapeAt(column, row).traits;
  return traits & trait::ladder || (traits == trait::oneWay && cells.shapeAt(column, row + 1).traits & trait::ladder);
}

/// The highest row of ladder between the head and `pastFeet` pixels below the feet.
inline std::optional<int> highestRung(const BodyState& state, const Cells& cells, const BodySettings& settings, double pastFeet) {
  const int lastRow = (std::min)(cells.rowAt(state.y + pastFeet), cells.lastRow);
  for (int row = (std::max)(cells.rowAt(state.y - settings.height + skinPx), cells.firstRow); row <= lastRow; row++) {
    if (isRung(cells, cells.columnAt(state.x), row)) return row;
  }
  return std::nullopt;
}

/// A ladder is held by the body's middle. One that is still rising takes none, or it could never jump off.
inline bool grabsLadder(const BodyState& state, const Cells& cells, const BodySettings& settings, double moveY) {
  if (moveY == 0 || state.vy < 0) return false;
  if (moveY < 0) return highestRung(state, cells, settings, -skinPx).has_value();
  return isRung(cells, cells.columnAt(state.x), cells.rowAt(state.y + skinPx));
}

inline bool holdsLadder(const BodyState& state, const Cells& cells, const BodySettings& settings) {
  return highestRung(state, cells, settings, skinPx).has_value();
}

/// Where the ladder that the body holds ends, looking no higher than `limitY`.
inline double ladderTop(const BodyState& state, const Cells& cells, const BodySettings& settings, double limitY) {
  const auto highest = highestRung(state, cells, settings, skinPx);
  if (!highest) return state.y;
  int row = *highest;
  while (row * cells.tileHeight >= limitY - skinPx && isRung(cells, cells.columnAt(state.x), row - 1)) row--;
  return row * cells.tileHeight;
}

/// Where the ladder under the feet ends, looking no lower than `limitY`. Infinity if there is none.
inline double ladderFoot(const BodyState& state, const Cells& cells, double limitY) {
  const int firstRow = cells.rowAt(state.y + skinPx);
  int row = firstRow;
  while ((row == firstRow || row * cells.tileHeight <= limitY) && isRung(cells, cells.columnAt(state.x), row)) row++;
  return row > firstRow ? row * cells.tileHeight : infinity;
}

/// Eases a body that has caught on the rim of a shaft into it.
inline void centre(BodyState& state, const Cells& cells, const BodySettings& settings, int column) {
  const double reach = settings.climbSpeed * tickSeconds;
  const double offset = (column + 0.5) * cells.tileWidth - state.x;
  moveBody(state, cells, settings, minOf(maxOf(offset, -reach), reach), 0);
}

/// One tick on a ladder. The body lets go where it steps onto a floor, at either end.
inline Stop climb(BodyState& state, const Cells& cells, const BodySettings& settings, const BodyInput& input) {
  const int column = cells.columnAt(state.x);
  state.vx = tilt(input.move) * settings.climbSpeed;
  state.vy = tilt(input.moveY) * settings.climbSpeed;
  const double wanted = state.vy * tickSeconds;
  const double toTop = wanted < 0 ? ladderTop(state, cells, settings, state.y + wanted) - state.y : -infinity;
  const double toFoot = wanted > 0 ? ladderFoot(state, cells, state.y + wanted) - state.y : infinity;
  const double dy = minOf(maxOf(wanted, minOf(toTop, 0)), toFoot);
  const Stop stop = moveBody(state, cells, settings, state.vx * tickSeconds, dy, {toFoot < infinity});
  if (stop == Stop::unknown) return stop;

  const bool isAtTop = wanted <= toTop + skinPx;
  const bool isAtFoot = stop == Stop::floor && !isRung(cells, column, cells.rowAt(state.y + skinPx));
  if (stop != Stop::nothing && !isAtFoot && input.move == 0) centre(state, cells, settings, column);
  if (isAtTop) state.vy = 0;
  state.grounded = (isAtTop || isAtFoot) && isSupported(state, cells, settings, false);
  state.climbing = !state.grounded;
  state.thrown = state.jumping = false;
  state.coyoteTicks = state.fallTicks = 0;
  state.fallFromY = state.y;
  return stop;
}

}  // namespace framefall::detail
