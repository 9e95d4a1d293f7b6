#pragma once

#include <map>
#include <string>
#include <string_view>
#include <utility>

#include "checks.hpp"
#include "numbers.hpp"
#include "spriteData.hpp"

namespace framefall {

/// In pixels and seconds, unless the name says otherwise. Those that start at 0 are off there.
struct BodySettings {
  double width = 12, height = 24, gravity = 1200, maxFallSpeed = 600, runSpeed = 120, jumpHeight = 56;
  double acceleration = 0, coyoteMs = 0, jumpBufferMs = 0, climbSpeed = 60;
  bool topDown = false;  // Seen from above: no gravity or jumps, and `moveY` walks.
  double fallGravity = 0, apexGravity = 0, apexSpeed = 0, deceleration = 0, airAcceleration = 0, cornerNudge = 0;
  double airJumps = 0, wallSlideSpeed = 0, wallJumpSpeed = 0, dashSpeed = 0, dashMs = 0;
};

/// Some of the settings, by their names.
using BodyChanges = std::map<std::string, ParameterValue>;

}  // namespace framefall

namespace framefall::detail {

inline constexpr std::pair<std::string_view, double BodySettings::*> numberSettings[] = {
    {"width", &BodySettings::width},
    {"height", &BodySettings::height},
    {"gravity", &BodySettings::gravity},
    {"maxFallSpeed", &BodySettings::maxFallSpeed},
    {"runSpeed", &BodySettings::runSpeed},
    {"jumpHeight", &BodySettings::jumpHeight},
    {"acceleration", &BodySettings::acceleration},
    {"coyoteMs", &BodySettings::coyoteMs},
    {"jumpBufferMs", &BodySettings::jumpBufferMs},
    {"climbSpeed", &BodySettings::climbSpeed},
    {"fallGravity", &BodySettings::fallGravity},
    {"apexGravity", &BodySettings::apexGravity},
    {"apexSpeed", &BodySettings::apexSpeed},
    {"deceleration", &BodySettings::deceleration},
    {"airAcceleration", &BodySettings::airAcceleration},
    {"cornerNudge", &BodySettings::cornerNudge},
    {"airJumps", &BodySettings::airJumps},
    {"wallSlideSpeed", &BodySettings::wallSlideSpeed},
    {"wallJumpSpeed", &BodySettings::wallJumpSpeed},
    {"dashSpeed", &BodySettings::dashSpeed},
    {"dashMs", &BodySettings::dashMs},
};

inline void applyChanges(BodySettings& settings, const BodyChanges& changes) {
  for (const auto& [name, value] : changes) {
    if (name == "topDown") settings.topDown = value.number != 0;
    for (const auto& [key, member] : numberSettings) {
      if (key == name) settings.*member = value.number;
    }
  }
}

inline BodySettings checkedSettings(BodySettings settings, bool isTopDown) {
  settings.topDown |= isTopDown;
  if (settings.acceleration == infinity) settings.acceleration = 0;
  for (const auto& [key, member] : numberSettings) {
    if (key != "maxFallSpeed" || settings.*member != infinity) checkAtLeast(key, settings.*member, 0);
  }
  return settings;
}

/// How fast the running speed changes. 0 is instant.
inline double accelerationOf(const BodySettings& settings, bool isSteered, bool isOnGround) {
  if (!isOnGround && settings.airAcceleration != 0) return settings.airAcceleration;
  return !isSteered && settings.deceleration != 0 ? settings.deceleration : settings.acceleration;
}

}  // namespace framefall::detail
