// The Framefall player for C++17 (MIT licence). `framefall export --runtime cpp` writes this file.
//
// Fill a SpriteData or a MapData from the exported JSON, with any JSON library. An Animator then plays the sprite, and a
// TileMap sweeps boxes through the map. Nothing here draws. Units are pixels and milliseconds, with y down.
//
// Bad data throws std::invalid_argument and a misused listener std::logic_error; with exceptions off, either prints its
// message and aborts. Do not compile it with -ffast-math, which removes the checks and the guard against drift.

#ifndef FRAMEFALL_HPP
#define FRAMEFALL_HPP

#include <algorithm>
#include <any>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <functional>
#include <limits>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
#define FRAMEFALL_EXCEPTIONS
#endif

namespace framefall {

// ---- The exported files. Members are named as the JSON's keys are.

struct PageData {
  std::string image;  // Relative to the JSON.
  int width = 0, height = 0;
};

/// A trimmed rectangle of a page, which belongs at its offset in the source frame.
struct ImageData {
  int page = 0, x = 0, y = 0, width = 0, height = 0;
  int offsetX = 0, offsetY = 0, sourceWidth = 0, sourceHeight = 0;
  std::array<double, 4> uv{};  // Left, top, right, bottom.
};

struct BoxData {
  std::string name;
  double x = 0, y = 0, width = 0, height = 0;
  std::any payload;  // Whatever your loader puts here.
};

struct SocketData {
  std::string name;
  double x = 0, y = 0, angle = 0;
};

struct PoseData {
  int image = 0;
  std::array<double, 2> pivot{};  // In the source frame. Boxes and sockets are measured from it.
  bool flipX = false;             // Mirrors the image about the pivot. Boxes and sockets are written already mirrored.
  std::vector<BoxData> boxes;
  std::vector<SocketData> sockets;
};

struct DirectionData {
  std::string name;
  std::optional<double> angle;  // Degrees clockwise from +x.
  std::vector<PoseData> frames;
};

struct NotifyData {
  std::string name;
  int frame = 0;
  std::optional<int> lastFrame;  // Makes it a range.
  std::any payload;              // Whatever your loader puts here.
};

struct AnimationData {
  std::string name;
  std::string mode = "once";  // Or "loop" or "pingpong".
  bool reverse = false;
  double speed = 1;
  std::vector<double> durations;
  std::vector<NotifyData> notifies;
  std::vector<DirectionData> directions;
};

struct SpriteData {
  std::string format = "framefall.sprite";
  int version = 1;
  std::string name;
  std::vector<PageData> pages;
  std::vector<ImageData> images;
  std::vector<AnimationData> animations;
};

struct LegendEntry {
  bool oneWay = false, ladder = false, hazard = false;
  std::optional<std::array<double, 2>> floor;  // A slope's left and right heights, in tiles.
};

/// The part of an exported map that collides.
struct MapData {
  std::string format = "framefall.map";
  int version = 1;
  std::string name;
  double tileWidth = 0, tileHeight = 0;
  int originColumn = 0, originRow = 0;
  std::vector<std::string> collision;
  std::map<std::string, LegendEntry> legend;
};

// ---- Checks and names

namespace detail {

inline constexpr int newestVersion = 1;
inline constexpr double infinity = std::numeric_limits<double>::infinity();

template <class Error = std::invalid_argument>
[[noreturn]] void fail(const std::string& message) {
#ifdef FRAMEFALL_EXCEPTIONS
  throw Error(message);
#else
  std::fprintf(stderr, "framefall: %s\n", message.c_str());
  std::abort();
#endif
}

inline std::string text(double number) {
  char digits[32];
  std::snprintf(digits, sizeof digits, "%.15g", number);
  return digits;
}

inline std::string quote(std::string_view name) { return '"' + std::string(name) + '"'; }

[[noreturn]] inline void failUnknown(const char* what, std::string_view name, const std::vector<std::string>& known) {
  std::string choices;
  for (const auto& choice : known) choices += (choices.empty() ? "" : ", ") + quote(choice);
  fail(std::string("Unknown ") + what + " " + quote(name) + ". " +
       (known.empty() ? "There are none." : "It must be one of " + choices + "."));
}

inline double checkFinite(const char* what, double value) {
  if (std::isfinite(value)) return value;
  fail(what + (" is " + text(value)) + ". It must be a finite number.");
}

inline double checkAtLeast(std::string_view what, double value, double least) {
  if (std::isfinite(value) && value >= least) return value;
  fail(std::string(what) + " is " + text(value) + ". It must be a finite number, " + text(least) + " or more.");
}

template <class Data>
void checkFormat(const Data& data, const std::string& expected) {
  const std::string subject = quote(data.name) + " is ";
  if (data.format != expected) fail(subject + "a " + data.format + " file. Expected an exported " + expected + ".");
  if (data.version <= newestVersion) return;
  fail(subject + expected + " version " + text(data.version) + ", and this runtime reads up to version " +
       text(newestVersion) + ". Update framefall.");
}

/// Takes one UTF-8 character off the front of a text that is not empty.
inline std::string_view takeCharacter(std::string_view& rest) {
  std::size_t length = 1;
  while (length < rest.size() && (rest[length] & 0xC0) == 0x80) length++;
  const std::string_view character = rest.substr(0, length);
  rest.remove_prefix(length);
  return character;
}

inline char32_t codeOf(std::string_view character) {
  const auto first = static_cast<unsigned char>(character[0]);
  char32_t code = character.size() == 1 ? first : first & (first >= 0xE0 ? 0x0Fu : 0x1Fu);
  for (const char byte : character.substr(1)) code = (code << 6) | (static_cast<unsigned char>(byte) & 0x3Fu);
  return code;
}

/// For Latin, Greek and Cyrillic letters. The standard library's depends on the locale.
inline char32_t lowerCase(char32_t code) {
  const auto within = [code](char32_t first, char32_t last) { return code >= first && code <= last; };
  if (within(U'A', U'Z') || within(0xC0, 0xD6) || within(0xD8, 0xDE)) return code + 32;
  if (within(0x391, 0x3AB) || within(0x410, 0x42F)) return code + 32;
  if (within(0x400, 0x40F)) return code + 80;
  if (within(0x100, 0x12F) || within(0x132, 0x137) || within(0x14A, 0x177)) return code | 1;
  if (within(0x139, 0x148) || within(0x179, 0x17E)) return code + (code & 1);
  return code == 0x3C2 ? 0x3C3 : code;
}

/// Lower case, with Hangul in whole syllables: macOS names files by their separate letters.
inline std::u32string fold(std::string_view name) {
  constexpr char32_t firstSyllable = 0xAC00, lastSyllable = 0xD7A3, vowels = 21, finals = 28;
  std::u32string folded;
  while (!name.empty()) {
    const char32_t code = codeOf(takeCharacter(name));
    const char32_t last = folded.empty() ? U'\0' : folded.back();
    const bool lacksFinal = last >= firstSyllable && last <= lastSyllable && (last - firstSyllable) % finals == 0;
    if (last >= 0x1100 && last <= 0x1112 && code >= 0x1161 && code <= 0x1175) {
      folded.back() = firstSyllable + ((last - 0x1100) * vowels + code - 0x1161) * finals;
    } else if (lacksFinal && code >= 0x11A8 && code <= 0x11C2) {
      folded.back() = last + code - 0x11A7;
    } else {
      folded.push_back(lowerCase(code));
    }
  }
  return folded;
}

/// A name with its folded form, so that looking it up allocates nothing.
struct Name {
  std::string exact;
  std::u32string folded;
};

/// Finds an index by name. An exact match comes first, then the first that differs only in case.
class NameTable {
 public:
  void add(const std::string& name, std::size_t index) {
    if (exact_.emplace(name, index).second) known_.push_back(name);
    folded_.emplace(fold(name), index);
  }

  std::optional<std::size_t> find(const Name& name) const {
    if (const auto match = exact_.find(name.exact); match != exact_.end()) return match->second;
    if (const auto match = folded_.find(name.folded); match != folded_.end()) return match->second;
    return std::nullopt;
  }

  std::size_t get(const char* what, std::string_view name) const {
    if (const auto match = exact_.find(name); match != exact_.end()) return match->second;
    if (const auto match = folded_.find(fold(name)); match != folded_.end()) return match->second;
    failUnknown(what, name, known_);
  }

 private:
  std::map<std::string, std::size_t, std::less<>> exact_;
  std::map<std::u32string, std::size_t> folded_;
  std::vector<std::string> known_;
};

// ---- Animations laid out for playing

/// A boundary this near counts as reached.
inline constexpr double toleranceMs = 1e-6;

inline bool covers(const NotifyData& notify, int frame) {
  return notify.frame <= frame && frame <= notify.lastFrame.value_or(notify.frame);
}

/// One visit to a frame. A ping-pong pass visits its inner frames twice.
struct Step {
  int frame;
  double startMs, durationMs;
  std::vector<std::size_t> cues;  // The indexes of the frame's notifies and of the ranges that cover it.
};

struct Clip {
  const AnimationData& animation;
  bool once, pingPong;
  std::vector<Step> steps;
  double passMs = 0;
  NameTable directionNames;
  std::vector<DirectionData> mirroredDirections;

  explicit Clip(const AnimationData& data)
      : animation(data), once(data.mode == "once"), pingPong(data.mode == "pingpong"), mirroredDirections(data.directions) {
    check();
    layOutSteps();
    for (std::size_t index = 0; index < data.directions.size(); index++) {
      directionNames.add(data.directions[index].name, index);
      for (auto& pose : mirroredDirections[index].frames) mirror(pose);
    }
  }

  /// The last one, for any time past the end.
  const Step* stepAt(double timeMs) const {
    const Step* step = &steps.front();
    while (step != &steps.back() && step[1].startMs <= timeMs + toleranceMs) step++;
    return step;
  }

 private:
  void check() const {
    const std::string name = quote(animation.name);
    if (!once && !pingPong && animation.mode != "loop") failUnknown("mode", animation.mode, {"once", "loop", "pingpong"});
    checkAtLeast("The speed of " + name, animation.speed, 0);
    for (const auto& notify : animation.notifies) {
      checkFrame(notify, "frame", notify.frame, 0);
      if (notify.lastFrame) checkFrame(notify, "lastFrame", *notify.lastFrame, notify.frame);
    }
    for (std::size_t frame = 0; frame < animation.durations.size(); frame++) {
      const double durationMs = animation.durations[frame];
      if (std::abs(durationMs - 1) < toleranceMs) continue;
      checkAtLeast("The duration of " + name + " frame " + std::to_string(frame), durationMs, 1);
    }
    if (animation.durations.empty()) fail(name + " has 0 frames. It must have at least 1.");
  }

  void checkFrame(const NotifyData& notify, const std::string& field, int frame, int least) const {
    const int last = static_cast<int>(animation.durations.size()) - 1;
    if (frame >= least && frame <= last) return;
    fail("The " + field + " of notify " + quote(notify.name) + " in " + quote(animation.name) + " is " + text(frame) +
         ". It must be from " + text(least) + " to " + text(last) + ".");
  }

  void layOutSteps() {
    const std::size_t count = animation.durations.size();
    const std::size_t visits = pingPong && count > 2 ? 2 * count - 2 : count;
    for (std::size_t visit = 0; visit < visits; visit++) {
      const std::size_t along = visit < count ? visit : visits - visit;
      const std::size_t frame = animation.reverse ? count - 1 - along : along;
      Step step{static_cast<int>(frame), passMs, animation.durations[frame], {}};
      for (std::size_t cue = 0; cue < animation.notifies.size(); cue++) {
        if (covers(animation.notifies[cue], step.frame)) step.cues.push_back(cue);
      }
      passMs += step.durationMs;
      steps.push_back(std::move(step));
    }
  }

  static void mirror(PoseData& pose) {
    for (auto& box : pose.boxes) box.x = 0 - box.x - box.width;
    for (auto& socket : pose.sockets) {
      socket.x = 0 - socket.x;
      socket.angle = std::fmod(std::fmod(180 - socket.angle, 360) + 360, 360);
    }
  }
};

// ---- Events

/// What the channels of one animator share. A listener's error waits here, so that it costs no other listener its event.
class Dispatcher {
 public:
  double lateMs = 0;

  bool insideListener() const { return depth_ > 0; }

  template <class Listener, class Value>
  void call(const Listener& listener, const Value& value) {
    depth_++;
#ifdef FRAMEFALL_EXCEPTIONS
    try {
      listener(value, lateMs);
    } catch (...) {
      if (!failure_) failure_ = std::current_exception();
    }
#else
    listener(value, lateMs);
#endif
    depth_--;
  }

  /// Throws the first error of a listener, once the outermost call has done its work.
  void rethrow() {
    if (failure_ && depth_ == 0) std::rethrow_exception(std::exchange(failure_, nullptr));
  }

 private:
  int depth_ = 0;
  std::exception_ptr failure_;
};

}  // namespace detail

/// `lateMs` is how much of the update's delta is left after the event.
template <class Value>
using Listener = std::function<void(const Value& value, double lateMs)>;

/// What `Animator::off` takes.
enum class ListenerId : std::uint64_t {};

namespace detail {

/// One kind of event. Listeners may come and go during a delivery: ids only rise, so they mark how far it has got.
template <class Value>
class Channel {
 public:
  void add(ListenerId id, Listener<Value> listener) {
    listeners_.emplace(id, std::make_shared<const Listener<Value>>(std::move(listener)));
  }

  void remove(ListenerId id) { listeners_.erase(id); }

  void emit(Dispatcher& dispatcher, const Value& value) {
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

}  // namespace detail

// ---- Playback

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

    explicit Tables(SpriteData sprite) : data(std::move(sprite)) {
      detail::checkFormat(data, "framefall.sprite");
      for (const auto& animation : data.animations) {
        clipNames.add(animation.name, clips.size());
        clips.emplace_back(animation);
        for (const auto& direction : animation.directions) {
          directionNames.add(direction.name, directions.size());
          directions.push_back({direction.name, detail::fold(direction.name)});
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

/// Plays a sprite's animations. The same elapsed time gives the same events, however it is cut into updates.
///
/// A listener may call anything but `update`, and must not move or destroy its animator.
class Animator {
 public:
  bool paused = false;  // Time stands still while this is set.
  bool flipX = false;   // Mirrors `boxes` and `socket` about the pivot.

  /// Until `play`, it shows the sprite's first animation, standing still.
  explicit Animator(const Sprite& sprite)
      : sprite_(sprite.tables_), clip_(&sprite_->clips.front()), step_(&clip_->steps.front()) {
    std::size_t most = 0;
    for (const auto& clip : sprite_->clips) most = (std::max)(most, clip.animation.notifies.size());
    isOpen_.resize(most);
  }

  // At one instant, events come in the order of these five, notifies and range starts together.
  ListenerId onRangeEnd(Listener<NotifyData> listener) { return subscribe(rangeEnd_, std::move(listener)); }
  ListenerId onEnd(Listener<AnimationData> listener) { return subscribe(end_, std::move(listener)); }
  ListenerId onFrame(Listener<int> listener) { return subscribe(frame_, std::move(listener)); }
  ListenerId onNotify(Listener<NotifyData> listener) { return subscribe(notify_, std::move(listener)); }
  ListenerId onRangeStart(Listener<NotifyData> listener) { return subscribe(rangeStart_, std::move(listener)); }

  void off(ListenerId id) {
    forEachChannel([id](auto& channel) { channel.remove(id); });
  }

  const AnimationData& animation() const { return clip_->animation; }
  int frame() const { return step_->frame; }
  bool ended() const { return state_ == State::ended; }
  /// The time within the pass, as `seek` takes it. No speed scales it.
  double timeMs() const { return ended() ? passMs() : step_->startMs + std::fmax(intoStepMs_, 0); }
  /// The length of one pass: there and back, for a ping-pong.
  double passMs() const { return clip_->passMs; }
  double speed() const { return speed_; }
  void setSpeed(double speed) { speed_ = detail::checkAtLeast("The speed", speed, 0); }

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
  void play(std::string_view name, Restart restart = Restart::yes) {
    const detail::Clip* clip = &sprite_->clips[sprite_->clipNames.get("animation", name)];
    if (restart == Restart::no && clip == clip_ && state_ != State::stopped) return;
    countJump();
    if (cutIn()) {
      clip_ = clip;
      step_ = &clip->steps.front();
      intoStepMs_ = dispatcher_.insideListener() ? std::fmin(intoStepMs_, 0) : 0;
      state_ = State::starting;
    }
    dispatcher_.rethrow();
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

  /// Keeps the frame and its time. Throws for a name that no animation of the sprite has.
  void setDirection(std::string_view name) {
    wantedDirection_ = &sprite_->directions[sprite_->directionNames.get("direction", name)];
  }

  /// Picks the direction whose angle is nearest to this vector's. A zero vector changes nothing.
  void face(double dx, double dy) {
    if (dx == 0 && dy == 0) return;
    const double degrees = std::atan2(dy, dx) * 180 / 3.141592653589793;
    const DirectionData* nearest = nullptr;
    double smallestTurn = detail::infinity;
    const auto searchIn = [&](const AnimationData& owner) {
      for (const auto& candidate : owner.directions) {
        if (!candidate.angle) continue;
        const double apart = std::fmod(std::abs(*candidate.angle - degrees), 360);
        const double turn = std::fmin(apart, 360 - apart);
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

  /// Allocates nothing.
  void update(double deltaMs) {
    checkUpdate(deltaMs);
    jumpsAtThisInstant_ = 0;
    // What each addition rounds away is kept, or a long delta would drift from many short ones.
    double spentMs = 0, roundedAwayMs = 0;
    dispatcher_.lateMs = deltaMs;

    while (state_ == State::starting || state_ == State::running) {
      if (state_ == State::starting) {
        enter(*step_);
        continue;
      }
      const double rate = paused ? 0 : animation().speed * speed_;
      const double neededMs = step_->durationMs - intoStepMs_;
      const double availableMs = dispatcher_.lateMs * rate;
      if (rate == 0 || availableMs < neededMs - detail::toleranceMs) {
        intoStepMs_ += availableMs;
        break;
      }
      const double costMs = std::fmin(neededMs / rate, dispatcher_.lateMs);
      const double sumMs = spentMs + costMs;
      roundedAwayMs += costMs - (sumMs - spentMs);
      spentMs = sumMs;
      dispatcher_.lateMs = std::fmax(deltaMs - spentMs - roundedAwayMs, 0);
      intoStepMs_ = std::fmin(availableMs - neededMs, 0);
      leave();
    }
    dispatcher_.lateMs = 0;
    dispatcher_.rethrow();
  }

 private:
  /// `starting` is between `play` and the update that enters the first frame.
  enum class State { stopped, starting, running, ended };

  static constexpr double maxDeltaMs = 24 * 60 * 60 * 1000;
  static constexpr int maxJumpsAtOneInstant = 1000;
  static constexpr int noFrame = -1;

  std::shared_ptr<const Sprite::Tables> sprite_;
  const detail::Clip* clip_;
  const detail::Step* step_;
  const detail::Name* wantedDirection_ = nullptr;
  State state_ = State::stopped;
  double speed_ = 1;
  double intoStepMs_ = 0;     // Just under zero after a boundary reached by tolerance, so that it never adds up.
  std::vector<bool> isOpen_;  // By a notify's index.
  // Any listener may move the playhead. So whatever fires several events notes `moves_`, and gives up when it changes.
  std::uint64_t moves_ = 0;  // Calls of `play`, `stop` and `seek`.
  std::uint64_t cuts_ = 0;   // Calls of `play` and `stop`.
  int jumpsAtThisInstant_ = 0;

  detail::Dispatcher dispatcher_;
  detail::Channel<NotifyData> notify_, rangeStart_, rangeEnd_;
  detail::Channel<int> frame_;
  detail::Channel<AnimationData> end_;
  std::uint64_t subscriptions_ = 0;

  template <class Value>
  ListenerId subscribe(detail::Channel<Value>& channel, Listener<Value> listener) {
    const ListenerId id{++subscriptions_};
    channel.add(id, std::move(listener));
    return id;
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

  void checkUpdate(double deltaMs) const {
    if (dispatcher_.insideListener()) {
      detail::fail<std::logic_error>("update() was called inside a listener. Call it only from the game loop.");
    }
    if (deltaMs >= 0 && deltaMs <= maxDeltaMs) return;
    detail::fail("The delta is " + detail::text(deltaMs) + ". It must be from 0 to " + detail::text(maxDeltaMs) +
                 " ms (24 hours).");
  }

  void enter(const detail::Step& step) {
    const auto move = moves_;
    state_ = State::running;
    step_ = &step;
    frame_.emit(dispatcher_, step.frame);
    for (const std::size_t cue : step.cues) {
      if (move != moves_) return;
      const NotifyData& notify = animation().notifies[cue];
      if (notify.lastFrame) openRange(cue);
      else notify_.emit(dispatcher_, notify);
    }
  }

  void leave() {
    const auto move = moves_;
    const bool endsPass = step_ == &clip_->steps.back();
    const detail::Step& next = endsPass ? clip_->steps.front() : step_[1];
    if (jumpsAtThisInstant_ <= maxJumpsAtOneInstant) jumpsAtThisInstant_ = 0;

    closeRangesOutside(endsPass && !clip_->pingPong ? noFrame : next.frame);
    if (endsPass && move == moves_) {
      if (clip_->once) state_ = State::ended;
      end_.emit(dispatcher_, animation());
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
    rangeStart_.emit(dispatcher_, animation().notifies[cue]);
  }

  void closeRangesOutside(int keptFrame) {
    const auto move = moves_;
    const auto& notifies = animation().notifies;
    for (std::size_t cue = 0; cue < notifies.size() && move == moves_; cue++) {
      if (!isOpen_[cue] || detail::covers(notifies[cue], keptFrame)) continue;
      isOpen_[cue] = false;
      rangeEnd_.emit(dispatcher_, notifies[cue]);
    }
  }

  void countJump() {
    if (!dispatcher_.insideListener()) jumpsAtThisInstant_ = 0;
    if (++jumpsAtThisInstant_ <= maxJumpsAtOneInstant) return;
    detail::fail<std::logic_error>("Listeners called play() or seek() over " + detail::text(maxJumpsAtOneInstant) +
                                   " times with no time passing, last in " + detail::quote(animation().name) +
                                   ". A chain of animations must consume time.");
  }

  const DirectionData& shownOf(const std::vector<DirectionData>& directions) const {
    if (directions.empty()) missing("animation to show");
    return directions[wantedDirection_ ? clip_->directionNames.find(*wantedDirection_).value_or(0) : 0];
  }

  const PoseData& poseIn(const DirectionData& shown) const {
    if (shown.frames.empty()) missing("frames in " + detail::quote(animation().name));
    return shown.frames[(std::min)(static_cast<std::size_t>(frame()), shown.frames.size() - 1)];
  }

  const PoseData& facingPose() const { return flipX ? poseIn(shownOf(clip_->mirroredDirections)) : pose(); }

  [[noreturn]] void missing(const std::string& what) const {
    detail::fail("The sprite " + detail::quote(sprite_->data.name) + " has no " + what + ".");
  }
};

// ---- Collision

/// `x` and `y` are its top left.
struct Box {
  double x = 0, y = 0, width = 0, height = 0;
};

struct SweepResult {
  double x = 0, y = 0;
  bool landed = false;                      // Downward motion was stopped.
  bool stoppedX = false, stoppedY = false;  // That axis ended on a tile's face.
};

/// Ladders and hazards stop nothing: what they do is the game's to decide.
struct Cell {
  bool blocked = false, oneWay = false, ladder = false, hazard = false;
};

/// This player does not follow slopes. It refuses a map that has one, unless told to fill each slope's whole cell.
enum class Slopes { refuse, asFullTiles };

/// Whether a box falls through one-way tiles.
enum class Drop { no, yes };

namespace detail {

/// An overlap this small is a touch. It absorbs the rounding of a box that was put on a face by subtraction.
inline constexpr double touchPx = 1e-7;

/// One axis of a swept box. Time runs from 0 to 1 along the path. Cells are doubles, since a path may be of any length.
///
/// It is mirrored where need be, so that the box always moves up it; `toWorld` turns its cells back. The leading edge is
/// followed by whole cells rather than by position, so no rounding can carry it into a cell that was not checked.
class Axis {
 public:
  double next = 0;       // The cell that the leading edge enters next.
  bool stopped = false;  // The leading edge has been stopped on the face of `next`.

  Axis(double start, double size, double delta, double firstCell, double cells, double tileSize)
      : start_(start), size_(size), delta_(delta), tileSize_(tileSize), lead_(delta < 0 ? -start : start + size),
        first_(delta < 0 ? -firstCell - cells : firstCell), last_(first_ + cells - 1) {
    next = first_;
    skipTo(0);
  }

  /// When the leading edge meets `next`: infinity if it never does.
  double crossingTime() const {
    if (stopped || delta_ == 0 || next > last_) return infinity;
    const double gap = next * tileSize_ - lead_;
    const double distance = std::abs(delta_);
    return gap > distance + touchPx ? infinity : std::clamp(gap / distance, 0.0, 1.0);
  }

  /// When the box comes level with the map on this axis.
  double entryTime() const { return next > first_ ? 0 : crossingTime(); }

  /// Passes unchecked the cells that the leading edge has entered by then.
  void skipTo(double time) { next = std::fmax(next, std::ceil((leadAt(time) - touchPx) / tileSize_)); }

  bool crossesAt(double time) const {
    const double crossing = crossingTime();
    return crossing <= time || (crossing <= 1 && next * tileSize_ - leadAt(time) <= touchPx);
  }

  void cross(bool isStopped) {
    if (isStopped) stopped = true;
    else next++;
  }

  bool hasLeftMapAt(double time) const { return trailingCellAt(time) > last_; }

  /// The first of the map's cells that the box covers. A box of no size still covers one.
  double firstCoveredAt(double time) const { return std::fmax(std::fmin(trailingCellAt(time), next - 1), first_); }
  double lastCovered() const { return std::fmin(next - 1, last_); }
  int toWorld(double cell) const { return static_cast<int>(delta_ < 0 ? -1 - cell : cell); }

  /// The box's left or top where its path ends.
  double finalPosition() const {
    if (!stopped) return start_ + delta_;
    return delta_ < 0 ? 0 - next * tileSize_ : next * tileSize_ - size_;
  }

 private:
  double start_, size_, delta_, tileSize_, lead_, first_, last_;

  double leadAt(double time) const { return stopped ? next * tileSize_ : lead_ + std::abs(delta_) * time; }
  double trailingCellAt(double time) const { return std::floor((leadAt(time) - size_ + touchPx) / tileSize_); }
};

}  // namespace detail

/// A map's collision. A box swept through it never passes a blocked tile, however far it moves. Outside it is empty.
class TileMap {
 public:
  explicit TileMap(const MapData& map, Slopes slopes = Slopes::refuse)
      : tileWidth_(map.tileWidth), tileHeight_(map.tileHeight), originColumn_(map.originColumn), originRow_(map.originRow) {
    detail::checkFormat(map, "framefall.map");
    detail::checkAtLeast("tileWidth", tileWidth_, 1);
    detail::checkAtLeast("tileHeight", tileHeight_, 1);
    for (std::string_view line : map.collision) {
      auto& row = rows_.emplace_back();
      row.reserve(line.size());
      while (!line.empty()) row.push_back(readCell(map, detail::takeCharacter(line), slopes));
      columns_ = (std::max)(columns_, row.size());
    }
  }

  double tileWidth() const { return tileWidth_; }
  double tileHeight() const { return tileHeight_; }

  /// Takes the world's column and row.
  Cell cellAt(int column, int row) const {
    // Unsigned, so that a place before the origin is past the end.
    const auto across = static_cast<std::size_t>(column) - static_cast<std::size_t>(originColumn_);
    const auto down = static_cast<std::size_t>(row) - static_cast<std::size_t>(originRow_);
    return down < rows_.size() && across < rows_[down].size() ? rows_[down][across] : Cell{};
  }

  /// Moves a box in a straight line. At a contact that axis stops on the tile's face, and the other goes on.
  /// A tile that the box already overlaps is ignored.
  SweepResult sweep(const Box& box, double dx, double dy, Drop drop = Drop::no) const {
    detail::checkFinite("The box's x", box.x);
    detail::checkFinite("The box's y", box.y);
    detail::checkAtLeast("The box's width", box.width, 0);
    detail::checkAtLeast("The box's height", box.height, 0);
    detail::Axis x(box.x, box.width, detail::checkFinite("dx", dx), originColumn_, static_cast<double>(columns_), tileWidth_);
    detail::Axis y(box.y, box.height, detail::checkFinite("dy", dy), originRow_, static_cast<double>(rows_.size()), tileHeight_);
    walk(x, y, dy > 0 && drop == Drop::no);
    return {x.finalPosition(), y.finalPosition(), y.stopped && dy > 0, x.stopped, y.stopped};
  }

 private:
  double tileWidth_, tileHeight_;
  int originColumn_, originRow_;
  std::size_t columns_ = 0;
  std::vector<std::vector<Cell>> rows_;

  static Cell readCell(const MapData& map, std::string_view character, Slopes slopes) {
    if (character == "." || character == "#" || character == "-") return {character == "#", character == "-", false, false};
    const auto found = map.legend.find(std::string(character));
    if (found == map.legend.end()) {
      std::vector<std::string> known;
      for (const auto& defined : map.legend) known.push_back(defined.first);
      known.insert(known.end(), {".", "#", "-"});
      detail::failUnknown("collision character", character, known);
    }
    const LegendEntry& entry = found->second;
    if (entry.floor && *entry.floor != std::array<double, 2>{1, 1} && slopes == Slopes::refuse) {
      detail::fail(detail::quote(map.name) + " has the slope " + detail::quote(character) +
                   ", and this player does not follow slopes. Repaint it, or pass Slopes::asFullTiles.");
    }
    return {entry.floor && !entry.oneWay, entry.oneWay, entry.ladder, entry.hazard};
  }

  /// Goes from one grid line to the next, looking only at the cells that the box enters.
  void walk(detail::Axis& x, detail::Axis& y, bool landsOnOneWay) const {
    const double xEntry = x.entryTime(), yEntry = y.entryTime();
    if (xEntry > 1 || yEntry > 1) return;
    if (xEntry < yEntry) x.skipTo(yEntry);
    if (yEntry < xEntry) y.skipTo(xEntry);

    const auto stops = [&](double fromColumn, double toColumn, double fromRow, double toRow, bool oneWayToo) {
      for (double row = fromRow; row <= toRow; row++) {
        for (double column = fromColumn; column <= toColumn; column++) {
          const Cell cell = cellAt(x.toWorld(column), y.toWorld(row));
          if (cell.blocked || (cell.oneWay && oneWayToo)) return true;
        }
      }
      return false;
    };
    for (;;) {
      const double time = std::fmin(x.crossingTime(), y.crossingTime());
      if (time > 1 || x.hasLeftMapAt(time) || y.hasLeftMapAt(time)) return;
      const bool crossesX = x.crossesAt(time), crossesY = y.crossesAt(time);
      const bool wall = crossesX && stops(x.next, x.next, y.firstCoveredAt(time), y.lastCovered(), false);
      bool floor = crossesY && stops(x.firstCoveredAt(time), x.lastCovered(), y.next, y.next, landsOnOneWay);
      // A corner counts only where no face does, or the box would catch on every seam.
      if (crossesX && crossesY && !wall && !floor) floor = stops(x.next, x.next, y.next, y.next, landsOnOneWay);
      if (crossesX) x.cross(wall);
      if (crossesY) y.cross(floor);
    }
  }
};

}  // namespace framefall

#undef FRAMEFALL_EXCEPTIONS
#endif
