#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "body.hpp"
#include "graph.hpp"

namespace framefall {

/// Whether two boxes share any area, each measured from its own pivot. To touch is not enough.
inline bool overlaps(const BoxData& one, Offset at, const BoxData& other, Offset otherAt) {
  constexpr double grazePx = 1e-6;  // Sums of motion differ by less than this, however time is cut.
  const double dx = otherAt.x + other.x - (at.x + one.x);
  const double dy = otherAt.y + other.y - (at.y + one.y);
  return dx < one.width - grazePx && -dx < other.width - grazePx && dy < one.height - grazePx && -dy < other.height - grazePx;
}

struct FighterOptions {
  Offset place{};        // Where its pivot is, which its frames' motion changes.
  Body* body = nullptr;  // In place of `place`. It is updated too, and moved through the sweep.
  std::optional<std::string> team{};  // Those of one team do not hit each other.
};

/// It has either `animator` or `graph`.
struct FighterSnapshot {
  std::optional<AnimatorSnapshot> animator;
  std::optional<GraphSnapshot> graph;
  Offset place;
  std::optional<BodySnapshot> body;
  double stopMs = 0, stunMs = 0;
  std::vector<std::pair<std::string, std::size_t>> struck;  // Each swing that is going on, with a fighter that it has hit.
  bool isCutInto = false;
};

/// One of an arena's players, with its place and what hits have done to it.
class Fighter {
 public:
  BodyInput input;       // For its body, if it has one.
  double stopMs = 0;     // How much hit-stop is left. Its animation and its body stand still meanwhile.
  double stunMs = 0;     // How much stun is left. It runs out after the hit-stop.
  double stoppedMs = 0;  // How much hit-stop it has stood through in all, for what keeps time beside it.

  Fighter(const Fighter&) = delete;
  Fighter& operator=(const Fighter&) = delete;

  SpritePlayer& player() const { return graph_ ? static_cast<SpritePlayer&>(*graph_) : animator_; }
  Animator& animator() const { return animator_; }
  Body* body() const { return options_.body; }
  const std::optional<std::string>& team() const { return options_.team; }
  /// Its body's, if it has one.
  Offset place() const { return body() ? Offset{body()->x(), body()->y()} : options_.place; }

  void setPlace(Offset to) {
    options_.place = to;
    if (!body()) return;
    body()->setX(to.x);
    body()->setY(to.y);
  }

 private:
  friend class Arena;

  /// A frame that it has entered since hits were last tested.
  struct Entry {
    const std::vector<BoxData>* boxes;
    bool isByPlay;
  };

  Animator& animator_;
  AnimationGraph* graph_;
  FighterOptions options_;
  std::uint64_t plays_;
  std::vector<Entry> entries_;
  std::vector<std::pair<std::string, std::size_t>> struck_;
  std::shared_ptr<std::function<void()>> noteFrame_ = std::make_shared<std::function<void()>>([this] {
    entries_.push_back({&animator_.boxes(), animator_.cuts_ != plays_});
    plays_ = animator_.cuts_;
  });

  Fighter(Animator& played, AnimationGraph* graph, FighterOptions options)
      : animator_(played), graph_(graph), options_(std::move(options)), plays_(played.cuts_) {}

  /// Ends the piece where anything about it changes but its place.
  void shortenPiece(detail::Dispatcher& outer) const {
    const double longestMs = outer.pieceMs;
    player().shortenPiece(outer);
    // In a hit-stop no frame ends, but an input is still taken at once.
    if (stopMs > 0 && outer.pieceMs > 0) outer.pieceMs = detail::minOf(longestMs, stopMs);
    else if (body()) body()->shortenPiece(outer);
  }

  void advance(detail::Dispatcher& outer) {
    const double pieceMs = outer.pieceMs;
    if (stopMs > 0) {
      const bool paused = std::exchange(animator_.paused, true);
      player().spendPiece(outer);
      animator_.paused = paused;
      stoppedMs += pieceMs;
      stopMs = stopMs - pieceMs < detail::toleranceMs ? 0 : stopMs - pieceMs;
      return;
    }
    stunMs = stunMs - pieceMs < detail::toleranceMs ? 0 : stunMs - pieceMs;
    if (body()) {
      body()->dispatcher_.beginPiece(outer);
      body()->spend(input, &player());
      body()->dispatcher_.endPiece(outer);
    } else {
      player().spendPiece(outer);
      options_.place.x += animator_.motionX();
      options_.place.y += animator_.motionY();
    }
  }

  /// Ends the swings that one of the entered frames breaks, and gives that frame's boxes.
  const std::vector<BoxData>& enter(const Entry& entry) {
    const auto isOver = [&](const auto& each) {
      const auto isItsBox = [&](const BoxData& box) { return box.role == "hit" && box.name == each.first; };
      return entry.isByPlay || !std::any_of(entry.boxes->begin(), entry.boxes->end(), isItsBox);
    };
    struck_.erase(std::remove_if(struck_.begin(), struck_.end(), isOver), struck_.end());
    return *entry.boxes;
  }

  /// False if that swing has hit that fighter already.
  bool strike(const std::string& swing, std::size_t target) {
    for (const auto& each : struck_) {
      if (each.first == swing && each.second == target) return false;
    }
    struck_.emplace_back(swing, target);
    return true;
  }

  /// The fighters after that one have moved up.
  void forgetFighter(std::size_t removed) {
    struck_.erase(std::remove_if(struck_.begin(), struck_.end(), [&](const auto& each) { return each.second == removed; }), struck_.end());
    for (auto& each : struck_) {
      if (each.second > removed) each.second--;
    }
  }

  FighterSnapshot save() const {
    FighterSnapshot snapshot{{}, {}, place(), {}, stopMs, stunMs, struck_, plays_ != animator_.cuts_};
    if (graph_) snapshot.graph = graph_->save();
    else snapshot.animator = animator_.save();
    if (body()) snapshot.body = body()->save();
    return snapshot;
  }

  void restore(const FighterSnapshot& snapshot) {
    if (!graph_) animator_.restore(snapshot.graph ? snapshot.graph->animator : snapshot.animator.value());
    else if (snapshot.graph) graph_->restore(*snapshot.graph);
    else detail::fail("The state is of a fighter without a graph.");
    if (!body()) options_.place = snapshot.place;
    else if (snapshot.body) body()->restore(*snapshot.body);
    else detail::fail("The state is of a fighter without a body.");
    stopMs = snapshot.stopMs;
    stunMs = snapshot.stunMs;
    struck_ = snapshot.struck;
    plays_ = animator_.cuts_ - (snapshot.isCutInto ? 1 : 0);
    entries_.clear();
  }
};

}  // namespace framefall
