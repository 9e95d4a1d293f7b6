#pragma once

#include "numbers.hpp"

namespace framefall {

/// All that a body remembers between ticks.
struct BodyState {
  double x = 0, y = 0, previousX = 0, previousY = 0;  // The middle of the feet, now and before the last tick.
  double vx = 0, vy = 0, fallFromY = 0;
  double facingX = 1, facingY = 0;  // The way that it was last steered. `facingY` is 0 unless it is top-down.
  bool grounded = false, climbing = false, wallSliding = false, onHazard = false, offMap = false, waiting = false;
  bool thrown = false;   // It keeps a `vx` that was set by hand, until it is steered or lands.
  bool jumping = false;  // It rises in a jump that letting go would cut short.
  bool sprung = false;   // It rises from a spring, which no key changes.
  bool jumpHeld = false, dashHeld = false, dashPressed = false, dashUsed = false;
  double pressTicks = 0, coyoteTicks = 0, wallJumpTicks = 0, dashTicks = 0;  // How many more ticks each lasts.
  double fallTicks = 0, airJumpsUsed = 0;
};

struct BodyInput {
  double move = 0;   // From -1, left, to 1.
  double moveY = 0;  // From -1, up, to 1. Climbs a ladder or, top-down, walks.
  bool jump = false;
  bool drop = false;  // Falls through one-way tiles.
  bool dash = false;
};

/// A fall, measured from its highest point.
struct Landing {
  double height, timeMs;
};

}  // namespace framefall

namespace framefall::detail {

inline constexpr double ticksPerSecond = 120;
inline constexpr double tickSeconds = 1 / ticksPerSecond;

/// Puts it there, with no path from where it was. It keeps its velocity.
inline void place(BodyState& state, double x, double y) {
  state.x = state.previousX = x;
  state.y = state.previousY = state.fallFromY = y;
  state.grounded = state.wallSliding = state.onHazard = state.offMap = false;
  state.coyoteTicks = state.fallTicks = 0;
}

/// Ends whatever decides its velocity, for something else to set that.
inline void endMoves(BodyState& state) {
  state.jumping = state.climbing = state.sprung = false;
  state.dashTicks = state.wallJumpTicks = 0;
}

/// Gives back the air jumps and the dash, as landing does.
inline void restoreMoves(BodyState& state) {
  state.airJumpsUsed = 0;
  state.dashUsed = false;
}

inline void placeAtRest(BodyState& state, double x, double y) {
  place(state, x, y);
  endMoves(state);
  restoreMoves(state);
  state.vx = state.vy = 0;
  state.thrown = false;
}

inline double ticksIn(double durationMs) { return roundHalfUp(durationMs * ticksPerSecond / 1000); }

/// A stick's tilt, held to what a stick can do.
inline double tilt(double value) { return minOf(maxOf(value, -1), 1); }

}  // namespace framefall::detail
