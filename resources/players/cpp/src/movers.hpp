#pragma once

#include <cmath>
#include <optional>

#include "scene.hpp"

namespace framefall::detail {

enum class Side { left, right, top, bottom };

/// How far the body must go to stay out of a mover's way.
struct Push {
  Side face;  // The face of the mover that does it.
  double x, y;
};

/// Whether the body is within a pixel of the box round all that a mover sweeps.
inline bool isInLane(const Edges& body, const Actor& mover) {
  const Edges &box = mover.edges, &span = mover.track->span;
  const bool isAcross = body.right >= box.left + span.left - 1 && body.left <= box.right + span.right + 1;
  return isAcross && body.bottom >= box.top + span.top - 1 && body.top <= box.bottom + span.bottom + 1;
}

inline bool bears(const Block& mover, bool drop) { return !(mover.shape().traits & (drop ? trait::hazard | trait::oneWay : trait::hazard)); }

inline bool isRiding(const BodyState& state, const Block& mover, Outline& outline, const BodySettings& settings, bool drop) {
  if (settings.topDown || state.climbing || state.vy < 0 || !bears(mover, drop) || std::abs(state.y - mover.y) > skinPx) return false;
  return outline.moveTo(mover, 0, 0, mover.shape()).spans(state.x - settings.width / 2);
}

/// Moves it one straight leg, leaving `outline` round it.
inline std::optional<Push> advanceMover(const BodyState& state, Block& mover, Offset to, Outline& outline, double width, bool isRidden, bool drop) {
  const Offset from{mover.x, mover.y};
  mover.moveTo(to);
  const double dx = mover.x - from.x, dy = mover.y - from.y, x = state.x - width / 2, feet = state.y;
  outline.moveTo(mover, 0, 0, mover.shape());
  // As the mover sees it, the body comes from here.
  const double startX = x + dx, startFeet = feet + dy;
  if (isRidden && outline.spans(startX) && std::abs(startFeet - outline.peakY) <= skinPx) return Push{Side::top, dx, outline.peakY - feet};

  const double time = outline.entryTime(startX, startFeet, -dx, -dy, skinPx);
  if (time > 1) return std::nullopt;
  if (mover.shape().traits & trait::hazard) return Push{Side::top, 0, 0};
  if (outline.holds(startX, startFeet)) return std::nullopt;
  const double feetThen = startFeet - dy * time;
  if (dy < 0 && feetThen <= outline.peakY + 2 * skinPx) {
    return bears(mover, drop) ? std::optional(Push{Side::top, 0, outline.peakY - feet}) : std::nullopt;
  }
  if (mover.shape().traits & trait::oneWay) return std::nullopt;
  if (dy > 0 && feetThen >= outline.bottom - 2 * skinPx) return Push{Side::bottom, 0, outline.bottom - feet};
  return dx < 0 ? Push{Side::left, outline.left - x, 0} : Push{Side::right, outline.right - x, 0};
}

/// It keeps its own velocity.
inline void shove(BodyState& state, const Scene& scene, const BodySettings& settings, const Push& push, bool isRidden) {
  const double vx = state.vx, vy = state.vy;
  moveBody(state, scene, settings, push.x, push.y, {false, state.grounded && !isRidden && push.y == 0 && !settings.topDown});
  state.vx = vx;
  state.vy = vy;
}

/// Whether something has kept the body from getting out of the way.
inline bool isBehind(const BodyState& state, const Outline& outline, double width, Side side) {
  const double left = state.x - width / 2, y = state.y;
  if (side == Side::top || side == Side::bottom) return outline.spans(left) && (side == Side::top ? y - outline.peakY : outline.bottom - y) > skinPx;
  const bool isLevel = y > outline.peakY + skinPx && y < outline.bottom - skinPx;
  return isLevel && (side == Side::left ? left - outline.left : outline.right - left) > skinPx;
}

inline void placeMovers(Scene& scene, double ticks) {
  for (Block* mover : scene.movers) mover->moveTo(mover->actor.track->offsetAt(ticks));
}

/// Takes the room's movers through the tick that begins at `ticks`. True if they crush the body, or a hazard hits it.
inline bool advanceMovers(BodyState& state, Scene& scene, const BodySettings& settings, double ticks, bool drop) {
  bool isInAnyLane = false;
  for (const Block* mover : scene.movers) isInAnyLane |= isInLane(edgesOf(state, settings), mover->actor);
  placeMovers(scene, isInAnyLane ? ticks : ticks + 1);
  if (!isInAnyLane) return false;

  Outline outline(settings.width, settings.height);
  const Block* ridden = nullptr;
  for (const Block* mover : scene.movers) {
    if (!ridden && isRiding(state, *mover, outline, settings, drop)) ridden = mover;
  }
  bool isHurt = false;
  for (Block* mover : scene.movers) {
    scene.ignored = mover;
    mover->actor.track->forWayFrom(ticks, [&](Offset offset) {
      const auto push = advanceMover(state, *mover, offset, outline, settings.width, mover == ridden, drop);
      if (!push) return;
      const bool isHazard = (mover->shape().traits & trait::hazard) != 0;
      if (!isHazard) shove(state, scene, settings, *push, mover == ridden);
      isHurt = isHurt || isHazard || state.onHazard || isBehind(state, outline, settings.width, push->face);
    });
  }
  scene.ignored = nullptr;
  return isHurt;
}

}  // namespace framefall::detail
