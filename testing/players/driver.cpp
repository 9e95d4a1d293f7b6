// Replays the traces of script.ts on the C++ player.

#include <cinttypes>
#include <cstring>
#include <deque>
#include <iostream>
#include <nlohmann/json.hpp>

#include "framefall.hpp"

using namespace framefall;
using nlohmann::json;

static int allocations = 0;
void* operator new(std::size_t size) { return allocations++, std::malloc(size); }
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }

static void field(const char* word) { std::printf("%s\t", word); }
static void field(const std::string& word) { field(word.c_str()); }

static void field(double number) {
  std::uint64_t bits;
  std::memcpy(&bits, &number, sizeof bits);
  std::printf("#%016" PRIx64 "\t", bits);
}

template <class... Fields>
static void print(const Fields&... fields) {
  (field(fields), ...);
  std::puts("");
}

static std::string word(const json& value) { return value.get<std::string>(); }
static double number(const json& value) { return value.is_string() ? std::stod(word(value)) : value.get<double>(); }
static int integer(const json& value) { return value.get<int>(); }
static bool flag(const json& value) { return value.get<bool>(); }
static bool held(const json& keys, const char* key) { return keys.contains(key) && flag(keys[key]); }
static double tilt(const json& keys, const char* key) { return keys.contains(key) ? number(keys[key]) : 0; }
static BodyInput inputOf(const json& keys) { return {tilt(keys, "move"), tilt(keys, "moveY"), held(keys, "jump"), held(keys, "drop"), held(keys, "dash")}; }
static void printBox(const char* kind, const Box& box) { print(kind, box.x, box.y, box.width, box.height); }

struct Role {
  Animator animator;
  std::optional<AnimationGraph> graph{};
  AnimatorSnapshot savedAnimator{};
  GraphSnapshot savedGraph{};

  SpritePlayer& player() { return graph ? static_cast<SpritePlayer&>(*graph) : animator; }
};

/// What one script has made.
struct Stage {
  std::deque<Role> roles;
  Role* role = nullptr;
  std::optional<TileMap> map;
  std::optional<ChunkedMap> chunks;
  std::deque<Body> bodies;
  Body* body = nullptr;
  std::optional<Playthrough> play;
  Arena arena;
  Arena::Fighters fighters;
  std::vector<std::function<void()>> removers;
  BodySnapshot savedBody;
  PlaythroughSnapshot savedPlay;
  ArenaSnapshot savedArena;

  void run(const json& command) {
    const std::string name = word(command[0]);
    if (!playSprite(name, command) && !collide(name, command) && !walk(name, command) && !fight(name, command)) {
      throw std::logic_error("Unknown command " + name);
    }
  }

  bool playSprite(const std::string& name, const json& c) {
    if (name == "sprite") role = &roles.emplace_back(Role{Animator(Sprite(read<SpriteData>(c[1])))});
    else if (name == "select") role = &roles.at(integer(c[1]));
    else if (name == "graph") role->graph.emplace(role->animator);
    else if (name == "on") listen(c);
    else if (name == "off") off(integer(c[1]));
    else if (name == "play") role->animator.play(word(c[1]), flag(c[2]) ? Restart::yes : Restart::no);
    else if (name == "stop") role->animator.stop();
    else if (name == "seek") role->animator.seek(number(c[1]));
    else if (name == "update") role->player().update(number(c[1]));
    else if (name == "speed") role->animator.setSpeed(number(c[1]));
    else if (name == "paused") role->animator.paused = flag(c[1]);
    else if (name == "flipX") role->animator.flipX = flag(c[1]);
    else if (name == "setDirection") role->animator.setDirection(word(c[1]));
    else if (name == "face") role->animator.face(number(c[1][0]), number(c[1][1]));
    else if (name == "set") role->graph->set(word(c[1]), c[2].is_boolean() ? ParameterValue(flag(c[2])) : number(c[2]));
    else if (name == "trigger") role->graph->trigger(word(c[1]));
    else if (name == "look") look(role->animator);
    else if (name == "save") save(word(c[1]));
    else if (name == "restore") restore(word(c[1]));
    else if (name == "throw") throw std::runtime_error(word(c[1]));
    else if (name == "countAllocations") countAllocations();
    else return false;
    return true;
  }

  bool collide(const std::string& name, const json& c) {
    if (name == "map") map = TileMap(read<MapData>(c[1]), flag(c[2]) ? Slopes::asFullTiles : Slopes::follow);
    else if (name == "chunks") openChunks(c[1], c[2]);
    else if (name == "loadAround") chunks->loadAround(number(c[1]), number(c[2]), number(c[3])), print("loaded", chunks->loaded().size());
    else if (name == "freeAll") chunks->freeAll();
    else if (name == "cellAt") cellAt(integer(c[1][0]), integer(c[1][1]));
    else if (name == "sweep") sweep(c[1], {flag(c[2]), flag(c[3])});
    else if (name == "project") projectArea(read<MapGrid>(c[1]), integer(c[2][0]), integer(c[2][1]), integer(c[2][2]), integer(c[2][3]));
    else return false;
    return true;
  }

  bool walk(const std::string& name, const json& c) {
    if (name == "body") body = &bodies.emplace_back(*map, read<BodySettings>(c[1]), Offset{number(c[2]), number(c[3])});
    else if (name == "level") body = &play.emplace(read<MapData>(c[1])).body();
    else if (name == "levelOnMap") body = &play.emplace(read<MapHeader>(c[1]), *map).body();
    else if (name == "world") body = &play.emplace(read<RoomsData>(c[1]), read<std::map<std::string, MapData>>(c[2])).body();
    else if (name == "start") play->start({word(c[1]), number(c[2]), number(c[3]), read<std::vector<std::string>>(c[4])});
    else if (name == "move") body->update(number(c[1]), inputOf(c[2]), role ? &role->player() : nullptr), lookAtBody();
    else if (name == "moveTo") body->moveTo(number(c[1]), number(c[2]));
    else if (name == "x") body->setX(number(c[1]));
    else if (name == "y") body->setY(number(c[1]));
    else if (name == "vx") body->setVx(number(c[1]));
    else if (name == "vy") body->setVy(number(c[1]));
    else if (name == "lookAround") lookAround();
    else return false;
    return true;
  }

  bool fight(const std::string& name, const json& c) {
    if (name == "fighter") {
      FighterOptions options{{}, c[1].is_null() ? body : nullptr};
      if (!c[1].is_null()) options.place = read<Offset>(c[1]);
      if (!c[2].is_null()) options.team = word(c[2]);
      fighters.push_back(role->graph ? arena.add(*role->graph, options) : arena.add(role->animator, options));
    } else if (name == "keys") fighters.at(integer(c[1]))->input = inputOf(c[2]);
    else if (name == "dismiss") arena.remove(fighters.at(integer(c[1])));
    else if (name == "fight") arena.update(number(c[1])), lookAtArena();
    else return false;
    return true;
  }

  void off(std::size_t id) {
    if (id < removers.size()) removers[id]();
  }

  template <class Source>
  void keep(Source* source, ListenerId id) {
    removers.push_back([source, id] { source->off(id); });
  }

  void listen(const json& c) {
    const std::string type = word(c[1]);
    const double id = static_cast<double>(removers.size());
    const std::function<void()> react = [this, &c, heard = std::make_shared<int>(0)] {
      const int turn = (*heard)++ - integer(c[2]);
      if (turn < 0 || turn >= integer(c[3])) return;
      for (const json& command : c[4]) run(command);
    };
    const auto hear = [=](const auto&... fields) { print(type, id, fields...), react(); };
    Animator* a = role ? &role->animator : nullptr;
    const Listener<NotifyData> cue = [=](const NotifyData& notify, double lateMs) { hear(notify.name, lateMs, a->frame()); };
    const Listener<Offset> spot = [=](const Offset& at, double lateMs) { hear(at.x, at.y, lateMs); };
    const Listener<ObjectData> act = [=](const ObjectData& object, double lateMs) { hear(object.id, lateMs); };

    if (type == "notify") keep(a, a->onNotify(cue));
    if (type == "rangeStart") keep(a, a->onRangeStart(cue));
    if (type == "rangeEnd") keep(a, a->onRangeEnd(cue));
    if (type == "frame") keep(a, a->onFrame([=](int frame, double lateMs) { hear(frame, lateMs, a->frame()); }));
    if (type == "end") keep(a, a->onEnd([=](const AnimationData& ended, double lateMs) { hear(ended.name, lateMs, a->frame()); }));
    if (type == "transition") keep(&*role->graph, role->graph->onTransition([=](const TransitionNames& t, double lateMs) { hear(t.from, t.to, lateMs); }));
    if (type == "land") keep(body, body->onLand([=](const Landing& fall, double lateMs) { hear(fall.height, fall.timeMs, lateMs); }));
    if (type == "hazard") keep(body, body->onHazard(spot));
    if (type == "fallOff") keep(body, body->onFallOff(spot));
    if (type == "tick") keep(body, body->onTick([=](const Body& ticked, double lateMs) { hear(ticked.x(), ticked.y(), lateMs); }));
    if (type == "pickup") keep(&*play, play->onPickup(act));
    if (type == "unlock") keep(&*play, play->onUnlock(act));
    if (type == "checkpoint") keep(&*play, play->onCheckpoint(act));
    if (type == "spring") keep(&*play, play->onSpring(act));
    if (type == "door") keep(&*play, play->onDoor(act));
    if (type == "goal") keep(&*play, play->onGoal(act));
    if (type == "room") keep(&*play, play->onRoom([=](const std::string& room, double lateMs) { hear(room, lateMs); }));
    if (type == "respawn") {
      keep(&*play, play->onRespawn([=](const Respawn& r, double lateMs) {
        hear(r.cause == RespawnCause::fall, r.x, r.y, r.fromRoom, r.from.x, r.from.y, lateMs);
      }));
    }
    if (type == "hit") {
      keep(&arena, arena.onHit([this, hear](const Hit& hit, double lateMs) {
        hear(indexOf(hit.attacker), indexOf(hit.target), hit.box->name, hit.hurtBox->name, hit.damage, hit.hitStopMs, hit.stunMs, hit.isCombo, lateMs);
      }));
    }
  }

  double indexOf(const std::shared_ptr<Fighter>& fighter) const {
    return static_cast<double>(std::find(fighters.begin(), fighters.end(), fighter) - fighters.begin());
  }

  void save(const std::string& what) {
    if (what == "animator") role->savedAnimator = role->animator.save();
    if (what == "graph") role->savedGraph = role->graph->save();
    if (what == "body") savedBody = body->save();
    if (what == "play") savedPlay = play->save();
    if (what == "arena") savedArena = arena.save();
  }

  void restore(const std::string& what) {
    if (what == "animator") role->animator.restore(role->savedAnimator);
    if (what == "graph") role->graph->restore(role->savedGraph);
    if (what == "body") body->restore(savedBody);
    if (what == "play") play->restore(savedPlay);
    if (what == "arena") arena.restore(savedArena);
  }

  void look(const Animator& a) const {
    print("time", a.animation().name, a.frame(), a.ended(), a.timeMs(), a.passMs());
    print("pose", a.direction().name, a.pose().image, a.image().x, a.motionX(), a.motionY(), a.isRangeOpen("n0"));
    for (const auto& box : a.boxes()) print("box", box.name, box.x, box.y, box.width, box.height);
    if (const SocketData* socket = a.socket("muzzle")) print("socket", socket->x, socket->y, socket->angle);
    if (role->graph) print("graph", role->graph->get("speed"), role->graph->transition() ? role->graph->transition()->to : "");
  }

  void openChunks(const json& index, const json& files) {
    const auto load = [&files](const std::string& file) { return print("load", file), std::optional(read<MapData>(files[file])); };
    const auto unload = [](const MapData&, const std::string& file) { print("free", file); };
    map = chunks.emplace(read<WorldData>(index), ChunkLoader{load, unload});
  }

  void cellAt(int column, int row) const {
    const Cell cell = map->cellAt(column, row);
    print("cell", cell.blocked, cell.oneWay, cell.ladder, cell.hazard, cell.partial, cell.unknown);
  }

  void sweep(const json& path, SweepOptions options) const {
    const Box box{number(path[0]), number(path[1]), number(path[2]), number(path[3])};
    const SweepResult end = map->sweep(box, number(path[4]), number(path[5]), options);
    const Trace trace = map->trace(box, number(path[4]), number(path[5]), options);
    print("swept", end.x, end.y, end.landed, end.stoppedX, end.stoppedY, trace.feet, trace.lifted, trace.hazard, trace.waiting, map->isKnown(box));
    for (const auto& hit : {trace.hitX, trace.hitY}) {
      if (hit) print("contact", hit->column, hit->row, hit->x, hit->y);
    }
  }

  static void projectArea(const MapGrid& grid, int x, int y, int width, int height) {
    const Offset at{x / 3.0, y / 3.0}, seen = project(grid, at), ground = unproject(grid, at);
    print("projected", seen.x, seen.y, ground.x, ground.y);
    printBox("area", areaBox(grid, x, y, width, height));
    forEachInDrawOrder(grid, x, y, width, height, [&](int column, int row) { printBox("tile", cellBox(grid, column, row)); });
  }

  void lookAtBody() const {
    const Body& b = *body;
    print("body", b.x(), b.y(), b.vx(), b.vy(), b.drawX(), b.drawY(), b.grounded(), b.climbing(), b.dashing(), b.wallSliding(), b.onHazard(), b.offMap(), b.waiting());
  }

  void lookAround() const {
    print("in", play->room(), body->x(), body->y());
    for (const auto& item : play->items()) print("item", item);
    for (const auto& object : play->objectsIn(play->room())) print("object", play->isGone(object), play->offsetOf(object).x, play->offsetOf(object).y);
  }

  void lookAtArena() const {
    for (const auto& f : arena.fighters()) print("fighter", f->place().x, f->place().y, f->stopMs, f->stunMs, f->stoppedMs, f->animator().timeMs());
    print("next", arena.untilNextMs());
  }

  void countAllocations() {
    int heard = 0;
    const int atStart = allocations;
    role->animator.onEnd([&](const AnimationData& animation, double) { role->animator.play(animation.name); });
    role->animator.onRangeEnd([&](const NotifyData&, double) { heard += role->animator.socket("muzzle") != nullptr; });
    const int before = allocations;
    for (int tick = 0; tick < 1000; tick++) {
      role->animator.face(tick % 3 - 1, 1);
      role->player().update(16.7);
      map->sweep({0, -40, 8, 8}, tick, 1000, Drop::no);
      body->update(16.7, {tick / 30 % 2 * 2 - 1.0, 0, tick % 50 == 0}, &role->player());
    }
    print("allocations", allocations - before, before > atStart, heard > 0);
  }
};

int main() {
  std::ios::sync_with_stdio(false);
  for (std::string line; std::getline(std::cin, line); std::puts("")) {
    const json script = json::parse(line);
    Stage stage;
    for (const json& command : script) {
      try {
        stage.run(command);
      } catch (const std::exception& error) {
        print("error", error.what());
      }
    }
  }
}
