#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "playhead.hpp"

namespace framefall {

/// A sprite, checked and laid out for playing. Copies are cheap, and share one set of tables with all their animators.
class Sprite {
 public:
  explicit Sprite(SpriteData data) : tables_(std::make_shared<const Tables>(std::move(data))) {}

  const SpriteData& data() const { return tables_->data; }

 private:
  friend class Animator;

  struct Tables {
    SpriteData data;
    AnimationData blank;  // Where the animator of a sprite without animations stands.
    std::vector<detail::Clip> clips;
    detail::NameTable clipNames, directionNames;
    std::vector<detail::Name> directions;  // Those of every animation.
    std::size_t mostNotifies = 0;
    bool hasMotion = false;

    explicit Tables(SpriteData sprite) : data(std::move(sprite)) {
      detail::checkFormat(data, "framefall.sprite");
      for (const auto& animation : data.animations) {
        clipNames.add(animation.name, clips.size());
        clips.emplace_back(animation);
        mostNotifies = (std::max)(mostNotifies, animation.notifies.size());
        for (const auto& direction : animation.directions) {
          directionNames.add(direction.name, directions.size());
          directions.push_back({direction.name, detail::fold(direction.name)});
          for (const auto& pose : direction.frames) hasMotion |= pose.motion.has_value();
        }
      }
      blank.durations.push_back(1);
      if (clips.empty()) clips.emplace_back(blank);
    }
  };

  std::shared_ptr<const Tables> tables_;
};

/// Whether `play` starts over an animation that is already playing, or has ended.
enum class Restart { no, yes };

struct AnimatorSnapshot : PlayheadSnapshot {
  std::optional<std::string> direction;  // The one that was asked for.
  bool flipX = false;
};

/// Plays a sprite's animations. The same elapsed time gives the same events, however it is cut into updates.
///
/// A listener may call anything but `update`, `save` and `restore`, and must not move or destroy its animator.
class Animator : public Playhead {
 public:
  bool flipX = false;  // Mirrors `boxes`, `socket` and motion about the pivot.

  /// Until `play`, it shows the sprite's first animation, standing still.
  explicit Animator(const Sprite& from)
      : Playhead(from.tables_->clips.front(), from.tables_->mostNotifies, from.tables_->hasMotion), sprite_(from.tables_) {}

  const SpriteData& sprite() const { return sprite_->data; }

  /// The one that shows: the animation's first, where it lacks the one that was asked for.
  const DirectionData& direction() const { return shownOf(animation().directions); }
  const PoseData& pose() const { return poseIn(direction()); }

  const ImageData& image() const {
    const auto index = static_cast<std::size_t>(pose().image);
    if (index >= sprite_->data.images.size()) missing("image " + detail::text(pose().image));
    return sprite_->data.images[index];
  }

  /// Measured from the pivot.
  const std::vector<BoxData>& boxes() const { return facingPose().boxes; }

  /// Measured from the pivot. Null if this pose lacks it.
  const SocketData* socket(std::string_view name) const {
    for (const auto& each : facingPose().sockets) {
      if (each.name == name) return &each;
    }
    return nullptr;
  }

  /// Starts from the first frame, whose events fire in the next update.
  void play(std::string_view name, Restart restart = Restart::yes) { start(clipNamed(name), restart == Restart::yes); }

  /// Keeps the frame and its time. Throws for a name that no animation of the sprite has.
  void setDirection(std::string_view name) { wantedDirection_ = directionNamed(name); }

  /// Picks the direction whose angle is nearest to this vector's. A zero vector changes nothing.
  void face(double dx, double dy) {
    if (dx == 0 && dy == 0) return;
    const double degrees = std::atan2(dy, dx) * 180 / detail::pi;
    const DirectionData* nearest = nullptr;
    double smallestTurn = detail::infinity;
    const auto searchIn = [&](const AnimationData& owner) {
      for (const auto& candidate : owner.directions) {
        if (!candidate.angle) continue;
        const double apart = std::fmod(std::abs(*candidate.angle - degrees), 360);
        const double turn = detail::minOf(apart, 360 - apart);
        if (turn < smallestTurn) {
          nearest = &candidate;
          smallestTurn = turn;
        }
      }
    };
    searchIn(animation());
    if (!nearest) std::for_each(sprite_->data.animations.begin(), sprite_->data.animations.end(), searchIn);
    if (nearest) setDirection(nearest->name);
  }

  /// For `restore` on this animator or another of the same sprite.
  AnimatorSnapshot save() const {
    return {savePlayhead(), wantedDirection_ ? std::optional(wantedDirection_->exact) : std::nullopt, flipX};
  }

  /// Fires nothing, not even for the ranges that it opens and closes.
  void restore(const AnimatorSnapshot& snapshot) {
    const detail::Name* wanted = snapshot.direction ? directionNamed(*snapshot.direction) : nullptr;
    restorePlayhead(snapshot.animation.empty() ? sprite_->clips.front() : clipNamed(snapshot.animation), snapshot);
    wantedDirection_ = wanted;
    flipX = snapshot.flipX;
  }

 private:
  std::shared_ptr<const Sprite::Tables> sprite_;
  const detail::Name* wantedDirection_ = nullptr;

  const detail::Clip& clipNamed(std::string_view name) const { return sprite_->clips[sprite_->clipNames.get("animation", name)]; }
  const detail::Name* directionNamed(std::string_view name) const { return &sprite_->directions[sprite_->directionNames.get("direction", name)]; }

  void addMotion(double playedShare) final {
    const auto& motion = pose().motion;
    if (!motion) return;
    motion_[0] += (*motion)[0] * (flipX ? -playedShare : playedShare);
    motion_[1] += (*motion)[1] * playedShare;
  }

  const DirectionData& shownOf(const std::vector<DirectionData>& directions) const {
    if (directions.empty()) missing("animation to show");
    return directions[wantedDirection_ ? clip().directionNames.find(*wantedDirection_).value_or(0) : 0];
  }

  const PoseData& poseIn(const DirectionData& shown) const {
    if (shown.frames.empty()) missing("frames in " + detail::quote(animation().name));
    return shown.frames[(std::min)(static_cast<std::size_t>(frame()), shown.frames.size() - 1)];
  }

  const PoseData& facingPose() const { return flipX ? poseIn(shownOf(clip().mirroredDirections)) : pose(); }

  [[noreturn]] void missing(const std::string& what) const {
    detail::fail("The sprite " + detail::quote(sprite_->data.name) + " has no " + what + ".");
  }
};

}  // namespace framefall
