#pragma once

#include <cmath>

#include "bodyMove.hpp"

namespace framefall::detail {

/// What is left of a jump's speed when the key is let go early.
inline constexpr double releasedJumpShare = 0.5;
/// The key towards the wall is still down after a jump off it, and would undo the jump at once.
inline constexpr double wallJumpMs = 150;

inline bool hasFooting(const BodyState& state, const Cells& cells, const BodySettings& settings) {
  // A body just put on a floor is not `grounded` until its first tick has ended.
  return state.climbing || (state.vy >= 0 && (state.coyoteTicks > 0 || isSupported(state, cells, settings, false)));
}

/// Between two walls, the one that it faces.
inline double sideOfWall(const BodyState& state, const Cells& cells, const BodySettings& settings) {
  const double ahead = state.facingX;
  if (isAtWall(state, cells, settings, ahead)) return ahead;
  return isAtWall(state, cells, settings, -ahead) ? -ahead : 0;
}

/// The speed at which a held jump peaks at `jumpHeight`.
inline double jumpSpeed(const BodySettings& settings) {
  if (settings.apexGravity == 0 || settings.apexSpeed == 0) return std::sqrt(2 * settings.gravity * settings.jumpHeight);
  const double apexHeight = minOf(settings.apexSpeed * settings.apexSpeed / (2 * settings.apexGravity), settings.jumpHeight);
  return std::sqrt(2 * settings.apexGravity * apexHeight + 2 * settings.gravity * (settings.jumpHeight - apexHeight));
}

inline void startJump(BodyState& state, const BodySettings& settings) {
  endMoves(state);
  state.vy = -jumpSpeed(settings);
  state.jumping = true;
  state.pressTicks = state.coyoteTicks = 0;
}

/// Starts the first jump that it can: off the ground, off a wall, or in the air.
inline void tryJump(BodyState& state, const Cells& cells, const BodySettings& settings) {
  if (hasFooting(state, cells, settings)) return startJump(state, settings);
  const double wall = settings.wallJumpSpeed > 0 ? sideOfWall(state, cells, settings) : 0;
  if (wall != 0) {
    startJump(state, settings);
    state.vx = -wall * settings.wallJumpSpeed;
    state.facingX = -wall;
    state.thrown = true;
    state.wallJumpTicks = ticksIn(wallJumpMs);
  } else if (state.airJumpsUsed + 1 <= settings.airJumps) {
    startJump(state, settings);
    state.airJumpsUsed++;
  }
}

inline void throwUp(BodyState& state, const BodySettings& settings, double height) {
  endMoves(state);
  state.vy = -std::sqrt(2 * settings.gravity * height);
  state.sprung = true;
  state.grounded = false;
  state.coyoteTicks = 0;
}

inline double pull(BodyState& state, const BodySettings& settings, double gravity, double seconds) {
  const double from = state.vy, pulled = from + gravity * seconds;
  if (from < 0 && pulled > 0) {
    // The tick ends at the very top, so that a jump of 48 px gets onto a ledge of 48 px.
    state.vy = 0;
    return -(from * from) / (2 * gravity);
  }
  state.vy = maxOf(from, minOf(pulled, settings.maxFallSpeed));
  return (from + state.vy) / 2 * seconds;
}

/// Applies gravity, and returns how far the tick moves down.
inline double fall(BodyState& state, const BodySettings& settings) {
  if (state.jumping && !state.jumpHeld) {
    state.vy *= releasedJumpShare;
    state.jumping = false;
  }
  const double gravity = settings.gravity, apexGravity = settings.apexGravity, apexSpeed = settings.apexSpeed, from = state.vy;
  const bool floats = state.jumpHeld && !state.sprung && apexGravity > 0 && apexSpeed > 0;
  if (floats && std::abs(from) < apexSpeed) return pull(state, settings, apexGravity, tickSeconds);
  if (from >= 0) return pull(state, settings, settings.fallGravity != 0 ? settings.fallGravity : gravity, tickSeconds);
  if (!floats || from + gravity * tickSeconds <= -apexSpeed) return pull(state, settings, gravity, tickSeconds);
  // Gravity changes within the tick, or the jump would miss its height.
  const double seconds = (-apexSpeed - from) / gravity;
  const double first = pull(state, settings, gravity, seconds);
  return first + pull(state, settings, apexGravity, tickSeconds - seconds);
}

/// For a body that a ceiling has stopped `dy` short: moves it aside by the fewest pixels that let it rise on at `vy`.
inline Stop roundCorner(BodyState& state, const Cells& cells, const BodySettings& settings, double dy, double vy) {
  const Box box = boxOf(state, settings);
  const double most = minOf(settings.cornerNudge, settings.width);
  for (double pixels = 1; pixels < most + 1; pixels++) {
    for (const double side : {state.facingX, -state.facingX}) {
      const double dx = side * minOf(pixels, most);
      if (traceThrough(cells, box, dx, 0).hitX) continue;
      if (traceThrough(cells, {box.x + dx, box.y, box.width, box.height}, 0, minOf(dy, -1)).hitY) continue;
      moveBody(state, cells, settings, dx, 0);
      state.vy = vy;
      return moveBody(state, cells, settings, 0, dy);
    }
  }
  return Stop::ceiling;
}

}  // namespace framefall::detail
