#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "animator.hpp"
#include "graphRules.hpp"

namespace framefall {

/// The names of two animations.
struct TransitionNames {
  const std::string &from, &to;
};

struct GraphSnapshot {
  AnimatorSnapshot animator;
  std::map<std::string, ParameterValue> parameters;
  std::map<std::string, double> triggers;  // How much longer each of the fired ones lasts.
  std::vector<std::string> entered;        // The animations that have been entered in this instant.
  double instantMs = 0;                    // How much longer that lasts.
  bool hasInput = false;
};

/// Plays an animator by its sprite's transitions. Update it in place of the animator, which must stay where it is.
class AnimationGraph : public SpritePlayer {
 public:
  /// Plays the graph's `start`.
  explicit AnimationGraph(Animator& played)
      : animator_(&played), rules_(played.sprite()), expiries_(rules_.triggers.size()), entered_(rules_.exits.size()) {
    for (const auto& parameter : rules_.parameters) values_.push_back(parameter.second.number);
    entered_[rules_.start] = true;
    played.play(nameOf(rules_.start));
  }

  /// After the old animation's range ends, and before the new one's first frame.
  ListenerId onTransition(Listener<TransitionNames> listener) { return transition_.add(dispatcher(), std::move(listener)); }
  void off(ListenerId id) { transition_.remove(id); }

  Animator& animator() const { return *animator_; }
  /// The last that was taken, which says why the animation is playing. Null before any.
  const TransitionData* transition() const { return taken_; }
  double motionX() const final { return animator_->motionX(); }
  double motionY() const final { return animator_->motionY(); }

  /// False is 0, and true is 1.
  double get(std::string_view name) const { return values_[rules_.parameterNames.get("parameter", name)]; }

  /// Setting the value that it has already is no input, so a game may set it on every frame.
  void set(std::string_view name, ParameterValue value) {
    const std::size_t index = rules_.parameterNames.get("parameter", name);
    const bool isFlag = rules_.parameters[index].second.isFlag;
    if (value.isFlag != isFlag || !std::isfinite(value.number)) {
      const std::string given = !value.isFlag ? detail::text(value.number) : value.number != 0 ? "true" : "false";
      detail::fail("The parameter " + detail::quote(name) + " is set to " + given + ". It must be " + (isFlag ? "true or false." : "a finite number."));
    }
    if (values_[index] == value.number) return;
    values_[index] = value.number;
    noteInput();
  }

  /// It lasts for its `bufferMs`, or until a transition uses it up.
  void trigger(std::string_view name) {
    const std::size_t index = rules_.triggerNames.get("trigger", name);
    const double nowMs = isUpdating_ ? deltaMs_ - dispatcher().lateMs : 0;
    expiries_[index] = nowMs + detail::maxOf(rules_.triggers[index].second.bufferMs - detail::toleranceMs, detail::toleranceMs);
    noteInput();
  }

  /// With the animator's state in it.
  GraphSnapshot save() const {
    GraphSnapshot snapshot{animator_->save(), {}, {}, {}, instantEndsMs_, hasInput_};
    for (std::size_t index = 0; index < values_.size(); index++) {
      snapshot.parameters.insert(rules_.parameters[index]).first->second.number = values_[index];
    }
    for (std::size_t index = 0; index < expiries_.size(); index++) {
      if (expiries_[index] > 0) snapshot.triggers[rules_.triggers[index].first] = expiries_[index];
    }
    for (std::size_t state = 0; state < entered_.size(); state++) {
      if (entered_[state]) snapshot.entered.push_back(nameOf(state));
    }
    return snapshot;
  }

  void restore(const GraphSnapshot& snapshot) {
    animator_->restore(snapshot.animator);
    for (const auto& [name, value] : snapshot.parameters) set(name, value);
    std::fill(expiries_.begin(), expiries_.end(), 0);
    for (const auto& [name, leftMs] : snapshot.triggers) expiries_[rules_.triggerNames.get("trigger", name)] = leftMs;
    std::fill(entered_.begin(), entered_.end(), false);
    for (const auto& name : snapshot.entered) entered_[rules_.stateNames.get("animation", name)] = true;
    instantEndsMs_ = snapshot.instantMs;
    hasInput_ = snapshot.hasInput;
    taken_ = nullptr;
  }

 private:
  Animator* animator_;
  detail::GraphRules rules_;
  detail::Channel<TransitionNames> transition_;
  std::vector<double> values_;
  // Times count from the start of the update in progress, or of the next, so they never grow and lose precision.
  std::vector<double> expiries_;  // By a trigger's index, when it runs out.
  std::vector<bool> entered_;     // By state, whether it has been entered in this instant.
  double instantEndsMs_ = detail::toleranceMs, deltaMs_ = 0;
  bool isUpdating_ = false, hasInput_ = false;
  const TransitionData* taken_ = nullptr;

  detail::Dispatcher& dispatcher() final { return animator_->dispatcher_; }
  const std::string& nameOf(std::size_t state) const { return animator_->sprite().animations[state].name; }
  std::size_t current() const { return static_cast<std::size_t>(&animator_->animation() - animator_->sprite().animations.data()); }

  void shortenPiece(detail::Dispatcher& outer) const final {
    if (hasInput_) outer.pieceMs = 0;
    else animator_->shortenPiece(outer);
  }

  void spend() final {
    const Listener<bool> director = [this](bool isAtEnd, double) { test(isAtEnd); };
    isUpdating_ = true;
    deltaMs_ = dispatcher().lateMs;
    animator_->spendDelta(&director, std::exchange(hasInput_, false));
    isUpdating_ = false;
    for (double& expiry : expiries_) expiry = detail::maxOf(expiry - deltaMs_, 0);
    instantEndsMs_ = detail::maxOf(instantEndsMs_ - deltaMs_, 0);
  }

  /// What a listener sets waits for the next test, and ends no instant: a cycle of them would never stop.
  void noteInput() {
    if (isUpdating_) return;
    hasInput_ = true;
    instantEndsMs_ = 0;
  }

  void test(bool isAtEnd) {
    const double nowMs = deltaMs_ - dispatcher().lateMs;
    if (nowMs >= instantEndsMs_) {
      std::fill(entered_.begin(), entered_.end(), false);
      instantEndsMs_ = nowMs + detail::toleranceMs;
    }
    for (const auto& exit : rules_.exits[current()]) {
      if (exit.trigger && nowMs >= expiries_[*exit.trigger]) continue;
      if (allows(exit, isAtEnd)) return take(exit);
    }
  }

  bool allows(const detail::Exit& exit, bool isAtEnd) const {
    if (entered_[exit.to] || (exit.transition->atEnd && !isAtEnd)) return false;
    if (exit.transition->during && !animator_->isRangeOpen(*exit.transition->during)) return false;
    return std::all_of(exit.when.begin(), exit.when.end(), [this](const auto& condition) { return condition.holds(values_); });
  }

  void take(const detail::Exit& exit) {
    const TransitionNames names{nameOf(current()), nameOf(exit.to)};
    if (exit.trigger) expiries_[*exit.trigger] = 0;
    entered_[exit.to] = true;
    animator_->play(names.to);
    // A listener to a range's end may have played something else, and the later call wins.
    if (current() != exit.to) return;
    taken_ = exit.transition;
    transition_.send(dispatcher(), names);
  }
};

}  // namespace framefall
