#pragma once

#include <cstddef>
#include <algorithm>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "bodyStep.hpp"
#include "growing.hpp"
#include "movers.hpp"
#include "progress.hpp"
#include "touches.hpp"

namespace framefall {

enum class RespawnCause { hazard, fall };

}  // namespace framefall

namespace framefall::detail {

/// One thing that has happened in a tick: an actor has acted, a room was entered, or else the body has respawned.
struct News {
  const Actor* acted = nullptr;
  const Room* entered = nullptr;
  RespawnCause cause = RespawnCause::hazard;
  Spot from{};
};

/// The rules of a playthrough, and all that it remembers between ticks.
class Course {
 public:
  const Rooms rooms;
  Scene* scene = nullptr;
  Progress progress;
  double roomTicks = 0;  // Since the body entered the room or respawned. Movers go by it.
  Spot respawn{};
  std::vector<const Actor*> touching;  // What the last tick touched. An object acts again only once the body has left it.
  std::vector<News> news;              // Of the last tick.

  Course(Rooms all, BodyState& body, BodySettings& settings) : rooms(std::move(all)), body_(body), settings_(settings) {}

  /// Leaves the body where it is.
  void beginAt(Spot spot, Progress made) {
    settings_ = made.settingsIn(*spot.room);
    scene = &sceneOf(*spot.room);
    progress = std::move(made);
    roomTicks = 0;
    respawn = spot;
    touching.clear();
  }

  std::optional<Landing> tick(const BodyInput& input, Offset motion) {
    const std::size_t usedBefore = progress.used.size();
    const BodySettings settings = settings_;
    const BodyState before = body_;
    std::optional<Landing> landing;
    bool isHurt;
    std::size_t pushedLegs;
    news.clear();
    for (;;) {
      scene->open(progress.used);
      scene->path->assign(1, {body_.x, body_.y});
      body_.onHazard = false;
      isHurt = advanceMovers(body_, *scene, settings_, roomTicks, input.drop);
      pushedLegs = scene->path->size() - 1;
      if (!isHurt) landing = tickBody(body_, *scene, settings_, input, motion);
      findReached(static_cast<double>(pushedLegs));
      const Actor* lock = scene->hasLocks ? firstToOpen() : nullptr;
      if (!lock) break;
      // The tick is run again with the lock open, so that a body with the key loses no speed to it.
      progress.open(*lock);
      news.push_back({lock});
      body_ = before;
    }
    roomTicks++;

    const bool hasLeftPath = meet(pushedLegs, landing && landing->height > skinPx);
    if (isHurt || body_.onHazard) return sendBack(RespawnCause::hazard);
    if (!followRooms()) return sendBack(RespawnCause::fall);
    if (progress.used.size() != usedBefore) settings_ = progress.settingsIn(scene->room);
    if (!makeRoom(settings)) return sendBack(RespawnCause::hazard);
    body_.offMap = false;
    return hasLeftPath ? std::nullopt : landing;
  }

  /// For a body that starts or respawns, which would otherwise be crushed for ever.
  void makeRoomNearby() {
    if (!makeRoomOnArrival()) growNearby(body_, *scene, respawn, checkedSettings(scene->room.body, scene->room.cells->isTopDown), settings_);
  }

  /// A spawn, a checkpoint or a door is placed for the room's own body, which pickups may have made larger.
  bool makeRoomOnArrival() { return makeRoom(checkedSettings(scene->room.body, scene->room.cells->isTopDown)); }

 private:
  BodyState& body_;
  BodySettings& settings_;
  std::map<const Room*, Scene> scenes_;
  std::vector<Touch> touches_;

  Scene& sceneOf(const Room& room) { return scenes_.try_emplace(&room, room, rooms).first->second; }

  /// False if the body has grown since it had those settings, and is crushed.
  bool makeRoom(const BodySettings& from) {
    if (settings_.width <= from.width && settings_.height <= from.height) return true;
    scene->open(progress.used);
    placeMovers(*scene, roomTicks);
    return grow(body_, *scene, from, settings_);
  }

  const Actor* firstToOpen() const {
    for (const auto& touch : touches_) {
      if (progress.canOpen(*touch.actor)) return touch.actor;
    }
    return nullptr;
  }

  /// Where a door leads. It has no object if that is nowhere, and then the door does nothing.
  std::pair<const Room*, const ObjectData*> targetOf(const Actor& door) const {
    for (const auto& room : rooms) {
      if (door.behavior.room.empty() ? room.get() != door.room : room->name != door.behavior.room) continue;
      for (const auto& target : room->objects) {
        if (!target.id.empty() && target.id == door.behavior.to) return {room.get(), &target};
      }
    }
    return {};
  }

  /// Of what the tick's path has touched, keeps that which comes no later than a hazard, or a door or a spring that acts.
  void findReached(double pushedLegs) {
    findTouches(*scene, settings_, touches_);
    double end = infinity;
    for (const auto& touch : touches_) {
      if (end == infinity && turnsAside(*touch.actor)) end = maxOf(touch.at, pushedLegs);
    }
    const auto isMissed = [&](const Touch& touch) { return touch.at > end || (body_.onHazard && isAfterHazard(*scene, settings_, touch)); };
    touches_.erase(std::remove_if(touches_.begin(), touches_.end(), isMissed), touches_.end());
  }

  /// Whether it would take the body off the rest of its path.
  bool turnsAside(const Actor& actor) const {
    if (includes(touching, &actor)) return false;
    return actor.is("door") ? targetOf(actor).second != nullptr : actor.is("spring") && !settings_.topDown;
  }

  /// Lets what was touched act, a door or a spring last. True if that has taken the body off the rest of its path.
  bool meet(std::size_t pushedLegs, bool hasFallen) {
    const Touch* turn = nullptr;
    const Actor *door = nullptr, *spring = nullptr;
    for (const auto& touch : touches_) {
      const Actor& actor = *touch.actor;
      if (!turn && turnsAside(actor)) turn = &touch;
      if (!door && actor.is("door") && turnsAside(actor)) door = &actor;
      // A body that has never left a spring is thrown again when it lands there.
      if (!spring && hasFallen && actor.is("spring")) spring = &actor;
      if (!includes(touching, &actor)) arriveAt(actor);
    }
    touching.clear();
    if (door) {
      goThrough(*door);
      return true;
    }
    for (const auto& touch : touches_) touching.push_back(touch.actor);

    if (turn) {
      // It goes back to where it met the spring, but not into a mover that has pushed it on from there.
      const Offset feet = turn->at < static_cast<double>(pushedLegs) ? (*scene->path)[pushedLegs] : turn->feet;
      body_.x = feet.x;
      body_.y = feet.y;
      body_.onHazard = false;
      spring = turn->actor;
    }
    if (spring) {
      throwUp(body_, settings_, spring->behavior.height);
      news.push_back({spring});
    }
    return turn != nullptr;
  }

  /// For a body that was not touching it in the last tick.
  void arriveAt(const Actor& actor) {
    if (actor.is("pickup") && !includes(progress.used, &actor)) progress.take(actor);
    else if (actor.is("checkpoint")) respawn = footOf(*actor.room, *actor.object);
    else if (!actor.is("goal")) return;
    news.push_back({&actor});
  }

  void goThrough(const Actor& door) {
    const auto [room, target] = targetOf(door);
    news.push_back({&door});
    put(footOf(*room, *target));
    body_.onHazard = !makeRoomOnArrival();
    for (const auto& actor : room->actors) {
      if (actor.object == target) touching.push_back(&actor);
    }
  }

  /// Changes the room once the body's middle is in another. False if it has left every room, other than by the top.
  bool followRooms() {
    const Edges box = edgesOf(body_, settings_);
    if (scene->isInside(box)) return true;
    const double x = body_.x, y = body_.y - settings_.height / 2;
    bool overlapsAny = false;
    for (const auto& neighbour : scene->neighbours) {
      const Edges& room = neighbour.edges;
      overlapsAny |= box.right >= room.left && box.left < room.right && box.bottom >= room.top && box.top < room.bottom;
      if (!(x >= room.left && x < room.right && y >= room.top && y < room.bottom)) continue;
      if (neighbour.room == &scene->room) return true;
      body_.x -= neighbour.shift.x;
      body_.previousX -= neighbour.shift.x;
      body_.y -= neighbour.shift.y;
      body_.previousY -= neighbour.shift.y;
      body_.fallFromY -= neighbour.shift.y;
      enter(*neighbour.room);
      return true;
    }
    return overlapsAny || (body_.y <= scene->room.edges.top && !settings_.topDown);
  }

  std::optional<Landing> sendBack(RespawnCause cause) {
    const Spot from{&scene->room, body_.x, body_.y};
    put(respawn);
    beginAt(respawn, progress);
    makeRoomNearby();
    news.push_back({nullptr, nullptr, cause, from});
    return std::nullopt;
  }

  void put(const Spot& spot) {
    placeAtRest(body_, spot.x, spot.y);
    if (spot.room != &scene->room) enter(*spot.room);
  }

  void enter(const Room& room) {
    scene = &sceneOf(room);
    settings_ = progress.settingsIn(room);
    roomTicks = 0;
    news.push_back({nullptr, &room});
  }
};

}  // namespace framefall::detail
