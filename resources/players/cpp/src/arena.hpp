#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <stdexcept>
#include <utility>
#include <vector>

#include "fighter.hpp"

namespace framefall {

struct Hit {
  std::shared_ptr<Fighter> attacker, target;
  const BoxData *box, *hurtBox;
  double damage, hitStopMs, stunMs;  // From the hit box's payload, or zero.
  bool isCombo;                      // The target was still stunned.
};

struct ArenaSnapshot {
  std::vector<FighterSnapshot> fighters;
};

/// Keeps time for several players, and tests their hit boxes against each other's hurt boxes whenever either enters a
/// frame. It stops them all at each such moment, so the hits are the same however time is cut.
class Arena {
 public:
  using Fighters = std::vector<std::shared_ptr<Fighter>>;

  ListenerId onHit(Listener<Hit> listener) { return hit_.add(dispatcher_, std::move(listener)); }
  void off(ListenerId id) { hit_.remove(id); }

  /// Until the next `add` or `remove`.
  const Fighters& fighters() const { return *fighters_; }

  /// How long until any of them enters a frame, ticks its body or leaves hit-stop. Infinite if none ever will.
  double untilNextMs() const {
    detail::Dispatcher piece;  // Not its own, whose piece is in use while a listener asks.
    piece.pieceMs = detail::infinity;
    for (const auto& fighter : fighters()) fighter->shortenPiece(piece);
    return piece.pieceMs;
  }

  /// From now on, update the arena in place of that player. It and its body must stay where they are until it is
  /// removed, and the update in progress has ended.
  std::shared_ptr<Fighter> add(Animator& player, FighterOptions options = {}) { return join(player, nullptr, std::move(options)); }
  std::shared_ptr<Fighter> add(AnimationGraph& player, FighterOptions options = {}) { return join(player.animator(), &player, std::move(options)); }

  void remove(std::shared_ptr<Fighter> fighter) {
    Fighters rest = fighters();
    const auto found = std::find(rest.begin(), rest.end(), fighter);
    if (found == rest.end()) return;
    const auto index = static_cast<std::size_t>(found - rest.begin());
    fighter->animator_.onEnter_.reset();
    rest.erase(found);
    for (const auto& other : rest) other->forgetFighter(index);
    fighters_ = std::make_shared<const Fighters>(std::move(rest));
  }

  void update(double deltaMs) {
    dispatcher_.beginUpdate(deltaMs);
    forgetHits();
    for (int rounds = 0; rounds < maxRoundsAtOneInstant; rounds++) {
      const auto present = fighters_;
      dispatcher_.pieceMs = detail::infinity;
      for (const auto& fighter : *present) fighter->shortenPiece(dispatcher_);
      if (dispatcher_.lateMs == 0 && dispatcher_.pieceMs > 0) return dispatcher_.rethrow();
      dispatcher_.pieceMs = detail::minOf(dispatcher_.pieceMs, dispatcher_.lateMs);
      if (dispatcher_.pieceMs > 0) {
        rounds = 0;
        forgetHits();
      }
      dispatcher_.lateMs -= dispatcher_.pieceMs;
      for (const auto& fighter : *present) fighter->advance(dispatcher_);
      findHits();
      landHits();
    }
    detail::fail<std::logic_error>("Listeners kept fighters busy " + detail::text(maxRoundsAtOneInstant) + " times with no time passing.");
  }

  /// With every fighter's player and body in it.
  ArenaSnapshot save() const {
    dispatcher_.refuseInListener("save");
    ArenaSnapshot snapshot;
    for (const auto& fighter : fighters()) snapshot.fighters.push_back(fighter->save());
    return snapshot;
  }

  /// Into an arena that has such fighters, in the same order.
  void restore(const ArenaSnapshot& snapshot) {
    dispatcher_.refuseInListener("restore");
    const std::size_t count = snapshot.fighters.size();
    if (count != fighters().size()) {
      detail::fail("The state has " + std::to_string(count) + " fighters, and this arena has " + std::to_string(fighters().size()) + ".");
    }
    for (std::size_t at = 0; at < count; at++) fighters()[at]->restore(snapshot.fighters[at]);
  }

 private:
  static constexpr int maxRoundsAtOneInstant = 1000;

  detail::Dispatcher dispatcher_;
  detail::Channel<Hit> hit_;
  // Replaced, never changed, so that fighters may come and go during an update.
  std::shared_ptr<const Fighters> fighters_ = std::make_shared<const Fighters>();
  std::vector<Hit> hits_;   // Those of this instant.
  std::size_t landed_ = 0;  // How many of them have landed.

  std::shared_ptr<Fighter> join(Animator& animator, AnimationGraph* graph, FighterOptions options) {
    if (!animator.onEnter_.expired()) detail::fail<std::logic_error>("That " + detail::quote(animator.sprite().name) + " is in an arena already.");
    const std::shared_ptr<Fighter> fighter(new Fighter(animator, graph, std::move(options)));
    animator.onEnter_ = fighter->noteFrame_;
    Fighters all = fighters();
    all.push_back(fighter);
    fighters_ = std::make_shared<const Fighters>(std::move(all));
    return fighter;
  }

  void findHits() {
    if (std::all_of(fighters().begin(), fighters().end(), [](const auto& fighter) { return fighter->entries_.empty(); })) return;
    for (const auto& attacker : fighters()) {
      for (const auto& entry : attacker->entries_) swing(attacker, attacker->enter(entry));
      if (attacker->entries_.empty()) swing(attacker, attacker->animator_.boxes());
    }
    for (const auto& fighter : fighters()) fighter->entries_.clear();
  }

  void swing(const std::shared_ptr<Fighter>& attacker, const std::vector<BoxData>& boxes) {
    for (const auto& box : boxes) {
      for (std::size_t at = 0; box.role == "hit" && at < fighters().size(); at++) {
        const auto& target = fighters()[at];
        if (target == attacker || (attacker->entries_.empty() && target->entries_.empty())) continue;
        if (attacker->team() && attacker->team() == target->team()) continue;
        const BoxData* hurtBox = hurtBoxUnder(box, *attacker, *target);
        if (!hurtBox || !attacker->strike(box.name, at)) continue;
        addHit({attacker, target, &box, hurtBox, box.damage, box.hitStopMs, box.stunMs, target->stunMs > 0});
      }
    }
  }

  /// Once in an instant, or two whose answer to a hit begins with a hit box would trade blows for ever.
  void addHit(const Hit& hit) {
    for (const auto& other : hits_) {
      if (other.attacker == hit.attacker && other.target == hit.target && other.box->name == hit.box->name) return;
    }
    hits_.push_back(hit);
  }

  void forgetHits() {
    if (std::exchange(landed_, 0) > 0) hits_.clear();
  }

  /// All are found before any lands, so two that strike at once both hit.
  void landHits() {
    const std::size_t first = landed_;
    for (; landed_ < hits_.size(); landed_++) {
      const Hit& hit = hits_[landed_];
      hit.attacker->stopMs = detail::maxOf(hit.attacker->stopMs, hit.hitStopMs);
      hit.target->stopMs = detail::maxOf(hit.target->stopMs, hit.hitStopMs);
      hit.target->stunMs = detail::maxOf(hit.target->stunMs, hit.stunMs);
    }
    for (std::size_t at = first; at < landed_; at++) hit_.send(dispatcher_, hits_[at]);
  }

  static const BoxData* hurtBoxUnder(const BoxData& box, const Fighter& attacker, const Fighter& target) {
    for (const auto& other : target.animator_.boxes()) {
      if (other.role == "hurt" && overlaps(box, attacker.place(), other, target.place())) return &other;
    }
    return nullptr;
  }
};

}  // namespace framefall
