#pragma once

#include <cmath>
#include <optional>

#include "climbing.hpp"
#include "jumping.hpp"
#include "topDown.hpp"

namespace framefall::detail {

/// Apart from the tick, so that a press between two ticks is kept.
inline void readKeys(BodyState& state, const BodyInput& input, const BodySettings& settings) {
  if (input.jump && !state.jumpHeld) state.pressTicks = 1 + ticksIn(settings.jumpBufferMs);
  state.jumpHeld = input.jump;
  state.dashPressed |= input.dash && !state.dashHeld;
  state.dashHeld = input.dash;
}

inline std::optional<Landing> followFall(BodyState& state, bool landed, double dy) {
  state.fallTicks++;
  if (dy > 0 && !landed) return std::nullopt;
  const Landing landing{maxOf(state.y - state.fallFromY, 0), state.fallTicks * 1000 / ticksPerSecond};
  state.fallFromY = state.y;
  state.fallTicks = 0;
  return landed && !state.grounded ? std::optional(landing) : std::nullopt;
}

inline std::optional<Landing> endMove(BodyState& state, const Cells& cells, const BodySettings& settings, const BodyInput& input, Stop stop, double dy) {
  state.waiting = stop == Stop::unknown;
  if (state.waiting) return std::nullopt;

  const bool landed = stop == Stop::floor;
  const auto landing = followFall(state, landed, dy);
  state.grounded = (landed || dy == 0) && isSupported(state, cells, settings, input.drop);
  state.wallSliding &= !landed;
  state.jumping &= state.vy < 0;
  state.sprung &= state.vy < 0;
  state.thrown &= !landed;
  state.coyoteTicks = landed ? ticksIn(settings.coyoteMs) : maxOf(state.coyoteTicks - 1, 0);
  state.wallJumpTicks = landed ? 0 : maxOf(state.wallJumpTicks - 1, 0);
  if (landed && state.dashTicks == 0) restoreMoves(state);
  return landing;
}

inline void face(BodyState& state, bool topDown, const BodyInput& input) {
  if (state.dashTicks > 0 || state.wallJumpTicks > 0 || (input.move == 0 && (!topDown || input.moveY == 0))) return;
  const double length = topDown ? lengthOf(input.move, input.moveY) : std::abs(input.move);
  state.facingX = input.move / length;
  state.facingY = topDown ? input.moveY / length : 0;
}

inline double run(BodyState& state, const BodySettings& settings, double move) {
  state.thrown &= move == 0;
  if (!state.thrown) {
    const double rate = accelerationOf(settings, move != 0, state.grounded && state.vy >= 0);
    const double reach = rate == 0 ? infinity : rate * tickSeconds;
    state.vx = minOf(maxOf(move * settings.runSpeed, state.vx - reach), state.vx + reach);
  }
  return state.vx * tickSeconds;
}

inline std::optional<Landing> runAndFall(BodyState& state, const Cells& cells, const BodySettings& settings, const BodyInput& input) {
  const double move = state.wallJumpTicks > 0 ? 0 : tilt(input.move);
  const double dx = run(state, settings, move);
  double dy = fall(state, settings);
  const double slideSpeed = settings.wallSlideSpeed;
  if (slideSpeed > 0 && state.vy > slideSpeed && move != 0 && isAtWall(state, cells, settings, signOf(move))) {
    state.vy = slideSpeed;
    state.wallSliding = true;
    dy = minOf(dy, slideSpeed * tickSeconds);
  }
  const double y = state.y, vy = state.vy;
  Stop stop = moveBody(state, cells, settings, dx, dy, {input.drop, true});
  if (stop == Stop::ceiling && settings.cornerNudge > 0) stop = roundCorner(state, cells, settings, y + dy - state.y, vy);
  return endMove(state, cells, settings, input, stop, dy);
}

inline void tryDash(BodyState& state, const BodySettings& settings) {
  if (state.dashUsed || settings.dashSpeed == 0 || settings.dashMs == 0) return;
  endMoves(state);
  state.dashTicks = maxOf(ticksIn(settings.dashMs), 1);
  state.dashUsed = true;
}

inline std::optional<Landing> dash(BodyState& state, const Cells& cells, const BodySettings& settings, const BodyInput& input) {
  state.vx = state.facingX * settings.dashSpeed;
  state.vy = state.facingY * settings.dashSpeed;
  state.thrown = false;
  const SweepOptions options{input.drop, state.grounded && !settings.topDown};
  const Stop stop = moveBody(state, cells, settings, state.vx * tickSeconds, state.vy * tickSeconds, options);
  if (--state.dashTicks == 0 && settings.dashSpeed > settings.runSpeed) {
    // Or a body that is slow to brake would go much further than the dash.
    state.vx *= settings.runSpeed / settings.dashSpeed;
    state.vy *= settings.runSpeed / settings.dashSpeed;
  }
  state.waiting = stop == Stop::unknown;
  if (settings.topDown || state.waiting) return std::nullopt;
  const bool isOnFloor = isSupported(state, cells, settings, input.drop);
  return endMove(state, cells, settings, input, isOnFloor ? Stop::floor : Stop::nothing, 0);
}

inline std::optional<Landing> advanceBody(BodyState& state, const Cells& cells, const BodySettings& settings, const BodyInput& input) {
  state.wallSliding = false;
  face(state, settings.topDown, input);
  if (!settings.topDown) {
    state.climbing = state.climbing && holdsLadder(state, cells, settings);
    if (state.pressTicks > 0) tryJump(state, cells, settings);
  }
  if (state.dashPressed) tryDash(state, settings);
  if (state.dashTicks > 0) return dash(state, cells, settings, input);
  if (!settings.topDown) {
    state.climbing = state.climbing || grabsLadder(state, cells, settings, input.moveY);
    if (!state.climbing) return runAndFall(state, cells, settings, input);
  }
  restoreMoves(state);
  state.wallJumpTicks = 0;
  state.waiting = (settings.topDown ? walkTopDown : climb)(state, cells, settings, input) == Stop::unknown;
  return std::nullopt;
}

/// Advances `state` by one tick, in which an animation moves it by `motion`. Returns the fall that it ended, if any.
inline std::optional<Landing> tickBody(BodyState& state, const Cells& cells, const BodySettings& settings, const BodyInput& input, Offset motion) {
  const int around = cells.traitsIn(edgesOf(state, settings));
  state.waiting = (around & trait::unknown) != 0;
  if (state.waiting) return std::nullopt;

  BodyState before = state;
  state.onHazard = false;
  if (around & trait::partial && !state.grounded) standOnSlope(state, cells, settings);
  if (motion.x != 0 || motion.y != 0) {
    moveBody(state, cells, settings, motion.x, motion.y, {false, state.grounded && motion.y >= 0 && !settings.topDown});
  }
  const auto landing = advanceBody(state, cells, settings, input);
  state.offMap = isOffMap(state, cells, settings);
  state.pressTicks = maxOf(state.pressTicks - 1, 0);
  state.dashPressed = false;
  if (state.waiting && cells.mayBeUnknown) {
    // A body that waits has come up to the chunk's edge, and is otherwise as it was.
    before.x = state.x;
    before.y = state.y;
    before.climbing = state.climbing;
    before.onHazard = state.onHazard;
    before.offMap = state.offMap;
    before.waiting = true;
    state = before;
  }
  return landing;
}

}  // namespace framefall::detail
