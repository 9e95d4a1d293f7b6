// The scripts that are built into a scene, so that it needs no addon.

export const PARALLAX_SCRIPT = `extends Parallax2D
# Scrolls by the middle of the view, as Framefall does, wherever the map stands and however it is scaled.

func _ready() -> void:
	RenderingServer.frame_pre_draw.connect(_follow_view)

func _follow_view() -> void:
	if is_inside_tree():
		var to_view: Transform2D = get_parent().get_global_transform_with_canvas()
		screen_offset = to_view.affine_inverse() * get_viewport_rect().get_center()
`

export const ROOM_PARALLAX_SCRIPT = `extends Node
# Shows the parallax layers of one room at a time, since those of the others would drift over it.

## While this is on, that is the room nearest to the middle of the view.
@export var follows_view := true

var _current: Node2D

func _process(_delta: float) -> void:
	if not follows_view:
		return
	var world: Node2D = get_parent()
	var middle := world.get_global_transform_with_canvas().affine_inverse() * world.get_viewport_rect().get_center()
	var nearest: Node2D
	var least := INF
	for room: Node2D in _rooms():
		var area: Rect2 = room.transform * room.get_meta("rect")
		var distance := middle.distance_to(middle.clamp(area.position, area.end))
		if room.visible and (distance < least or (distance == least and room == _current)):
			nearest = room
			least = distance
	if nearest != _current:
		show_room(nearest)

func show_room(current: Node2D) -> void:
	_current = current
	for room: Node2D in _rooms():
		for layer: Node2D in room.find_children("*", "Parallax2D", false):
			layer.visible = room == current
			# They drift behind its neighbours.
			if layer.visible:
				get_parent().move_child(room, 0)

func _rooms() -> Array[Node]:
	return get_parent().get_children().filter(func(each: Node) -> bool: return each.has_meta("depth"))
`

export const CHUNKS_SCRIPT = `extends Node
# Keeps the map's layers filled with the chunks that are in view or near it, and with no others.

## A chunk's side, in cells.
@export var size := 64
## The map's cell that is the layers' 0, 0.
@export var first_cell := Vector2i.ZERO
## Areas of the map, in its pixels, that stay loaded out of view.
var kept: Array[Rect2] = []

# By a chunk's place: its layers' cells, by their paths.
var _loaded := {}
# Those with parallax have other cells in view.
@onready var _layers := get_parent().find_children("*", "TileMapLayer")

func _ready() -> void:
	process_physics_priority = -1

func _physics_process(_delta: float) -> void:
	refresh()

## Runs on every physics frame. Call it after moving the view far, to have the ground there at once.
func refresh() -> void:
	var map: Node2D = get_parent()
	var ground: TileMapLayer = map.get_node("FramefallCollision")
	var wanted := {}
	for layer: TileMapLayer in _layers:
		if layer.owner == map:
			_want(wanted, layer, layer.get_global_transform_with_canvas().affine_inverse() * map.get_viewport_rect())
	for area: Rect2 in kept:
		_want(wanted, ground, ground.transform.affine_inverse() * area)
	for place: Vector2i in _loaded.keys():
		if not wanted.has(place):
			_write(_loaded[place], false)
			_loaded.erase(place)
	for place: Vector2i in wanted:
		if not _loaded.has(place):
			var path := "%s.chunks/%d_%d.tres" % [map.scene_file_path.get_basename(), place.x, place.y]
			_loaded[place] = load(path).get_meta("cells") if ResourceLoader.exists(path) else {}
			_write(_loaded[place], true)

func _want(wanted: Dictionary, layer: TileMapLayer, area: Rect2) -> void:
	var cells := Rect2(layer.local_to_map(area.position) + first_cell, Vector2.ZERO)
	for corner: Vector2 in [Vector2(area.end.x, area.position.y), area.end, Vector2(area.position.x, area.end.y)]:
		cells = cells.expand(layer.local_to_map(corner) + first_cell)
	cells = cells.grow(maxf(size / 2.0, 16))
	for y: int in range(floori(cells.position.y / size), floori(cells.end.y / size) + 1):
		for x: int in range(floori(cells.position.x / size), floori(cells.end.x / size) + 1):
			wanted[Vector2i(x, y)] = true

func _write(layers: Dictionary, is_shown: bool) -> void:
	for path: String in layers:
		var layer: TileMapLayer = get_parent().get_node(path)
		var data: PackedByteArray = layers[path]
		for at: int in range(2, data.size(), 12):
			var cell := Vector2i(data.decode_s16(at), data.decode_s16(at + 2))
			var tile := Vector2i(data.decode_u16(at + 6), data.decode_u16(at + 8))
			layer.set_cell(cell, data.decode_u16(at + 4) if is_shown else -1, tile, data.decode_u16(at + 10))
`
