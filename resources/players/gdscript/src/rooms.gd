@tool
## What a playthrough reads from its maps, once.

const _CellSources := preload("cell_sources.gd")
const _Cells := preload("cells.gd")
const _Checks := preload("checks.gd")
const _Edges := preload("edges.gd")
const _Numbers := preload("numbers.gd")
const _Settings := preload("body_settings.gd")
const _Track := preload("track.gd")

const BEHAVIOR_KINDS := ["pickup", "lock", "door", "checkpoint", "spring", "mover", "goal"]
const MOVER_ACTS := ["blocked", "oneWay", "hazard"]
## A point that was put on a floor by eye may lie a little way into it, so it counts this far around, in tiles.
const POINT_RADIUS := 0.25
## Sines differ in their last bits from one engine to the next, so a turned box is rounded.
const TURNED_STEPS_PER_PIXEL := 1024.0


## Its edges, and all that it holds, are in its own pixels.
class _Room extends _Edges:
	var name: String
	## Where its own 0, 0 lies in the world.
	var x := 0.0
	var y := 0.0
	var depth := 0.0
	var cells: _Cells
	var spawn: Dictionary
	var body: Dictionary
	## Its body's, before any pickup.
	var settings := _Settings.new()
	var objects: Array = []
	var actors: Array[_Actor] = []


## An object that has a behaviour. The edges are those of its box.
class _Actor extends _Edges:
	var object: Dictionary
	var behavior: Dictionary
	var kind: String
	## A mover's.
	var track: _Track
	var room: _Room:
		get: return _room.get_ref()

	## Weak, or the two would keep each other alive.
	var _room: WeakRef

	func _init(its_room: _Room) -> void:
		_room = weakref(its_room)


## The middle of the feet, in a room's own pixels.
class _Spot:
	var room: _Room
	var x: float
	var y: float

	func _init(its_room: _Room, across: float, down: float) -> void:
		room = its_room
		x = across
		y = down


## The room where play begins comes first. There are none if anything is refused.
static func read(json: Variant, maps: Dictionary) -> Array[_Room]:
	var rooms: Array[_Room] = []
	if not (json is Dictionary and "rooms" in json):
		rooms.append(_read_room(json))
	elif _Checks.format(json, "framefall.rooms"):
		for entry: Dictionary in json.rooms:
			rooms.append(_read_placed_room(entry, maps))
			if not rooms[-1]:
				return []
		var start := named(rooms, json.start)
		rooms.erase(start)
		rooms.push_front(start)
	if null in rooms:
		rooms.clear()
	return rooms


## Null, with an error, if there is none.
static func named(rooms: Array[_Room], name: String) -> _Room:
	var names := rooms.map(func(room: _Room) -> String: return room.name)
	return rooms[names.find(name)] if _Checks.one_of("room", name, names) else null


## The middle of its bottom edge, where a door or a checkpoint puts the feet.
static func foot_of(room: _Room, object: Dictionary) -> _Spot:
	var edges := _edges_of(object)
	return _Spot.new(room, (edges.left + edges.right) / 2.0, edges.bottom)


static func _read_placed_room(entry: Dictionary, maps: Dictionary) -> _Room:
	var room := _read_room(maps[entry.name]) if _Checks.one_of("map of the room", entry.name, maps.keys()) else null
	if not room:
		return null
	var map: Dictionary = maps[entry.name]
	# A world is laid out as it is seen, and played on the ground.
	var place := FramefallProjection.unproject(map, entry.x, entry.y)
	room.name = entry.name
	room.depth = entry.get("depth", 0)
	room.x = place.x
	room.y = place.y
	if "orientation" not in map:
		var left: float = entry.get("left", 0)
		var top: float = entry.get("top", 0)
		room.set_edges(left, top, left + entry.width, top + entry.height)
	return room


static func _read_room(source: Variant) -> _Room:
	var cells := _CellSources.cells_of(source)
	if not cells:
		return null
	var room := _Room.new()
	room.name = source.get("name", "")
	room.set_edges(
		cells.first_column * cells.tile_width,
		cells.first_row * cells.tile_height,
		(cells.last_column + 1) * cells.tile_width,
		(cells.last_row + 1) * cells.tile_height
	)
	room.cells = cells
	room.spawn = source.get("spawn", {})
	room.body = source.get("body", {})
	for layer: Dictionary in source.get("layers", []):
		room.objects.append_array(layer.get("objects", []))
	return room if room.objects.all(_add_actor.bind(room)) and room.settings.read(room.body, cells.is_top_down) else null


## False if the object's behaviour is refused.
static func _add_actor(object: Dictionary, room: _Room) -> bool:
	# An object of type "goal" is one without saying so.
	var is_goal: bool = object.get("type", "").strip_edges().to_lower() == "goal"
	if "behavior" not in object and not is_goal:
		return true
	var actor := _Actor.new(room)
	actor.object = object
	actor.behavior = object.get("behavior", { "kind": "goal" })
	var name: Variant = object.name if object.get("name") else object.get("id", object.get("type"))
	if not _check_behavior(actor.behavior, '"%s" in "%s"' % [name, room.name]):
		return false
	actor.kind = actor.behavior.kind
	if actor.kind == "mover":
		actor.track = _Track.new(actor.behavior.path, actor.behavior.periodMs)
		if not _Checks.finite("The length of a mover's path", actor.track.length):
			return false
	var box := _edges_of(object)
	var is_point := box.left == box.right and box.top == box.bottom
	var radius := POINT_RADIUS * minf(room.cells.tile_width, room.cells.tile_height) if is_point else 0.0
	actor.set_edges(box.left - radius, box.top - radius, box.right + radius, box.bottom + radius)
	room.actors.append(actor)
	return true


static func _check_behavior(behavior: Dictionary, where: String) -> bool:
	match behavior.get("kind"):
		"pickup":
			return _Settings.new().read(behavior.get("body", {}), false)
		"spring":
			return _Checks.at_least("The height of %s" % where, behavior.get("height"), 0)
		"mover":
			return (
				_Checks.at_least("The periodMs of %s" % where, behavior.get("periodMs"), 1)
				and _Checks.one_of("way to act of %s:" % where, behavior.get("acts"), MOVER_ACTS)
			)
	return _Checks.one_of("behavior of %s:" % where, behavior.get("kind"), BEHAVIOR_KINDS)


static func _edges_of(object: Dictionary) -> _Edges:
	var pivot: Array = object.get("pivot", [0, 0])
	var left: float = -pivot[0]
	var top: float = -pivot[1]
	var right: float = left + object.get("width", 0)
	var bottom: float = top + object.get("height", 0)
	var corners: Array = object.points if object.get("points") else [[left, top], [right, top], [right, bottom], [left, bottom]]
	var edges := _Edges.new()
	for corner: Array in corners:
		var offset := _turned(corner, object.get("rotation", 0))
		edges.include(object.x + offset[0], object.y + offset[1])
	return edges


static func _turned(point: Array, degrees: float) -> Array:
	if degrees == 0.0:
		return point
	var cosine := cos(degrees * PI / 180.0)
	var sine := sin(degrees * PI / 180.0)
	return [_snap(point[0] * cosine - point[1] * sine), _snap(point[0] * sine + point[1] * cosine)]


static func _snap(pixels: float) -> float:
	return _Numbers.rounded(pixels * TURNED_STEPS_PER_PIXEL) / TURNED_STEPS_PER_PIXEL
