// Runs the scripts of script.ts on the C++ player.

#include <cstring>
#include <iostream>

#include "framefall.hpp"

using namespace framefall;
using Command = std::function<void()>;

static int allocations = 0;
void* operator new(std::size_t size) { return allocations++, std::malloc(size); }
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }

static std::optional<Animator> animator;
static std::optional<TileMap> map;
static std::vector<ListenerId> listeners;

static std::string word() {
  std::string line;
  std::getline(std::cin, line);
  return line;
}

static double number() {
  const long long bits = std::stoll(word());
  double value;
  std::memcpy(&value, &bits, sizeof value);
  return value;
}

static int integer() { return static_cast<int>(number()); }
static bool flag() { return number() != 0; }

template <class Read>
static auto list(Read read) {
  std::vector<decltype(read())> items;
  for (int count = integer(); count > 0; count--) items.push_back(read());
  return items;
}

template <class Read>
static auto maybe(Read read) {
  const auto items = list(read);
  return items.empty() ? std::nullopt : std::optional(items[0]);
}

static void put(const std::string& text) { std::printf("%s\t", text.c_str()); }
static void put(double value) { std::printf("#%.17g\t", value); }

template <class... Fields>
static void print(const Fields&... fields) {
  (put(fields), ...);
  std::puts("");
}

// Braces are evaluated in order.
static BoxData readBox() { return {word(), number(), number(), number(), number(), {}}; }
static SocketData readSocket() { return {word(), number(), number(), number()}; }
static PoseData readPose() { return {integer(), {}, false, list(readBox), list(readSocket)}; }
static DirectionData readDirection() { return {word(), maybe(number), list(readPose)}; }
static NotifyData readNotify() { return {word(), integer(), maybe(integer), {}}; }
static AnimationData readAnimation() { return {word(), word(), flag(), number(), list(number), list(readNotify), list(readDirection)}; }
static ImageData readImage() { return {0, integer()}; }
static SpriteData readSprite() { return {word(), integer(), word(), {}, list(readImage), list(readAnimation)}; }

static MapData readMap() {
  MapData data{word(), integer(), word(), number(), number(), integer(), integer(), list(word), {}};
  for (int count = integer(); count > 0; count--) {
    LegendEntry& entry = data.legend[word()];
    entry = {flag(), flag(), flag(), {}};
    if (const auto floor = list(number); !floor.empty()) entry.floor = {floor[0], floor[1]};
  }
  return data;
}

static void look() {
  print("time", animator->animation().name, animator->frame(), animator->ended(), animator->timeMs(), animator->passMs());
  print("pose", animator->direction().name, animator->pose().image, animator->image().x);
  for (const auto& box : animator->boxes()) print("box", box.name, box.x, box.y, box.width, box.height);
  if (const auto* socket = animator->socket("muzzle")) print("socket", socket->x, socket->y, socket->angle);
}

static Command readCommand();

static Command readListener() {
  const std::string type = word();
  const int skips = integer();
  const double times = number();
  return [=, commands = list(readCommand)] {
    const auto hear = [=, id = static_cast<int>(listeners.size()), heard = std::make_shared<int>(0)](const auto& value, double lateMs) {
      print(type, id, value, lateMs, animator->frame());
      const int turn = (*heard)++ - skips;
      if (turn < 0 || turn >= times) return;
      for (const auto& command : commands) command();
    };
    const auto hearName = [hear](const auto& value, double lateMs) { hear(value.name, lateMs); };
    if (type == "notify") listeners.push_back(animator->onNotify(hearName));
    if (type == "rangeStart") listeners.push_back(animator->onRangeStart(hearName));
    if (type == "rangeEnd") listeners.push_back(animator->onRangeEnd(hearName));
    if (type == "end") listeners.push_back(animator->onEnd(hearName));
    if (type == "frame") listeners.push_back(animator->onFrame(hear));
  };
}

static void countAllocations() {
  int heard = 0;
  const int atStart = allocations;
  animator->onEnd([&](const AnimationData& animation, double) { animator->play(animation.name); });
  animator->onRangeEnd([&](const NotifyData&, double) { heard += animator->socket("muzzle") != nullptr; });
  const int before = allocations;
  for (int tick = 0; tick < 1000; tick++) {
    animator->face(tick % 3 - 1, 1);
    animator->update(16.7);
    map->sweep({0, -40, 8, 8}, tick, 1000);
  }
  print("allocations", allocations - before, before > atStart, heard > 0);
}

static Command readCommand() {
  const std::string name = word();
  if (name == "sprite") return [data = readSprite()] { listeners.clear(), animator = Animator(Sprite(data)); };
  if (name == "on") return readListener();
  if (name == "off") return [id = static_cast<std::size_t>(integer())] { if (id < listeners.size()) animator->off(listeners[id]); };
  if (name == "play") {
    const std::string clip = word();
    return [clip, restart = flag() ? Restart::yes : Restart::no] { animator->play(clip, restart); };
  }
  if (name == "stop") return [] { animator->stop(); };
  if (name == "seek") return [timeMs = number()] { animator->seek(timeMs); };
  if (name == "update") return [deltaMs = number()] { animator->update(deltaMs); };
  if (name == "speed") return [speed = number()] { animator->setSpeed(speed); };
  if (name == "paused") return [paused = flag()] { animator->paused = paused; };
  if (name == "flipX") return [flipX = flag()] { animator->flipX = flipX; };
  if (name == "setDirection") return [direction = word()] { animator->setDirection(direction); };
  if (name == "face") return [vector = list(number)] { animator->face(vector[0], vector[1]); };
  if (name == "look") return look;
  if (name == "throw") return [message = word()] { throw std::runtime_error(message); };
  if (name == "countAllocations") return countAllocations;
  if (name == "map") {
    const MapData data = readMap();
    return [data, slopes = flag() ? Slopes::asFullTiles : Slopes::refuse] { map = TileMap(data, slopes); };
  }
  if (name == "cellAt") {
    return [place = list(integer)] {
      const Cell cell = map->cellAt(place[0], place[1]);
      print("cell", cell.blocked, cell.oneWay, cell.ladder, cell.hazard);
    };
  }
  if (name == "sweep") {
    const std::vector<double> path = list(number);
    return [path, drop = flag() ? Drop::yes : Drop::no] {
      const SweepResult end = map->sweep({path[0], path[1], path[2], path[3]}, path[4], path[5], drop);
      print("swept", end.x, end.y, end.landed, end.stoppedX, end.stoppedY);
    };
  }
  throw std::logic_error("Unknown command " + name);
}

int main() {
  for (int scripts = integer(); scripts > 0; scripts--) {
    for (const auto& command : list(readCommand)) {
      try {
        command();
      } catch (const std::exception& error) {
        print("error", error.what());
      }
    }
    std::puts("");
  }
}
