#pragma once

#include <cmath>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "nameTable.hpp"
#include "spriteData.hpp"

namespace framefall::detail {

/// A boundary this near counts as reached.
inline constexpr double toleranceMs = 1e-6;

inline bool covers(const NotifyData& notify, int frame) {
  return notify.frame <= frame && frame <= notify.lastFrame.value_or(notify.frame);
}

/// One visit to a frame. A ping-pong pass visits its inner frames twice.
struct Step {
  int frame;
  double startMs, durationMs;
  std::vector<std::size_t> cues;  // The indexes of the frame's notifies and of the ranges that cover it.
};

struct Clip {
  const AnimationData& animation;
  bool once, pingPong;
  std::vector<Step> steps;
  double passMs = 0;
  NameTable directionNames;
  std::vector<DirectionData> mirroredDirections;

  explicit Clip(const AnimationData& data)
      : animation(data), once(data.mode == "once"), pingPong(data.mode == "pingpong"), mirroredDirections(data.directions) {
    checkAnimation();
    layOutSteps();
    for (std::size_t index = 0; index < data.directions.size(); index++) {
      directionNames.add(data.directions[index].name, index);
      for (auto& pose : mirroredDirections[index].frames) mirror(pose);
    }
  }

  /// The last one, for any time past the end.
  const Step* stepAt(double timeMs) const {
    const Step* step = &steps.front();
    while (step != &steps.back() && step[1].startMs <= timeMs + toleranceMs) step++;
    return step;
  }

 private:
  void checkAnimation() const {
    const std::string name = quote(animation.name);
    if (!once && !pingPong && animation.mode != "loop") failUnknown("mode", animation.mode, {"once", "loop", "pingpong"});
    checkAtLeast("The speed of " + name, animation.speed, 0);
    for (const auto& notify : animation.notifies) {
      checkFrame(notify, "frame", notify.frame, 0);
      if (notify.lastFrame) checkFrame(notify, "lastFrame", *notify.lastFrame, notify.frame);
    }
    for (std::size_t frame = 0; frame < animation.durations.size(); frame++) {
      const double durationMs = animation.durations[frame];
      if (std::abs(durationMs - 1) < toleranceMs) continue;
      checkAtLeast("The duration of " + name + " frame " + std::to_string(frame), durationMs, 1);
    }
    if (animation.durations.empty()) fail(name + " has 0 frames. It must have at least 1.");
  }

  void checkFrame(const NotifyData& notify, const std::string& field, int frame, int least) const {
    const int last = static_cast<int>(animation.durations.size()) - 1;
    if (frame >= least && frame <= last) return;
    fail("The " + field + " of notify " + quote(notify.name) + " in " + quote(animation.name) + " is " + text(frame) +
         ". It must be from " + text(least) + " to " + text(last) + ".");
  }

  void layOutSteps() {
    const std::size_t count = animation.durations.size();
    const std::size_t visits = pingPong && count > 2 ? 2 * count - 2 : count;
    for (std::size_t visit = 0; visit < visits; visit++) {
      const std::size_t along = visit < count ? visit : visits - visit;
      const std::size_t frame = animation.reverse ? count - 1 - along : along;
      Step step{static_cast<int>(frame), passMs, animation.durations[frame], {}};
      for (std::size_t cue = 0; cue < animation.notifies.size(); cue++) {
        if (covers(animation.notifies[cue], step.frame)) step.cues.push_back(cue);
      }
      passMs += step.durationMs;
      steps.push_back(std::move(step));
    }
  }

  static void mirror(PoseData& pose) {
    for (auto& box : pose.boxes) box.x = 0 - box.x - box.width;
    for (auto& socket : pose.sockets) {
      socket.x = 0 - socket.x;
      socket.angle = std::fmod(std::fmod(180 - socket.angle, 360) + 360, 360);
    }
  }
};

}  // namespace framefall::detail
