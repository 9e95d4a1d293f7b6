#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "clip.hpp"
#include "events.hpp"
#include "numbers.hpp"

namespace framefall {

/// `starting` is between `play` and the update that enters the first frame.
enum class PlayheadState { stopped, starting, running, ended };

struct PlayheadSnapshot {
  std::string animation;
  PlayheadState state = PlayheadState::stopped;
  std::size_t step = 0;  // Its place in the pass.
  double intoStepMs = 0, speed = 1;
  std::vector<std::size_t> openRanges;  // Indexes into the animation's notifies.
  bool paused = false;
  std::array<double, 2> motion{};
};

/// The half of an animator that keeps time and fires events.
class Playhead : public SpritePlayer {
 public:
  bool paused = false;  // Time stands still while this is set.

  // At one instant, events come in the order of these five, notifies and range starts together.
  ListenerId onRangeEnd(Listener<NotifyData> listener) { return rangeEnd_.add(dispatcher_, std::move(listener)); }
  ListenerId onEnd(Listener<AnimationData> listener) { return end_.add(dispatcher_, std::move(listener)); }
  ListenerId onFrame(Listener<int> listener) { return frame_.add(dispatcher_, std::move(listener)); }
  ListenerId onNotify(Listener<NotifyData> listener) { return notify_.add(dispatcher_, std::move(listener)); }
  ListenerId onRangeStart(Listener<NotifyData> listener) { return rangeStart_.add(dispatcher_, std::move(listener)); }

  void off(ListenerId id) {
    forEachChannel([id](auto& channel) { channel.remove(id); });
  }

  const AnimationData& animation() const { return clip_->animation; }
  int frame() const { return step_->frame; }
  bool ended() const { return state_ == State::ended; }
  /// The time within the pass, as `seek` takes it. No speed scales it.
  double timeMs() const { return ended() ? passMs() : step_->startMs + detail::maxOf(intoStepMs_, 0); }
  /// The length of one pass: there and back, for a ping-pong.
  double passMs() const { return clip_->passMs; }
  double speed() const { return speed_; }
  void setSpeed(double speed) { speed_ = detail::checkAtLeast("The speed", speed, 0); }
  double motionX() const final { return motion_[0]; }
  double motionY() const final { return motion_[1]; }

  bool isRangeOpen(std::string_view name) const {
    for (std::size_t cue = 0; cue < animation().notifies.size(); cue++) {
      if (isOpen_[cue] && animation().notifies[cue].name == name) return true;
    }
    return false;
  }

  /// Holds the frame that shows, and closes the open ranges.
  void stop() {
    if (cutIn() && !ended()) state_ = State::stopped;
    dispatcher_.rethrow();
  }

  /// Moves to a time in the pass, firing only range ends and starts. Past the end, `once` ends and the others wrap.
  void seek(double toMs) {
    detail::checkAtLeast("The time", toMs, 0);
    countJump();
    const auto move = ++moves_;
    finishDelivery();
    if (move == moves_) moveTo(toMs);
    dispatcher_.rethrow();
  }

 protected:
  std::array<double, 2> motion_{};

  Playhead(const detail::Clip& first, std::size_t mostNotifies, bool hasMotion)
      : clip_(&first), step_(&first.steps.front()), isOpen_(mostNotifies), hasMotion_(hasMotion) {}

  const detail::Clip& clip() const { return *clip_; }

  /// Adds this share of the frame's motion to `motion_`.
  virtual void addMotion(double playedShare) = 0;

  void start(const detail::Clip& next, bool restart) {
    if (!restart && &next == clip_ && state_ != State::stopped) return;
    countJump();
    if (cutIn()) {
      clip_ = &next;
      step_ = &next.steps.front();
      intoStepMs_ = dispatcher_.insideListener() ? detail::minOf(intoStepMs_, 0) : 0;
      state_ = State::starting;
    }
    dispatcher_.rethrow();
  }

  PlayheadSnapshot savePlayhead() const {
    dispatcher_.refuseInListener("save");
    std::vector<std::size_t> open;
    for (std::size_t cue = 0; cue < isOpen_.size(); cue++) {
      if (isOpen_[cue]) open.push_back(cue);
    }
    return {animation().name, state_, static_cast<std::size_t>(step_ - clip_->steps.data()), intoStepMs_, speed_, open, paused, motion_};
  }

  void restorePlayhead(const detail::Clip& saved, const PlayheadSnapshot& snapshot) {
    dispatcher_.refuseInListener("restore");
    if (snapshot.step >= saved.steps.size()) {
      detail::fail(detail::quote(snapshot.animation) + " has no step " + std::to_string(snapshot.step) + ". The state is another sprite's.");
    }
    setSpeed(snapshot.speed);
    paused = snapshot.paused;
    motion_ = snapshot.motion;
    clip_ = &saved;
    step_ = &saved.steps[snapshot.step];
    state_ = snapshot.state;
    intoStepMs_ = snapshot.intoStepMs;
    for (std::size_t cue = 0; cue < isOpen_.size(); cue++) {
      isOpen_[cue] = cue < animation().notifies.size() && detail::includes(snapshot.openRanges, cue);
    }
  }

 private:
  friend class AnimationGraph;
  friend class Arena;
  friend class Fighter;
  using State = PlayheadState;

  static constexpr int maxJumpsAtOneInstant = 1000;
  static constexpr int noFrame = -1;

  const detail::Clip* clip_;
  const detail::Step* step_;
  State state_ = State::stopped;
  double speed_ = 1;
  double intoStepMs_ = 0;     // Just under zero after a boundary reached by tolerance, so that it never adds up.
  std::vector<bool> isOpen_;  // By a notify's index.
  // Any listener may move the playhead. So whatever fires several events notes `moves_`, and gives up when it changes.
  std::uint64_t moves_ = 0;  // Calls of `play`, `stop` and `seek`.
  std::uint64_t cuts_ = 0;   // Calls of `play` and `stop`.
  int jumpsAtThisInstant_ = 0;
  bool hasMotion_;
  // Decides what plays next, at the moments when a graph is tested. It is told whether a pass has just ended.
  const Listener<bool>* director_ = nullptr;
  // Called on entering a frame, before any listener. It goes when its fighter does.
  std::weak_ptr<std::function<void()>> onEnter_;

  detail::Dispatcher dispatcher_;
  detail::Channel<NotifyData> notify_, rangeStart_, rangeEnd_;
  detail::Channel<int> frame_;
  detail::Channel<AnimationData> end_;

  detail::Dispatcher& dispatcher() final { return dispatcher_; }
  double rate() const { return paused ? 0 : animation().speed * speed_; }
  void spend() final { spendDelta(nullptr, false); }

  void shortenPiece(detail::Dispatcher& outer) const final {
    if (state_ == State::starting) outer.pieceMs = 0;
    if (state_ == State::running) outer.pieceMs = detail::minOf(outer.pieceMs, (step_->durationMs - intoStepMs_) / rate());
  }

  void spendDelta(const Listener<bool>* director, bool asksFirst) {
    const double deltaMs = dispatcher_.lateMs;
    director_ = director;
    jumpsAtThisInstant_ = 0;
    // What each addition rounds away is kept, or a long delta would drift from many short ones.
    double spentMs = 0, roundedAwayMs = 0;
    motion_ = {};
    if (asksFirst) ask(false);

    while (state_ == State::starting || state_ == State::running) {
      if (state_ == State::starting) {
        enter(*step_);
        continue;
      }
      const double neededMs = step_->durationMs - intoStepMs_;
      const double availableMs = dispatcher_.lateMs * rate();
      const bool staysInStep = rate() == 0 || availableMs < neededMs - detail::toleranceMs;
      if (hasMotion_) {
        const double toMs = staysInStep ? detail::maxOf(intoStepMs_ + availableMs, 0) : step_->durationMs;
        addMotion((toMs - detail::maxOf(intoStepMs_, 0)) / step_->durationMs);
      }
      if (staysInStep) {
        intoStepMs_ += availableMs;
        break;
      }
      const double costMs = detail::minOf(neededMs / rate(), dispatcher_.lateMs);
      const double sumMs = spentMs + costMs;
      roundedAwayMs += costMs - (sumMs - spentMs);
      spentMs = sumMs;
      dispatcher_.lateMs = detail::maxOf(deltaMs - spentMs - roundedAwayMs, 0);
      intoStepMs_ = detail::minOf(availableMs - neededMs, 0);
      leave();
    }
    dispatcher_.lateMs = 0;
    director_ = nullptr;
  }

  /// As a listener, so that what it plays takes over the time that is left.
  void ask(bool isAtEnd) {
    if (director_) dispatcher_.call(*director_, isAtEnd || ended());
  }

  void enter(const detail::Step& step) {
    const auto move = moves_;
    state_ = State::running;
    step_ = &step;
    if (const auto onEnter = onEnter_.lock()) (*onEnter)();
    frame_.send(dispatcher_, step.frame);
    for (const std::size_t cue : step.cues) {
      if (move != moves_) return;
      const NotifyData& notify = animation().notifies[cue];
      if (notify.lastFrame) openRange(cue);
      else notify_.send(dispatcher_, notify);
    }
    if (move == moves_) ask(false);
  }

  void leave() {
    const auto move = moves_;
    const bool endsPass = step_ == &clip_->steps.back();
    const detail::Step& next = endsPass ? clip_->steps.front() : step_[1];
    if (jumpsAtThisInstant_ <= maxJumpsAtOneInstant) jumpsAtThisInstant_ = 0;

    closeRangesOutside(endsPass && !clip_->pingPong ? noFrame : next.frame);
    if (endsPass && move == moves_) {
      if (clip_->once) state_ = State::ended;
      end_.send(dispatcher_, animation());
      if (move == moves_) ask(true);
    }
    if (move == moves_ && !ended()) enter(next);
  }

  void moveTo(double toMs) {
    const auto move = moves_;
    const double passes = std::floor((toMs + detail::toleranceMs) / passMs());
    const bool ends = clip_->once && passes > 0;
    const double inPassMs = ends ? passMs() : toMs - passes * passMs();
    const detail::Step* step = clip_->stepAt(inPassMs);
    closeRangesOutside(ends ? noFrame : step->frame);
    if (move != moves_) return;

    // The first frame's notifies are still owed to a playhead that has not left it.
    const bool stillStarting = state_ == State::starting && step == step_ && !ends;
    step_ = step;
    intoStepMs_ = inPassMs - step->startMs;
    if (stillStarting || state_ == State::stopped) return;
    state_ = ends ? State::ended : State::running;
    for (const std::size_t cue : step->cues) {
      if (!ends && move == moves_ && animation().notifies[cue].lastFrame) openRange(cue);
    }
  }

  /// Closes every range. False if a listener called `play` or `stop` meanwhile: the later call wins.
  bool cutIn() {
    const auto cut = ++cuts_;
    moves_++;
    finishDelivery();
    while (cut == cuts_ && std::count(isOpen_.begin(), isOpen_.end(), true) > 0) closeRangesOutside(noFrame);
    return cut == cuts_;
  }

  void openRange(std::size_t cue) {
    if (isOpen_[cue]) return;
    isOpen_[cue] = true;
    rangeStart_.send(dispatcher_, animation().notifies[cue]);
  }

  void closeRangesOutside(int keptFrame) {
    const auto move = moves_;
    const auto& notifies = animation().notifies;
    for (std::size_t cue = 0; cue < notifies.size() && move == moves_; cue++) {
      if (!isOpen_[cue] || detail::covers(notifies[cue], keptFrame)) continue;
      isOpen_[cue] = false;
      rangeEnd_.send(dispatcher_, notifies[cue]);
    }
  }

  template <class Action>
  void forEachChannel(Action action) {
    action(notify_);
    action(rangeStart_);
    action(rangeEnd_);
    action(frame_);
    action(end_);
  }

  /// Before one listener moves the playhead the others hear the same event, on its own frame and in order.
  void finishDelivery() {
    forEachChannel([this](auto& channel) { channel.finishDelivery(dispatcher_); });
  }

  void countJump() {
    if (!dispatcher_.insideListener()) jumpsAtThisInstant_ = 0;
    if (++jumpsAtThisInstant_ <= maxJumpsAtOneInstant) return;
    detail::fail<std::logic_error>("Listeners called play() or seek() over " + detail::text(maxJumpsAtOneInstant) +
                                   " times with no time passing, last in " + detail::quote(animation().name) +
                                   ". A chain of animations must consume time.");
  }
};

}  // namespace framefall
