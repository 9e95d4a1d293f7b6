// Which objects a tick's path has met, and in what order.

#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

#include "scene.hpp"

namespace framefall::detail {

struct Touch {
  const Actor* actor;
  double at;    // How many legs of the path came before it, with a share of its own.
  Offset feet;  // Their middle, at that moment.
};

/// From and until what share of its way a straight move is between two values.
inline std::pair<double, double> sharesWithin(double from, double to, double least, double most) {
  if (from == to) return from >= least && from <= most ? std::pair{0.0, 1.0} : std::pair{1.0, 0.0};
  const double a = (least - from) / (to - from), b = (most - from) / (to - from);
  return {minOf(a, b), maxOf(a, b)};
}

inline std::optional<Touch> firstTouch(const Actor& actor, Offset shift, const std::vector<Offset>& path, const BodySettings& body) {
  // To lie against a lock or a goal is enough. Anything else has to be overlapped.
  const double margin = actor.is("lock") || actor.is("goal") ? skinPx : -skinPx;
  const double left = actor.edges.left + shift.x - body.width / 2 - margin;
  const double right = actor.edges.right + shift.x + body.width / 2 + margin;
  const double top = actor.edges.top + shift.y - margin;
  const double bottom = actor.edges.bottom + shift.y + body.height + margin;
  for (std::size_t leg = 0; leg + 1 < path.size(); leg++) {
    const Offset from = path[leg], to = path[leg + 1];
    const auto [enterX, leaveX] = sharesWithin(from.x, to.x, left, right);
    const auto [enterY, leaveY] = sharesWithin(from.y, to.y, top, bottom);
    const double share = maxOf(maxOf(enterX, enterY), 0);
    if (share > minOf(minOf(leaveX, leaveY), 1)) continue;
    return Touch{&actor, static_cast<double>(leg) + share, {from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share}};
  }
  return std::nullopt;
}

/// Fills the list with those along the scene's path, the earliest first. Movers are not among them.
inline void findTouches(const Scene& scene, const BodySettings& body, std::vector<Touch>& touches) {
  const Edges feet = edgesAround(*scene.path);
  const Edges area{feet.left - body.width / 2 - skinPx, feet.top - body.height - skinPx, feet.right + body.width / 2 + skinPx, feet.bottom + skinPx};
  const auto isEarlier = [](const Touch& a, const Touch& b) { return a.at < b.at; };
  touches.clear();
  for (const auto& neighbour : scene.neighbours) {
    if (!neighbour.reachesIn && scene.isInside(area)) continue;
    const auto [x, y] = neighbour.shift;
    for (const auto& actor : neighbour.room->actors) {
      const Edges& box = actor.edges;
      if (box.left + x > area.right || box.right + x < area.left || box.top + y > area.bottom || box.bottom + y < area.top) continue;
      const auto touch = actor.track ? std::nullopt : firstTouch(actor, neighbour.shift, *scene.path, body);
      if (touch) touches.insert(std::upper_bound(touches.begin(), touches.end(), *touch, isEarlier), *touch);
    }
  }
}

/// Whether the path overlaps a hazard before it comes to a touch.
inline bool isAfterHazard(const Scene& scene, const BodySettings& body, const Touch& touch) {
  const auto legs = static_cast<std::size_t>(touch.at);
  for (std::size_t leg = 0; leg <= legs; leg++) {
    const Offset from = (*scene.path)[leg], to = leg < legs ? (*scene.path)[leg + 1] : touch.feet;
    const Box box{from.x - body.width / 2, from.y - body.height, body.width, body.height};
    if (traceThrough(scene, box, to.x - from.x, to.y - from.y, {true}).hazard) return true;
  }
  return false;
}

}  // namespace framefall::detail
