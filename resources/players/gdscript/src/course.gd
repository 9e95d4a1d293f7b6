@tool
extends "physics.gd"
## The rules of a playthrough, and all that it remembers between ticks.

## Once a tick is whole, for each thing that happened in it. The type is a behaviour's kind, "room" or "respawn".
signal happened(type: String, value: Variant)

const _Growing := preload("growing.gd")
const _Jumping := preload("jumping.gd")
const _Movers := preload("movers.gd")
const _Progress := preload("progress.gd")
const _Rooms := preload("rooms.gd")
const _Actor := _Rooms._Actor
const _Room := _Rooms._Room
const _Spot := _Rooms._Spot
const _Scene := preload("scene.gd")
const _Touches := preload("touches.gd")
const _Touch := _Touches._Touch

var rooms: Array[_Room]
## Room by room. A snapshot counts them in this order.
var actors: Array[_Actor] = []
var scene: _Scene
var progress: _Progress
## Since the body entered the room or respawned. Movers go by it.
var room_ticks := 0
var respawn: _Spot
## What the last tick touched. An object acts again only once the body has left it.
var touching: Array[_Actor] = []

var _scenes: Dictionary[_Room, _Scene] = {}
var _locks: Array[_Actor]
## Where each door leads, and the actor that is there. A door that leads nowhere does nothing.
var _targets: Dictionary[_Actor, _Spot] = {}
var _target_actors: Dictionary[_Actor, _Actor] = {}
var _news: Array[Array] = []


func _init(its_rooms: Array[_Room]) -> void:
	rooms = its_rooms
	for room in rooms:
		actors.append_array(room.actors)
	for actor in actors:
		if actor.kind == "lock":
			_locks.append(actor)
		elif actor.kind == "door":
			_link(actor)


## Everything but the body is as if play had begun there.
func begin(spot: _Spot, so_far: _Progress) -> void:
	progress = so_far
	respawn = spot
	touching = []
	_be_in(spot.room)


func tick(input: _Input, motion: _Offset) -> Dictionary:
	var landing := _play_tick(input, motion)
	while _news:
		var news: Array = _news.pop_front()
		happened.emit(news[0], news[1])
	return landing


## For a body that starts or respawns, which would otherwise be crushed for ever.
func make_room_nearby() -> void:
	if not _make_room_on_arrival():
		_Growing.grow_nearby(body, scene, respawn, scene.room.settings, settings)


## A spawn, a checkpoint or a door is placed for the room's own body, which pickups may have made larger.
func _make_room_on_arrival() -> bool:
	return _make_room(scene.room.settings)


func _play_tick(input: _Input, motion: _Offset) -> Dictionary:
	var settings_before := settings
	var used_before := progress.used.size()
	var before := body.copy() if scene.has_locks and progress.items and _locks.any(progress.can_open) else []
	var landing := _Step.NO_LANDING
	var touches: Array[_Touch]
	var is_hurt: bool
	var pushed_legs: int
	while true:
		scene.open(progress.used)
		scene.path.clear()
		scene.path.add(body.x, body.y)
		body.on_hazard = false
		is_hurt = _Movers.advance(body, scene, settings, room_ticks, input.drop)
		pushed_legs = scene.path.xs.size() - 1
		if not is_hurt:
			landing = _Step.tick(body, scene, settings, input, motion)
		touches = _reached(pushed_legs)
		var lock := _first_to_open(touches) if before else null
		if not lock:
			break
		# The tick is run again with the lock open, so that a body with the key loses no speed to it.
		progress.open(lock)
		_note_act(lock)
		body.go_back_to(before)
	room_ticks += 1

	if touches.is_empty():
		touching.clear()
	var has_fallen: bool = landing and landing.height > _Movers.SKIN_PX
	var has_left_path := not touches.is_empty() and _meet(touches, pushed_legs, has_fallen)
	if is_hurt or body.on_hazard:
		return _respawn("hazard")
	if not _follow_rooms():
		return _respawn("fall")
	if progress.used.size() != used_before:
		settings = progress.settings_in(scene.room)
	if not _make_room(settings_before):
		return _respawn("hazard")
	body.off_map = false
	return _Step.NO_LANDING if has_left_path else landing


func _link(door: _Actor) -> void:
	var name: String = door.behavior.get("room", "")
	var found := rooms.find_custom(func(each: _Room) -> bool: return each.name == name if name else each == door.room)
	if found < 0:
		return
	var room := rooms[found]
	for object: Dictionary in room.objects:
		if "id" in object and str(object.id) == str(door.behavior.get("to")):
			_targets[door] = _Rooms.foot_of(room, object)
			for actor in room.actors:
				if is_same(actor.object, object):
					_target_actors[door] = actor
			return


func _first_to_open(touches: Array[_Touch]) -> _Actor:
	for touch in touches:
		if progress.can_open(touch.actor):
			return touch.actor
	return null


## Of what the tick's path has touched, that which comes no later than a hazard, or a door or a spring that acts.
func _reached(pushed_legs: int) -> Array[_Touch]:
	var touches := _Touches.along(scene, settings)
	if touches.is_empty():
		return touches
	var turn := touches.find_custom(_turns_aside)
	var end := maxf(touches[turn].at, pushed_legs) if turn >= 0 else INF
	var reached: Array[_Touch] = []
	for touch in touches:
		if touch.at <= end and not (body.on_hazard and _Touches.is_after_hazard(scene, settings, touch)):
			reached.append(touch)
	return reached


## Whether it would take the body off the rest of its path.
func _turns_aside(touch: _Touch) -> bool:
	var actor := touch.actor
	return actor not in touching and (actor in _targets or (actor.kind == "spring" and not settings.top_down))


## Lets what was touched act, a door or a spring last. True if that has taken the body off the rest of its path.
func _meet(touches: Array[_Touch], pushed_legs: int, has_fallen: bool) -> bool:
	var turns: Array[_Touch] = touches.filter(_turns_aside)
	var was_touching := touching
	touching = []
	for touch in touches:
		touching.append(touch.actor)
		if touch.actor not in was_touching:
			_arrive_at(touch.actor)

	for touch in turns:
		if touch.actor.kind == "door":
			_go_through(touch.actor)
			return true

	if turns:
		# It goes back to where it met the spring, but not into a mover that has pushed it on from there.
		var turn := turns[0]
		body.x = scene.path.xs[pushed_legs] if turn.at < pushed_legs else turn.x
		body.y = scene.path.ys[pushed_legs] if turn.at < pushed_legs else turn.y
		body.on_hazard = false
		_spring(turn.actor)
	elif has_fallen:
		# A body that has never left a spring is thrown again when it lands there.
		var spring := touching.find_custom(func(actor: _Actor) -> bool: return actor.kind == "spring")
		if spring >= 0:
			_spring(touching[spring])
	return not turns.is_empty()


## For a body that was not touching it in the last tick.
func _arrive_at(actor: _Actor) -> void:
	if actor.kind == "pickup" and actor not in progress.used:
		progress.take(actor)
	elif actor.kind == "checkpoint":
		respawn = _Rooms.foot_of(actor.room, actor.object)
	elif actor.kind != "goal":
		return
	_note_act(actor)


func _go_through(door: _Actor) -> void:
	_note_act(door)
	_put(_targets[door])
	body.on_hazard = not _make_room_on_arrival()
	touching.clear()
	if door in _target_actors:
		touching.append(_target_actors[door])


func _spring(spring: _Actor) -> void:
	_Jumping.throw_up(body, settings, spring.behavior.height)
	_note_act(spring)


## Changes the room once the body's middle is in another. False if it has left every room, other than by the top.
func _follow_rooms() -> bool:
	var left := body.x - settings.width / 2.0
	var right := body.x + settings.width / 2.0
	var top := body.y - settings.height
	if scene.is_inside(left, top, right, body.y):
		return true
	var middle := body.y - settings.height / 2.0
	for each in scene.neighbours:
		if body.x >= each.left and body.x < each.right and middle >= each.top and middle < each.bottom:
			if each.room != scene.room:
				_cross_into(each)
			return true
	if body.y <= scene.room.top and not settings.top_down:
		return true
	for each in scene.neighbours:
		if right >= each.left and left < each.right and body.y >= each.top and top < each.bottom:
			return true
	return false


func _cross_into(neighbour: _Scene._Neighbour) -> void:
	body.x -= neighbour.shift.x
	body.previous_x -= neighbour.shift.x
	body.y -= neighbour.shift.y
	body.previous_y -= neighbour.shift.y
	body.fall_from_y -= neighbour.shift.y
	_enter(neighbour.room)


## The tick has no landing then.
func _respawn(cause: String) -> Dictionary:
	var from := { "room": scene.room.name, "x": body.x, "y": body.y }
	_put(respawn)
	_be_in(respawn.room)
	touching.clear()
	make_room_nearby()
	_news.append(["respawn", { "cause": cause, "from": from }])
	return _Step.NO_LANDING


func _put(spot: _Spot) -> void:
	body.place_at_rest(spot.x, spot.y)
	if spot.room != scene.room:
		_enter(spot.room)


func _enter(room: _Room) -> void:
	_be_in(room)
	_news.append(["room", room.name])


func _be_in(room: _Room) -> void:
	if room not in _scenes:
		_scenes[room] = _Scene.new(room, rooms)
	scene = _scenes[room]
	settings = progress.settings_in(room)
	room_ticks = 0


## False if the body has grown since it had those settings, and is crushed.
func _make_room(from: _Settings) -> bool:
	if settings.width <= from.width and settings.height <= from.height:
		return true
	scene.open(progress.used)
	_Movers.place(scene, room_ticks)
	return _Growing.grow(body, scene, from, settings)


func _note_act(actor: _Actor) -> void:
	_news.append([actor.kind, actor.object])
