#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "body.hpp"
#include "course.hpp"

namespace framefall {

struct Respawn {
  RespawnCause cause;
  double x, y;  // Where the feet now are.
  std::string fromRoom;
  Offset from;  // Where they were.
};

/// What is absent is as at the beginning of the game.
struct Start {
  std::optional<std::string> room{};
  std::optional<double> x{}, y{};    // The middle of the feet.
  std::vector<std::string> items{};  // Each is had as if from the first pickup that gives it.
};

struct PlaythroughSnapshot {
  BodySnapshot body;
  std::string room, respawnRoom;
  Offset respawn;
  double roomTicks = 0;
  std::vector<std::string> items;
  std::vector<std::size_t> used, touching;  // Places in the list of every room's objects that act.
};

/// One body among the objects of a map, or of a world of rooms. It keeps a copy of what it needs, and cannot be moved.
class Playthrough {
 public:
  explicit Playthrough(const MapData& map) : Playthrough(map, TileMap(map)) {}
  /// A map's objects and settings, with other collision: a lookup, or a `ChunkedMap`.
  Playthrough(const MapHeader& map, const TileMap& collision) : Playthrough(alone(detail::readRoom(map, collision.cells_))) {}
  /// An exported world, and its rooms' maps by their names.
  Playthrough(const RoomsData& world, const std::map<std::string, MapData>& maps) : Playthrough(detail::readRooms(world, maps)) {}

  Playthrough(const Playthrough&) = delete;
  Playthrough& operator=(const Playthrough&) = delete;

  ListenerId onPickup(Listener<ObjectData> listener) { return onActed("pickup", std::move(listener)); }
  ListenerId onUnlock(Listener<ObjectData> listener) { return onActed("lock", std::move(listener)); }
  ListenerId onCheckpoint(Listener<ObjectData> listener) { return onActed("checkpoint", std::move(listener)); }
  ListenerId onSpring(Listener<ObjectData> listener) { return onActed("spring", std::move(listener)); }
  ListenerId onDoor(Listener<ObjectData> listener) { return onActed("door", std::move(listener)); }
  /// Each time that the body comes to it.
  ListenerId onGoal(Listener<ObjectData> listener) { return onActed("goal", std::move(listener)); }
  ListenerId onRoom(Listener<std::string> listener) { return room_.add(body_.dispatcher_, std::move(listener)); }
  ListenerId onRespawn(Listener<Respawn> listener) { return respawn_.add(body_.dispatcher_, std::move(listener)); }

  void off(ListenerId id) {
    for (auto& each : acted_) each.second.remove(id);
    room_.remove(id);
    respawn_.remove(id);
  }

  /// In its room's pixels.
  Body& body() { return body_; }
  const Body& body() const { return body_; }
  const std::string& room() const { return course_.scene->room.name; }
  /// In the order that they were picked up. One that is had twice is there twice.
  const std::vector<std::string>& items() const { return course_.progress.items; }
  /// A room's objects, layer by layer. These are the ones that listeners get, and that `isGone` and `offsetOf` know.
  const std::vector<ObjectData>& objectsIn(std::string_view name) const { return detail::roomNamed(course_.rooms, name).objects; }

  /// Whether a pickup has been taken or a lock opened, so that it is no longer to be drawn.
  bool isGone(const ObjectData& object) const { return detail::includes(course_.progress.used, actorOf(object)); }

  /// How far to draw a mover from its own place, between ticks as the body's `drawX` and `drawY` are.
  Offset offsetOf(const ObjectData& object) const {
    const Actor* actor = actorOf(object);
    if (!actor || !actor->track || actor->room != &course_.scene->room) return {};
    return actor->track->offsetAt(detail::maxOf(course_.roomTicks - 1 + body_.tickShare(), 0));
  }

  /// With a `player`, it updates that too, as a body does.
  void update(double deltaMs, const BodyInput& input = {}, SpritePlayer* player = nullptr) { body_.update(deltaMs, input, player); }

  /// Begins again, with every pickup and lock as it was at first. The body respawns there until it meets a checkpoint.
  void start(const Start& from = {}) {
    const detail::Spot spot = spotOf(from);
    detail::Progress progress;
    for (const auto& item : from.items) {
      const auto pickup = std::find_if(actors_.begin(), actors_.end(), [&](const Actor* actor) {
        return actor->is("pickup") && actor->behavior.gives == item && !detail::includes(progress.used, actor);
      });
      if (pickup == actors_.end()) progress.items.push_back(item);
      else progress.take(**pickup);
    }
    detail::placeAtRest(body_.state_, spot.x, spot.y);
    course_.beginAt(spot, std::move(progress));
    course_.makeRoomNearby();
  }

  /// For `restore` on this playthrough or another of the same maps.
  PlaythroughSnapshot save() const {
    const detail::Spot& respawn = course_.respawn;
    return {body_.save(), room(), respawn.room->name, {respawn.x, respawn.y}, course_.roomTicks, items(), indexesOf(course_.progress.used),
            indexesOf(course_.touching)};
  }

  void restore(const PlaythroughSnapshot& snapshot) {
    const detail::Spot spot = spotOf({snapshot.room}), respawn = spotOf({snapshot.respawnRoom, snapshot.respawn.x, snapshot.respawn.y});
    body_.restore(snapshot.body);
    course_.beginAt(spot, {actorsAt(snapshot.used), snapshot.items});
    course_.roomTicks = snapshot.roomTicks;
    course_.touching = actorsAt(snapshot.touching);
    course_.respawn = respawn;
  }

 private:
  using Actor = detail::Actor;

  Body body_;
  detail::Course course_;
  std::vector<const Actor*> actors_;
  std::map<const ObjectData*, std::size_t> indexes_;  // Of each object's actor.
  std::map<std::string, detail::Channel<ObjectData>> acted_;  // By the kind of behaviour.
  detail::Channel<std::string> room_;
  detail::Channel<Respawn> respawn_;

  explicit Playthrough(detail::Rooms rooms) : course_(std::move(rooms), body_.state_, body_.settings_) {
    for (const auto& each : course_.rooms) {
      for (const auto& actor : each->actors) {
        indexes_[actor.object] = actors_.size();
        actors_.push_back(&actor);
      }
    }
    body_.physics_ = [this](Body&, const BodyInput& input, Offset motion) {
      const auto landing = course_.tick(input, motion);
      // Listeners hear of a tick once it is whole.
      for (const auto& news : course_.news) tell(news);
      return landing;
    };
    start();
  }

  static detail::Rooms alone(std::unique_ptr<detail::Room> only) {
    detail::Rooms rooms;
    rooms.push_back(std::move(only));
    return rooms;
  }

  ListenerId onActed(const char* kind, Listener<ObjectData> listener) { return acted_[kind].add(body_.dispatcher_, std::move(listener)); }

  void tell(const detail::News& news) {
    if (news.acted) acted_[news.acted->behavior.kind].send(body_.dispatcher_, *news.acted->object);
    else if (news.entered) room_.send(body_.dispatcher_, news.entered->name);
    else respawn_.send(body_.dispatcher_, {news.cause, body_.x(), body_.y(), news.from.room->name, {news.from.x, news.from.y}});
  }

  const Actor* actorOf(const ObjectData& object) const {
    const auto found = indexes_.find(&object);
    return found == indexes_.end() ? nullptr : actors_[found->second];
  }

  std::vector<std::size_t> indexesOf(const std::vector<const Actor*>& actors) const {
    std::vector<std::size_t> indexes;
    for (const Actor* actor : actors) indexes.push_back(indexes_.at(actor->object));
    return indexes;
  }

  std::vector<const Actor*> actorsAt(const std::vector<std::size_t>& indexes) const {
    std::vector<const Actor*> actors;
    for (const std::size_t index : indexes) {
      if (index < actors_.size()) actors.push_back(actors_[index]);
    }
    return actors;
  }

  detail::Spot spotOf(const Start& from) const {
    const detail::Room& in = from.room ? detail::roomNamed(course_.rooms, *from.room) : *course_.rooms.front();
    return {&in, detail::checkFinite("x", from.x.value_or(in.spawn.x)), detail::checkFinite("y", from.y.value_or(in.spawn.y))};
  }
};

}  // namespace framefall
