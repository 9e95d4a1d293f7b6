@tool
## A cell that a body already overlaps does not stop it, so one that grows must not grow into a wall.

const _Box := preload("box.gd")
const _Cells := preload("cells.gd")
const _Move := preload("body_move.gd")
const _Offset := preload("offset.gd")
const _Rooms := preload("rooms.gd")
const _Settings := preload("body_settings.gd")
const _State := preload("body_state.gd")

const SKIN_PX := _Move.SKIN_PX
## How many places [method grow_nearby] finds before it gives up.
const _MOST_PLACES := 1024
const _WAYS: Array[Vector2i] = [Vector2i.LEFT, Vector2i.RIGHT, Vector2i.UP, Vector2i.DOWN]


## Eases a body that had the size of [param from] out of the way of what is round it. False if it does not fit.
static func grow(state: _State, cells: _Cells, from: _Settings, to: _Settings) -> bool:
	var width := minf(from.width, to.width)
	var height := minf(from.height, to.height)
	return (
		_widen(state, cells, _Move.box_of(state, width, height), to.width - width)
		and _heighten(state, cells, _Move.box_of(state, to.width, height), to.height - height)
	)


## Puts it at the nearest place in the room where it can stand at its new size. The old box feels its way there by half
## tiles, through no wall, lock or hazard. If there is none, it is put at the spot.
static func grow_nearby(state: _State, cells: _Cells, spot: _Rooms._Spot, from: _Settings, to: _Settings) -> void:
	var width := minf(from.width, to.width)
	var height := minf(from.height, to.height)
	var room := spot.room
	var step := minf(room.cells.tile_width, room.cells.tile_height) / 2.0
	var places: Array[_Offset] = [_Offset.new(spot.x, spot.y)]
	var seen := { 0: true }
	# The list grows meanwhile.
	for place: _Offset in places:
		state.place_at_rest(place.x, place.y)
		var box := _Move.box_of(state, width, height)
		if grow(state, cells, from, to) and _stands_safely(state, cells, to):
			return
		for way: Vector2i in _WAYS:
			var end := FramefallTileMap._trace_through(cells, box, way.x * step, way.y * step, true)
			var x := end.x + width / 2.0
			var y := end.feet
			if end.hazard or x < room.left or x > room.right or y <= room.top or y > room.bottom:
				continue
			var key := floori((x - spot.x) / step + 0.5) * 4 * _MOST_PLACES + floori((y - spot.y) / step + 0.5)
			if key not in seen and places.size() < _MOST_PLACES:
				seen[key] = true
				places.append(_Offset.new(x, y))
	state.place_at_rest(spot.x, spot.y)


static func _stands_safely(state: _State, cells: _Cells, settings: _Settings) -> bool:
	var box := _Move.box_of(state, settings.width, settings.height)
	var end := FramefallTileMap._trace_through(cells, box, 0.0, 0.0 if settings.top_down else 1.0)
	return (end.landed or settings.top_down) and not end.hazard


## The old box slides left, right and left again, and the new one takes the span that it has swept.
static func _widen(state: _State, cells: _Cells, box: _Box, by: float) -> bool:
	if by == 0.0:
		return true
	var first := FramefallTileMap._trace_through(cells, box, -by / 2.0, 0.0)
	var right := FramefallTileMap._trace_through(cells, _Box.new(first.x, first.y, box.width, box.height), by, 0.0)
	var left := FramefallTileMap._trace_through(cells, _Box.new(right.x, right.y, box.width, box.height), -by, 0.0)
	if left.hit_x and right.x - left.x < by - SKIN_PX:
		return false
	if first.hit_x or right.hit_x:
		state.x = left.x + (box.width + by) / 2.0
	if left.feet < state.y - SKIN_PX:
		state.y = left.feet
	return true


static func _heighten(state: _State, cells: _Cells, box: _Box, by: float) -> bool:
	var up := FramefallTileMap._trace_through(cells, box, 0.0, -by)
	var lacking := by - (box.y - up.y)
	if not up.hit_y or lacking <= SKIN_PX:
		return true
	var down := FramefallTileMap._trace_through(cells, box, 0.0, lacking)
	if down.y - box.y < lacking - SKIN_PX:
		return false
	state.y = down.feet
	return true
