#pragma once

#include <cmath>

#include "bodyMove.hpp"

namespace framefall::detail {

/// `std::hypot` is rounded differently from one library to the next, and a route must replay on all of them.
inline double lengthOf(double x, double y) { return std::sqrt(x * x + y * y); }

inline void steer(BodyState& state, double vx, double vy, double acceleration) {
  const double change = lengthOf(vx - state.vx, vy - state.vy);
  const double share = acceleration == 0 ? 1 : acceleration * tickSeconds / change;
  state.vx = share < 1 ? state.vx + (vx - state.vx) * share : vx;
  state.vy = share < 1 ? state.vy + (vy - state.vy) * share : vy;
}

/// One tick seen from above: no gravity, and the same speed in every direction.
inline Stop walkTopDown(BodyState& state, const Cells& cells, const BodySettings& settings, const BodyInput& input) {
  const double moveX = tilt(input.move), moveY = tilt(input.moveY);
  state.thrown &= moveX == 0 && moveY == 0;
  if (!state.thrown) {
    const double speed = settings.runSpeed / maxOf(lengthOf(moveX, moveY), 1);
    steer(state, moveX * speed, moveY * speed, accelerationOf(settings, moveX != 0 || moveY != 0, true));
  }
  state.grounded = true;
  return moveBody(state, cells, settings, state.vx * tickSeconds, state.vy * tickSeconds, {input.drop});
}

}  // namespace framefall::detail
