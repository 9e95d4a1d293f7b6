#pragma once

#include <any>
#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "mapData.hpp"
#include "spriteData.hpp"

namespace framefall::detail {

/// Fills each kind of data from a JSON value that has the interface of nlohmann/json. A key that is absent changes nothing.
template <class Json>
struct Reader {
  const Json& json;

  template <class Value>
  void key(const char* name, Value& value) const {
    if (const auto found = json.find(name); found != json.end() && !found->is_null()) Reader{*found}.fill(value);
  }

  void fill(bool& to) const { to = json.template get<bool>(); }
  void fill(double& to) const { to = json.template get<double>(); }
  void fill(int& to) const { to = json.template get<int>(); }
  void fill(std::uint32_t& to) const { to = json.template get<std::uint32_t>(); }
  void fill(std::string& to) const { to = json.template get<std::string>(); }
  void fill(std::any& to) const { to.emplace<Json>(json); }
  void fill(ParameterValue& to) const { to = json.is_boolean() ? ParameterValue(json.template get<bool>()) : json.template get<double>(); }

  template <class Item>
  void fill(std::optional<Item>& to) const {
    fill(to.emplace());
  }

  template <class Item>
  void fill(std::vector<Item>& to) const {
    for (const Json& item : json) Reader{item}.fill(to.emplace_back());
  }

  template <std::size_t size>
  void fill(std::array<double, size>& to) const {
    for (std::size_t at = 0; at < size; at++) Reader{json.at(at)}.fill(to[at]);
  }

  template <class Item>
  void fill(std::map<std::string, Item>& to) const {
    for (auto item = json.begin(); item != json.end(); ++item) Reader{*item}.fill(to[item.key()]);
  }

  void fill(BodySettings& to) const {
    BodyChanges changes;
    fill(changes);
    applyChanges(to, changes);
  }

  void fill(Annotations& to) const {
    key("class", to.className);
    key("properties", to.properties);
  }

  void fill(BoxData& to) const {
    key("name", to.name);
    key("x", to.x);
    key("y", to.y);
    key("width", to.width);
    key("height", to.height);
    key("payload", to.payload);
    key("role", to.role);
    const auto payload = json.find("payload");
    if (payload == json.end()) return;
    for (const auto& [name, value] : {std::pair{"damage", &to.damage}, {"hitStopMs", &to.hitStopMs}, {"stunMs", &to.stunMs}}) {
      if (const auto found = payload->find(name); found != payload->end() && found->is_number()) Reader{*found}.fill(*value);
    }
  }

  void fill(PageData& to) const {
    key("image", to.image);
    key("width", to.width);
    key("height", to.height);
  }

  void fill(ImageData& to) const {
    key("page", to.page);
    key("x", to.x);
    key("y", to.y);
    key("width", to.width);
    key("height", to.height);
    key("offsetX", to.offsetX);
    key("offsetY", to.offsetY);
    key("sourceWidth", to.sourceWidth);
    key("sourceHeight", to.sourceHeight);
    key("uv", to.uv);
  }

  void fill(SocketData& to) const {
    key("name", to.name);
    key("x", to.x);
    key("y", to.y);
    key("angle", to.angle);
    key("behind", to.behind);
  }

  void fill(PoseData& to) const {
    key("image", to.image);
    key("pivot", to.pivot);
    key("flipX", to.flipX);
    key("boxes", to.boxes);
    key("sockets", to.sockets);
    key("motion", to.motion);
  }

  void fill(DirectionData& to) const {
    key("name", to.name);
    key("angle", to.angle);
    key("frames", to.frames);
  }

  void fill(EffectData& to) const {
    key("sprite", to.sprite);
    key("animation", to.animation);
    key("socket", to.socket);
  }

  void fill(NotifyData& to) const {
    key("name", to.name);
    key("frame", to.frame);
    key("lastFrame", to.lastFrame);
    key("payload", to.payload);
    key("sound", to.sound);
    key("effect", to.effect);
  }

  void fill(AnimationData& to) const {
    key("name", to.name);
    key("mode", to.mode);
    key("reverse", to.reverse);
    key("speed", to.speed);
    key("durations", to.durations);
    key("notifies", to.notifies);
    key("directions", to.directions);
  }

  void fill(AttachmentData& to) const {
    key("socket", to.socket);
    key("sprite", to.sprite);
    key("animation", to.animation);
  }

  void fill(ConditionData& to) const {
    key("parameter", to.parameter);
    key("op", to.op);
    key("value", to.value);
  }

  void fill(TransitionData& to) const {
    key("from", to.from);
    key("to", to.to);
    key("trigger", to.trigger);
    key("during", to.during);
    key("atEnd", to.atEnd);
    key("when", to.when);
  }

  void fill(TriggerData& to) const {
    key("bufferMs", to.bufferMs);
  }

  void fill(GraphData& to) const {
    key("start", to.start);
    key("parameters", to.parameters);
    key("triggers", to.triggers);
    key("transitions", to.transitions);
  }

  void fill(SpriteData& to) const {
    to.hasEveryKey = true;
    key("format", to.format);
    key("version", to.version);
    key("name", to.name);
    key("pages", to.pages);
    key("images", to.images);
    key("animations", to.animations);
    key("attachments", to.attachments);
    key("graph", to.graph);
  }

  void fill(Offset& to) const {
    key("x", to.x);
    key("y", to.y);
  }

  void fill(Box& to) const {
    key("x", to.x);
    key("y", to.y);
    key("width", to.width);
    key("height", to.height);
  }

  void fill(LegendEntry& to) const {
    key("oneWay", to.oneWay);
    key("ladder", to.ladder);
    key("hazard", to.hazard);
    key("floor", to.floor);
    key("rect", to.rect);
  }

  void fill(TileFrameData& to) const {
    key("id", to.id);
    key("durationMs", to.durationMs);
  }

  void fill(TileData& to) const {
    fill(static_cast<Annotations&>(to));
    key("id", to.id);
    key("width", to.width);
    key("height", to.height);
    key("animation", to.animation);
    key("collision", to.collision);
    key("collisionPart", to.collisionPart);
  }

  void fill(TilesetData& to) const {
    fill(static_cast<Annotations&>(to));
    key("name", to.name);
    key("image", to.image);
    key("firstId", to.firstId);
    key("tileWidth", to.tileWidth);
    key("tileHeight", to.tileHeight);
    key("columns", to.columns);
    key("tileCount", to.tileCount);
    key("margin", to.margin);
    key("spacing", to.spacing);
    key("offsetX", to.offsetX);
    key("offsetY", to.offsetY);
    key("fitToGrid", to.fitToGrid);
    key("preserveAspect", to.preserveAspect);
    key("tiles", to.tiles);
  }

  void fill(BehaviorData& to) const {
    key("kind", to.kind);
    key("gives", to.gives);
    key("needs", to.needs);
    key("to", to.to);
    key("room", to.room);
    key("acts", to.acts);
    key("body", to.body);
    key("consumes", to.consumes);
    key("height", to.height);
    key("periodMs", to.periodMs);
    key("path", to.path);
    key("after", to.after);
  }

  void fill(ObjectData& to) const {
    key("type", to.type);
    key("name", to.name);
    key("id", to.id);
    key("shape", to.shape);
    key("sprite", to.sprite);
    key("animation", to.animation);
    key("text", to.text);
    key("x", to.x);
    key("y", to.y);
    key("width", to.width);
    key("height", to.height);
    key("rotation", to.rotation);
    key("pivot", to.pivot);
    key("points", to.points);
    key("tile", to.tile);
    key("visible", to.visible);
    key("flipX", to.flipX);
    key("style", to.style);
    key("properties", to.properties);
    key("behavior", to.behavior);
    key("collision", to.collision);
    key("tiledId", to.tiledId);
  }

  void fill(LayerData& to) const {
    fill(static_cast<Annotations&>(to));
    key("type", to.type);
    key("name", to.name);
    key("id", to.id);
    key("tint", to.tint);
    key("drawOrder", to.drawOrder);
    key("collides", to.collides);
    key("image", to.image);
    key("groups", to.groups);
    key("visible", to.visible);
    key("repeatX", to.repeatX);
    key("repeatY", to.repeatY);
    key("isBackground", to.isBackground);
    key("opacity", to.opacity);
    key("offsetX", to.offsetX);
    key("offsetY", to.offsetY);
    key("parallaxX", to.parallaxX);
    key("parallaxY", to.parallaxY);
    key("width", to.width);
    key("height", to.height);
    key("data", to.data);
    key("placed", to.placed);
    key("objects", to.objects);
  }

  void fill(MapGrid& to) const {
    key("tileWidth", to.tileWidth);
    key("tileHeight", to.tileHeight);
    key("width", to.width);
    key("height", to.height);
    key("originColumn", to.originColumn);
    key("originRow", to.originRow);
    key("orientation", to.orientation);
    key("staggerAxis", to.staggerAxis);
    key("staggerIndex", to.staggerIndex);
    key("renderOrder", to.renderOrder);
    key("hexSideLength", to.hexSideLength);
  }

  void fill(MapHeader& to) const {
    fill(static_cast<MapGrid&>(to));
    fill(static_cast<Annotations&>(to));
    to.hasEveryKey = true;
    key("version", to.version);
    key("name", to.name);
    key("background", to.background);
    key("spawn", to.spawn);
    key("body", to.body);
    key("clip", to.clip);
    key("parallaxOrigin", to.parallaxOrigin);
    key("tilesets", to.tilesets);
    key("layers", to.layers);
  }

  void fill(MapData& to) const {
    fill(static_cast<MapHeader&>(to));
    key("format", to.format);
    key("collision", to.collision);
    key("legend", to.legend);
  }

  void fill(RoomData& to) const {
    key("name", to.name);
    key("file", to.file);
    key("x", to.x);
    key("y", to.y);
    key("width", to.width);
    key("height", to.height);
    key("left", to.left);
    key("top", to.top);
    key("depth", to.depth);
  }

  void fill(RoomsData& to) const {
    to.hasEveryKey = true;
    key("format", to.format);
    key("version", to.version);
    key("name", to.name);
    key("start", to.start);
    key("rooms", to.rooms);
  }

  void fill(ChunkEntry& to) const {
    key("column", to.column);
    key("row", to.row);
    key("file", to.file);
  }

  void fill(WorldData& to) const {
    fill(static_cast<MapHeader&>(to));
    key("format", to.format);
    key("chunkSize", to.chunkSize);
    key("chunks", to.chunks);
  }
};

}  // namespace framefall::detail

namespace framefall {

/// Reads a `SpriteData`, `MapData`, `RoomsData` or `WorldData` from nlohmann/json. Payloads and properties stay JSON.
template <class Data, class Json>
Data read(const Json& json) {
  Data data;
  detail::Reader<Json>{json}.fill(data);
  return data;
}

}  // namespace framefall
