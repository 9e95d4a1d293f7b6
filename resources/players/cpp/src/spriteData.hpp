// An exported sprite. Members are named as the JSON's keys are.

#pragma once

#include <any>
#include <array>
#include <map>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

namespace framefall {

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
  std::string role{};  // "hit", "hurt" or empty.
  double damage = 0, hitStopMs = 0, stunMs = 0;  // Copied from the payload, for an arena.
};

struct SocketData {
  std::string name;
  double x = 0, y = 0, angle = 0;
  bool behind = false;  // What is attached here is drawn behind the sprite.
};

struct PoseData {
  int image = 0;
  std::array<double, 2> pivot{};  // In the source frame. Boxes and sockets are measured from it.
  bool flipX = false;             // Mirrors the image about the pivot. Boxes and sockets are written already mirrored.
  std::vector<BoxData> boxes;
  std::vector<SocketData> sockets;
  std::optional<std::array<double, 2>> motion{};  // How far this frame moves its owner, evenly over its duration.
};

struct DirectionData {
  std::string name;
  std::optional<double> angle;  // Degrees clockwise from +x.
  std::vector<PoseData> frames;
};

/// Another sprite's animation, played once where a socket is, or at the pivot.
struct EffectData {
  std::string sprite, animation, socket;
};

struct NotifyData {
  std::string name;
  int frame = 0;
  std::optional<int> lastFrame;  // Makes it a range.
  std::any payload;              // Whatever your loader puts here.
  std::string sound{};           // Relative to the JSON.
  std::optional<EffectData> effect{};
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

/// Another sprite, shown on every socket of one name.
struct AttachmentData {
  std::string socket, sprite, animation;
};

/// A number or a bool.
struct ParameterValue {
  double number = 0;  // False is 0, and true is 1.
  bool isFlag = false;

  ParameterValue() = default;
  template <class Value, class = std::enable_if_t<std::is_arithmetic_v<Value>>>
  ParameterValue(Value value) : number(static_cast<double>(value)), isFlag(std::is_same_v<Value, bool>) {}
};

struct ConditionData {
  std::string parameter, op;
  ParameterValue value;
};

struct TransitionData {
  std::optional<std::vector<std::string>> from;  // Without it, every animation but `to`.
  std::string to;
  std::optional<std::string> trigger;
  std::optional<std::string> during;  // The name of a range that must be open.
  bool atEnd = false;
  std::vector<ConditionData> when;
};

struct TriggerData {
  double bufferMs = 0;
};

/// Its states are the sprite's animations.
struct GraphData {
  std::string start;
  std::map<std::string, ParameterValue> parameters;  // With the values that they start at.
  std::map<std::string, TriggerData> triggers;
  std::vector<TransitionData> transitions;  // The first that holds is taken.
};

struct SpriteData {
  std::string format = "framefall.sprite";
  int version = 1;
  std::string name;
  std::vector<PageData> pages;
  std::vector<ImageData> images;
  std::vector<AnimationData> animations;
  std::vector<AttachmentData> attachments{};
  std::optional<GraphData> graph{};
  bool hasEveryKey = false;  // Its loader knows version 2.
};

}  // namespace framefall
