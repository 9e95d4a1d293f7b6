@tool
class_name FramefallPlaythrough
## One body among the objects of a map, or of a world of rooms. An object is its dictionary in the map's JSON.

signal picked_up(object: Dictionary, late_ms: float)
signal unlocked(object: Dictionary, late_ms: float)
signal checkpoint_reached(object: Dictionary, late_ms: float)
signal sprung(object: Dictionary, late_ms: float)
signal door_entered(object: Dictionary, late_ms: float)
## Each time that the body comes to it.
signal goal_reached(object: Dictionary, late_ms: float)
signal room_entered(name: String, late_ms: float)
## With its "cause", "hazard" or "fall", the "x" and "y" where the feet now are, and "from": a "room", "x" and "y".
signal respawned(respawn: Dictionary, late_ms: float)

const _Checks := preload("checks.gd")
const _Course := preload("course.gd")
const _Events := preload("events.gd")
const _Progress := preload("progress.gd")
const _Rooms := preload("rooms.gd")

const _NO_MAP := { "tileWidth": 1, "tileHeight": 1, "collision": [] }

## False if a map or the world was refused. Its body then stands still in an empty room.
var is_valid: bool
## In its room's pixels.
var body: FramefallBody
var room: String:
	get: return _course.scene.room.name
## In the order that they were picked up. One that is had twice is there twice.
var items: Array[String]:
	get: return _course.progress.items.duplicate()

var _course: _Course
var _channel: _Events._Channel
## Lists, by where their objects are. A dictionary as a key would stand for every equal one.
var _actors_by_place := {}


## Takes an exported map, or an exported world and its rooms' maps by their names. A map may have a "cell_at", as for a
## [FramefallTileMap].
func _init(json: Variant, maps := {}) -> void:
	var rooms := _Rooms.read(json, maps)
	is_valid = not rooms.is_empty()
	_course = _Course.new(rooms if is_valid else _Rooms.read(_NO_MAP, {}))
	_course.happened.connect(_tell)
	for actor in _course.actors:
		_actors_by_place.get_or_add(Vector2(actor.object.x, actor.object.y), []).append(actor)
	body = FramefallBody.new(_course)
	body.is_valid = is_valid
	_channel = _Events._Channel.new(body._dispatcher)
	start()


## Whether a pickup has been taken or a lock opened, so that it is no longer to be drawn.
func is_gone(object: Dictionary) -> bool:
	return _actor_of(object) in _course.progress.used


## How far to draw a mover from its own place, as "x" and "y", between ticks as the body's draw_x and draw_y are.
func offset_of(object: Dictionary) -> Dictionary:
	var actor := _actor_of(object)
	if not (actor and actor.track and actor.room == _course.scene.room):
		return { "x": 0.0, "y": 0.0 }
	var offset := actor.track.offset_at(maxf(_course.room_ticks - 1 + body.tick_share, 0.0))
	return { "x": offset.x, "y": offset.y }


## As [method FramefallBody.update].
func update(delta_ms: float, input := {}, player: FramefallPlayer = null) -> void:
	body.update(delta_ms, input, player)


## Begins again, with every pickup and lock as it was at first. The body respawns there until it meets a checkpoint.
## [param at] may have a "room", the "x" and "y" of the feet, and "items", each had as if from the first pickup that gives it.
func start(at := {}) -> void:
	var spot := _spot_of(at)
	if not spot:
		return
	var progress := _Progress.new()
	for item: String in at.get("items", []):
		var pickup := _course.actors.find_custom(
			func(actor: _Rooms._Actor) -> bool:
				return actor.kind == "pickup" and actor.behavior.gives == item and actor not in progress.used
		)
		if pickup >= 0:
			progress.take(_course.actors[pickup])
		else:
			progress.items.append(item)
	body.move_to(spot.x, spot.y)
	_course.begin(spot, progress)
	_course.make_room_nearby()


## A plain JSON value, for [method restore] on this playthrough or another of the same maps.
func save() -> Dictionary:
	if not body._dispatcher.allows("save"):
		return {}
	var respawn := _course.respawn
	return {
		"body": body.save(),
		"room": room,
		"roomTicks": _course.room_ticks,
		"items": items,
		"used": _course.progress.used.map(_index_of),
		"touching": _course.touching.map(_index_of),
		"respawn": { "room": respawn.room.name, "x": respawn.x, "y": respawn.y },
	}


## False if it is refused.
func restore(snapshot: Dictionary) -> bool:
	var spot := _spot_of({ "room": snapshot.room })
	var respawn := _spot_of(snapshot.respawn) if spot else null
	if not (respawn and body.restore(snapshot.body)):
		return false
	var progress := _Progress.new()
	progress.used = _actors_at(snapshot.used)
	progress.items.assign(snapshot.items)
	_course.begin(spot, progress)
	_course.room_ticks = snapshot.roomTicks
	_course.touching = _actors_at(snapshot.touching)
	_course.respawn = respawn
	return true


## Null if it is refused.
func _spot_of(at: Dictionary) -> _Rooms._Spot:
	var its_room := _Rooms.named(_course.rooms, at.room) if "room" in at else _course.rooms[0]
	if not its_room:
		return null
	var x: Variant = at.get("x", its_room.spawn.get("x", 0))
	var y: Variant = at.get("y", its_room.spawn.get("y", 0))
	return _Rooms._Spot.new(its_room, x, y) if _Checks.finite("x", x) and _Checks.finite("y", y) else null


func _actor_of(object: Dictionary) -> _Rooms._Actor:
	for actor: _Rooms._Actor in _actors_by_place.get(Vector2(object.x, object.y), []):
		if is_same(actor.object, object):
			return actor
	return null


func _index_of(actor: _Rooms._Actor) -> int:
	return _course.actors.find(actor)


func _actors_at(indexes: Array) -> Array[_Rooms._Actor]:
	var actors: Array[_Rooms._Actor] = []
	for index: int in indexes:
		if index >= 0 and index < _course.actors.size():
			actors.append(_course.actors[index])
	return actors


func _tell(type: String, value: Variant) -> void:
	var signals := {
		"pickup": picked_up,
		"lock": unlocked,
		"checkpoint": checkpoint_reached,
		"spring": sprung,
		"door": door_entered,
		"goal": goal_reached,
		"room": room_entered,
		"respawn": respawned,
	}
	_channel.emit(signals[type], value.merged({ "x": body.x, "y": body.y }) if type == "respawn" else value)
