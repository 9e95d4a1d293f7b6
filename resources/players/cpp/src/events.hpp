#pragma once

#include <cstdint>
#include <exception>
#include <functional>
#include <map>
#include <memory>
#include <stdexcept>
#include <string>
#include <utility>

#include "checks.hpp"

namespace framefall {

/// `lateMs` is how much of the update's delta is left after the event.
template <class Value>
using Listener = std::function<void(const Value& value, double lateMs)>;

/// What `off` takes, on the object that gave it.
enum class ListenerId : std::uint64_t {};

}  // namespace framefall

namespace framefall::detail {

/// What the channels of one object share. A listener's error waits here, so that it costs no other listener its event.
class Dispatcher {
 public:
  double lateMs = 0;   // How much of the update in progress is left.
  double pieceMs = 0;  // The length of the next piece, where this update is cut into pieces for others to spend.

  bool insideListener() const { return depth_ > 0; }
  ListenerId newId() { return ListenerId{++subscriptions_}; }

  template <class Listener, class Value>
  void call(const Listener& listener, const Value& value) {
    depth_++;
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
    try {
      listener(value, lateMs + laterMs_);
    } catch (...) {
      if (!failure_) failure_ = std::current_exception();
    }
#else
    listener(value, lateMs + laterMs_);
#endif
    depth_--;
  }

  void beginUpdate(double deltaMs) {
    refuseInListener("update");
    checkDelta(deltaMs);
    lateMs = deltaMs;
  }

  /// Until `endPiece`, listeners hear how late they are in the whole of the outer update.
  void beginPiece(const Dispatcher& outer) {
    refuseInListener("update");
    lateMs = outer.pieceMs;
    laterMs_ = outer.lateMs + outer.laterMs_;
  }

  /// A listener's error waits for the outer update to end.
  void endPiece(Dispatcher& outer) {
    laterMs_ = 0;
    if (!outer.failure_) outer.failure_ = failure_;
    failure_ = nullptr;
  }

  void refuseInListener(const char* method) const {
    if (depth_ > 0) fail<std::logic_error>(method + std::string("() was called inside a listener. Call it only from the game loop."));
  }

  /// Throws the first error of a listener, once the outermost call has done its work.
  void rethrow() {
    if (failure_ && depth_ == 0) std::rethrow_exception(std::exchange(failure_, nullptr));
  }

 private:
  double laterMs_ = 0;  // How much more is left of the update that this one is a piece of.
  int depth_ = 0;
  std::uint64_t subscriptions_ = 0;
  std::exception_ptr failure_;
};

/// One kind of event. Listeners may come and go during a delivery: ids only rise, so they mark how far it has got.
template <class Value>
class Channel {
 public:
  ListenerId add(Dispatcher& dispatcher, Listener<Value> listener) {
    const ListenerId id = dispatcher.newId();
    listeners_.emplace(id, std::make_shared<const Listener<Value>>(std::move(listener)));
    return id;
  }

  void remove(ListenerId id) { listeners_.erase(id); }

  void send(Dispatcher& dispatcher, const Value& value) {
    if (listeners_.empty()) return;
    value_ = &value;
    told_ = {};
    lastToTell_ = listeners_.rbegin()->first;
    finishDelivery(dispatcher);
  }

  /// Tells the listeners that have not yet heard the event in progress.
  void finishDelivery(Dispatcher& dispatcher) {
    while (told_ < lastToTell_) {
      const auto next = listeners_.upper_bound(told_);
      if (next == listeners_.end() || next->first > lastToTell_) return;
      told_ = next->first;
      const auto listener = next->second;  // Keeps alive one that removes itself.
      dispatcher.call(*listener, *value_);
    }
  }

 private:
  std::map<ListenerId, std::shared_ptr<const Listener<Value>>> listeners_;
  ListenerId told_{}, lastToTell_{};
  const Value* value_ = nullptr;
};

}  // namespace framefall::detail

namespace framefall {

/// An `Animator` or an `AnimationGraph`: what a body or an arena keeps time for.
class SpritePlayer {
 public:
  /// Allocates nothing.
  void update(double deltaMs) {
    dispatcher().beginUpdate(deltaMs);
    spend();
    dispatcher().rethrow();
  }

  /// How far the last update's frames have moved their owner. In a listener, how far up to its moment.
  virtual double motionX() const = 0;
  virtual double motionY() const = 0;

  SpritePlayer() = default;
  SpritePlayer(const SpritePlayer&) = default;
  SpritePlayer& operator=(const SpritePlayer&) = default;
  virtual ~SpritePlayer() = default;

 private:
  friend class Body;
  friend class Fighter;

  virtual detail::Dispatcher& dispatcher() = 0;
  /// Makes that update's next piece end no later than this next fires anything.
  virtual void shortenPiece(detail::Dispatcher& outer) const = 0;
  /// Updates by its dispatcher's `lateMs`, and leaves a listener's error there.
  virtual void spend() = 0;

  void spendPiece(detail::Dispatcher& outer) {
    dispatcher().beginPiece(outer);
    spend();
    dispatcher().endPiece(outer);
  }
};

}  // namespace framefall
