#pragma once

#include <cmath>
#include <functional>
#include <optional>
#include <utility>

#include "bodyStep.hpp"
#include "clip.hpp"
#include "events.hpp"

namespace framefall {

struct BodySnapshot {
  BodyState state;
  Offset motion;  // What its player has moved since the last tick.
  double carriedUnits = 0;
};

/// A box that runs, jumps and falls in fixed, swept ticks, so that it moves the same at any frame rate.
class Body {
 public:
  /// `at` is the middle of the feet.
  explicit Body(const TileMap& map, const BodySettings& chosen = {}, Offset at = {})
      : settings_(detail::checkedSettings(chosen, map.cells_->isTopDown)),
        physics_([cells = map.cells_](Body& body, const BodyInput& input, Offset motion) {
          return detail::tickBody(body.state_, *cells, body.settings_, input, motion);
        }) {
    moveTo(at.x, at.y);
  }

  ListenerId onLand(Listener<Landing> listener) { return land_.add(dispatcher_, std::move(listener)); }
  /// It has come onto a hazard. The value is where its feet were at the end of that tick.
  ListenerId onHazard(Listener<Offset> listener) { return hazard_.add(dispatcher_, std::move(listener)); }
  /// It has left the map by the bottom or, top-down, by any side.
  ListenerId onFallOff(Listener<Offset> listener) { return fallOff_.add(dispatcher_, std::move(listener)); }
  /// After the tick's other events.
  ListenerId onTick(Listener<Body> listener) { return tick_.add(dispatcher_, std::move(listener)); }

  void off(ListenerId id) {
    land_.remove(id);
    hazard_.remove(id);
    fallOff_.remove(id);
    tick_.remove(id);
  }

  /// In a playthrough, they change with the room and with pickups.
  const BodySettings& settings() const { return settings_; }
  /// The middle of the feet.
  double x() const { return state_.x; }
  double y() const { return state_.y; }
  double vx() const { return state_.vx; }
  double vy() const { return state_.vy; }
  bool grounded() const { return state_.grounded; }
  bool climbing() const { return state_.climbing; }
  bool dashing() const { return state_.dashTicks > 0; }
  bool wallSliding() const { return state_.wallSliding; }
  /// The last tick's path overlapped a hazard. An update may hold many ticks: a listener misses none.
  bool onHazard() const { return state_.onHazard; }
  bool offMap() const { return state_.offMap; }
  /// It is held at a chunk that is not loaded.
  bool waiting() const { return state_.waiting; }
  /// Between the last two ticks, for smooth drawing.
  double drawX() const { return between(state_.previousX, x()); }
  double drawY() const { return between(state_.previousY, y()); }
  /// How much of the next tick has passed, from 0 up to 1.
  double tickShare() const { return detail::maxOf(carriedUnits_, 0) / unitsPerTick; }

  /// Moves the body by hand, keeping its velocity.
  void setX(double to) { detail::place(state_, detail::checkFinite("x", to), y()); }
  void setY(double to) { detail::place(state_, x(), detail::checkFinite("y", to)); }

  /// Throws the body, which keeps that speed until it is steered or lands.
  void setVx(double to) {
    state_.vx = detail::checkFinite("vx", to);
    state_.thrown = true;
    state_.climbing = false;
    state_.dashTicks = 0;
  }

  /// It may be set above `maxFallSpeed`, which limits only what gravity adds.
  void setVy(double to) {
    state_.vy = detail::checkFinite("vy", to);
    detail::endMoves(state_);
    state_.thrown |= settings_.topDown;
  }

  /// Puts the body there at rest, with no path from where it was.
  void moveTo(double toX, double toY) {
    detail::checkFinite("x", toX);
    detail::placeAtRest(state_, toX, detail::checkFinite("y", toY));
  }

  /// With a `player`, it updates that too, tick by tick, and is moved by its frames' motion.
  void update(double deltaMs, const BodyInput& input = {}, SpritePlayer* player = nullptr) {
    dispatcher_.beginUpdate(deltaMs);
    spend(input, player);
    dispatcher_.rethrow();
  }

  /// For `restore` on this body or another with the same map and settings.
  BodySnapshot save() const {
    dispatcher_.refuseInListener("save");
    return {state_, motion_, carriedUnits_};
  }

  void restore(const BodySnapshot& snapshot) {
    dispatcher_.refuseInListener("restore");
    state_ = snapshot.state;
    motion_ = snapshot.motion;
    carriedUnits_ = snapshot.carriedUnits;
  }

 private:
  friend class Fighter;
  friend class Playthrough;
  /// What it keeps time for: a tick in a map, or one among the objects of a playthrough.
  using Physics = std::function<std::optional<Landing>(Body&, const BodyInput&, Offset motion)>;

  /// Time is counted in thousandths of a tick, of which a whole number of milliseconds is a whole number.
  static constexpr double unitsPerTick = 1000, unitsPerMs = detail::ticksPerSecond;
  /// A tick's motion is rounded, or the noise of how its time was cut could decide whether the body clears a corner.
  static constexpr double motionStepsPerPixel = 1e9;

  BodyState state_;
  BodySettings settings_;
  Physics physics_;
  Offset motion_;
  double carriedUnits_ = 0;
  detail::Dispatcher dispatcher_;
  detail::Channel<Landing> land_;
  detail::Channel<Offset> hazard_, fallOff_;
  detail::Channel<Body> tick_;

  Body() = default;

  void shortenPiece(detail::Dispatcher& outer) const { outer.pieceMs = detail::minOf(outer.pieceMs, (unitsPerTick - carriedUnits_) / unitsPerMs); }

  void spend(BodyInput input, SpritePlayer* player) {
    double leftMs = dispatcher_.lateMs;
    detail::checkFinite("move", input.move);
    detail::checkFinite("moveY", input.moveY);
    detail::readKeys(state_, input, settings_);

    const double units = carriedUnits_ + leftMs * unitsPerMs;
    const double ticks = std::floor((units + detail::toleranceMs * unitsPerMs) / unitsPerTick);
    carriedUnits_ = units - ticks * unitsPerTick;
    for (double done = 1; done <= ticks; done++) {
      dispatcher_.lateMs = detail::maxOf(units - done * unitsPerTick, 0) / unitsPerMs;
      dispatcher_.pieceMs = detail::maxOf(leftMs - dispatcher_.lateMs, 0);
      if (player) play(*player);
      leftMs = dispatcher_.lateMs;
      tick(input);
    }
    dispatcher_.lateMs = 0;
    dispatcher_.pieceMs = leftMs;
    if (player) play(*player);
  }

  void play(SpritePlayer& player) {
    player.spendPiece(dispatcher_);
    motion_.x += player.motionX();
    motion_.y += player.motionY();
  }

  void tick(const BodyInput& input) {
    const bool wasOnHazard = onHazard(), wasOffMap = offMap();
    state_.previousX = x();
    state_.previousY = y();
    motion_.x = detail::roundHalfUp(motion_.x * motionStepsPerPixel) / motionStepsPerPixel;
    motion_.y = detail::roundHalfUp(motion_.y * motionStepsPerPixel) / motionStepsPerPixel;
    const auto landing = physics_(*this, input, motion_);
    motion_ = {};
    if (landing) land_.send(dispatcher_, *landing);
    if (onHazard() && !wasOnHazard) hazard_.send(dispatcher_, {x(), y()});
    if (offMap() && !wasOffMap) fallOff_.send(dispatcher_, {x(), y()});
    tick_.send(dispatcher_, *this);
  }

  double between(double previous, double current) const { return previous + (current - previous) * detail::maxOf(carriedUnits_, 0) / unitsPerTick; }
};

}  // namespace framefall
