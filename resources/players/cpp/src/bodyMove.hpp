#pragma once

#include <cmath>
#include <optional>

#include "bodyState.hpp"
#include "tileMap.hpp"

namespace framefall::detail {

/// What ended a move's vertical part.
enum class Stop { nothing, floor, ceiling, unknown };

inline Box boxOf(const BodyState& state, const BodySettings& settings) {
  return {state.x - settings.width / 2, state.y - settings.height, settings.width, settings.height};
}

inline Edges edgesOf(const BodyState& state, const BodySettings& settings) {
  return {state.x - settings.width / 2, state.y - settings.height, state.x + settings.width / 2, state.y};
}

inline bool isOnFlatTop(const BodyState& state, const Cells& cells, double width, bool drop) {
  const double top = roundHalfUp(state.y / cells.tileHeight) * cells.tileHeight;
  if (std::abs(top - state.y) > touchPx) return false;
  const int traits = cells.traitsIn({state.x - width / 2, top, state.x + width / 2, top + cells.tileHeight});
  return traits & trait::blocked || (!drop && (traits & (trait::oneWay | trait::partial)) == trait::oneWay);
}

inline Stop moveSwept(BodyState& state, const Cells& cells, const BodySettings& settings, double dx, double dy, SweepOptions options) {
  const Trace trace = traceThrough(cells, boxOf(state, settings), dx, dy, options, cells.path);
  state.onHazard |= trace.hazard;
  // Sums are taken from the feet, not back from the box, which would round a body that stands still.
  state.x = trace.hitX || trace.waiting ? trace.x + settings.width / 2 : state.x + dx;
  state.y = trace.hitY || trace.waiting || std::abs(trace.feet - state.y - dy) > touchPx ? trace.feet : state.y + dy;
  if (trace.waiting) return Stop::unknown;
  if (trace.hitX) state.vx = 0;
  if (!trace.hitY) return Stop::nothing;
  state.vy = 0;
  return trace.landed || trace.lifted ? Stop::floor : Stop::ceiling;
}

/// Most ticks fly through open air or walk along a flat floor, and need no sweep to tell where they end.
inline std::optional<Stop> movePlainly(BodyState& state, const Cells& cells, const BodySettings& settings, double dx, double dy, bool drop) {
  if (std::abs(dx) > cells.tileWidth || std::abs(dy) > cells.tileHeight) return std::nullopt;
  const double y = state.y;
  const double left = state.x - settings.width / 2 + minOf(dx, 0) - skinPx;
  const double right = state.x + settings.width / 2 + maxOf(dx, 0) + skinPx;
  if (cells.traitsIn({left, y - settings.height + minOf(dy, 0) - skinPx, right, y}) & ~trait::ladder) return std::nullopt;
  const int below = cells.traitsIn({left, y, right, y + maxOf(dy, 0) + skinPx}) & ~trait::ladder;
  const bool walks = dy > 0 && !(below & ~(trait::blocked | trait::oneWay)) && isOnFlatTop(state, cells, settings.width, drop);
  if (below && !walks) return std::nullopt;
  state.x += dx;
  state.y = walks ? roundHalfUp(y / cells.tileHeight) * cells.tileHeight + 0 : y + dy;
  if (walks) state.vy = 0;
  return walks ? Stop::floor : Stop::nothing;
}

/// Sweeps the body, and takes from its velocity what was stopped.
inline Stop moveBody(BodyState& state, const Cells& cells, const BodySettings& settings, double dx, double dy, SweepOptions options = {}) {
  // A stick's noise must not hang the body on a corner that it never gets onto.
  const double across = std::abs(dx) > touchPx ? dx : 0;
  const auto plain = movePlainly(state, cells, settings, across, dy, options.drop);
  const Stop stop = plain ? *plain : moveSwept(state, cells, settings, across, dy, options);
  if (cells.path) cells.path->push_back({state.x, state.y});
  return stop;
}

inline bool isSupported(const BodyState& state, const Cells& cells, const BodySettings& settings, bool drop) {
  if (isOnFlatTop(state, cells, settings.width, drop)) return true;
  const double left = state.x - settings.width / 2;
  if (!(cells.traitsIn({left, state.y - skinPx, left + settings.width, state.y + skinPx}) & trait::partial)) return false;
  return isKnown(survey(cells, {settings.width, settings.height}, left, state.y, 0, drop).floor);
}

/// Whether a wall lies against its left (-1) or its right (1).
inline bool isAtWall(const BodyState& state, const Cells& cells, const BodySettings& settings, double side) {
  const double edge = state.x + side * settings.width / 2;
  if (!(cells.traitsIn({edge - skinPx, state.y - settings.height, edge + skinPx, state.y}) & (trait::blocked | trait::partial))) return false;
  return isKnown(survey(cells, {settings.width, settings.height}, state.x - settings.width / 2, state.y, side, false).wall);
}

/// A body put with the middle of its feet on a slope has a corner in it. It is stood on the slope, not let through.
inline void standOnSlope(BodyState& state, const Cells& cells, const BodySettings& settings) {
  Outline outline(settings.width, settings.height);
  const double left = state.x - settings.width / 2;
  double feet = state.y;
  for (int row = cells.rowAt(feet); row >= cells.rowAt(feet - skinPx) - 1; row--) {
    for (int column = cells.columnAt(left); column <= cells.columnAt(left + settings.width); column++) {
      const CellShape shape = cells.shapeAt(column, row);
      if ((shape.traits & ~(trait::ladder | trait::hazard)) != trait::partial || !outline.moveTo(cells, column, row, shape).spans(left)) continue;
      const double underMiddle = outline.inclineAt(left) + std::abs(outline.gradient) * settings.width / 2;
      if (state.y <= underMiddle + skinPx && feet < outline.bottom) feet = minOf(feet, outline.topAt(left));
    }
  }
  if (feet < state.y - skinPx) state.y = traceThrough(cells, boxOf(state, settings), 0, feet - state.y).feet;
}

inline bool isOffMap(const BodyState& state, const Cells& cells, const BodySettings& settings) {
  const Edges box = edgesOf(state, settings);
  if (cells.rowAt(box.top) > cells.lastRow) return true;
  if (!settings.topDown) return false;
  return cells.columnAt(box.right) < cells.firstColumn || cells.columnAt(box.left) > cells.lastColumn || cells.rowAt(box.bottom) < cells.firstRow;
}

}  // namespace framefall::detail
