@tool
## What ended a move's vertical part. UNDECIDED never leaves this file.
enum _Stop { NOTHING, FLOOR, CEILING, UNKNOWN, UNDECIDED }

const _Box := preload("box.gd")
const _Cells := preload("cells.gd")
const _Kinds := preload("cell_kinds.gd")
const _Numbers := preload("numbers.gd")
const _Outline := preload("outline.gd")
const _Settings := preload("body_settings.gd")
const _State := preload("body_state.gd")
const _Surroundings := preload("surroundings.gd")

const TOUCH_PX := _Outline.TOUCH_PX
const SKIN_PX := _Outline.SKIN_PX


## Sweeps the body, and takes from its velocity what was stopped.
static func move_body(
	state: _State, cells: _Cells, settings: _Settings, dx: float, dy: float, drop := false, follow := false
) -> _Stop:
	# A stick's noise must not hang the body on a corner that it never gets onto.
	var across := dx if absf(dx) > TOUCH_PX else 0.0
	var stop := _move_plainly(state, cells, settings, across, dy, drop)
	if stop == _Stop.UNDECIDED:
		stop = _move_swept(state, cells, settings, across, dy, drop, follow)
	if cells.path:
		cells.path.add(state.x, state.y)
	return stop


static func is_supported(state: _State, cells: _Cells, settings: _Settings, drop: bool) -> bool:
	if _is_on_flat_top(state, cells, settings.width, drop):
		return true
	var left := state.x - settings.width / 2.0
	if not cells.traits_in(left, state.y - SKIN_PX, left + settings.width, state.y + SKIN_PX) & _Kinds.PARTIAL:
		return false
	var ground := _Surroundings.new(cells, _Outline.new(settings.width, settings.height), left, state.y, 0.0, drop).ground
	return ground and ground.known


## Whether a wall lies against its left (-1) or its right (1).
static func is_at_wall(state: _State, cells: _Cells, settings: _Settings, side: float) -> bool:
	var edge := state.x + side * settings.width / 2.0
	var beside := cells.traits_in(edge - SKIN_PX, state.y - settings.height, edge + SKIN_PX, state.y)
	if not beside & (_Kinds.BLOCKED | _Kinds.PARTIAL):
		return false
	var outline := _Outline.new(settings.width, settings.height)
	var wall := _Surroundings.new(cells, outline, state.x - settings.width / 2.0, state.y, side, false).wall
	return wall and wall.known


## The traits of the cells that the body overlaps.
static func traits_around(state: _State, cells: _Cells, settings: _Settings) -> int:
	var half := settings.width / 2.0
	return cells.traits_in(state.x - half, state.y - settings.height, state.x + half, state.y)


## A body put with the middle of its feet on a slope has a corner in it. It is stood on the slope, not let through.
static func stand_on_slope(state: _State, cells: _Cells, settings: _Settings) -> void:
	var outline := _Outline.new(settings.width, settings.height)
	var left := state.x - settings.width / 2.0
	var feet := state.y
	var row := cells.row_at(feet)
	while row >= cells.row_at(feet - SKIN_PX) - 1:
		for column in range(cells.column_at(left), cells.column_at(left + settings.width) + 1):
			var shape := cells.shape_at(column, row)
			if (shape.traits & ~(_Kinds.LADDER | _Kinds.HAZARD)) != _Kinds.PARTIAL:
				continue
			outline.move_to(cells, column, row, shape)
			var under_middle := outline.incline_at(left) + absf(outline.gradient) * settings.width / 2.0
			if outline.spans(left) and state.y <= under_middle + SKIN_PX and feet < outline.bottom:
				feet = minf(feet, outline.top_at(left))
		row -= 1
	if feet < state.y - SKIN_PX:
		var box := box_of(state, settings.width, settings.height)
		state.y = FramefallTileMap._trace_through(cells, box, 0.0, feet - state.y).feet


static func is_off_map(state: _State, cells: _Cells, settings: _Settings) -> bool:
	if cells.row_at(state.y - settings.height) > cells.last_row:
		return true
	return settings.top_down and (
		cells.column_at(state.x + settings.width / 2.0) < cells.first_column
		or cells.column_at(state.x - settings.width / 2.0) > cells.last_column
		or cells.row_at(state.y) < cells.first_row
	)


static func box_of(state: _State, width: float, height: float) -> _Box:
	return _Box.new(state.x - width / 2.0, state.y - height, width, height)


static func _move_swept(
	state: _State, cells: _Cells, settings: _Settings, dx: float, dy: float, drop: bool, follow: bool
) -> _Stop:
	var box := box_of(state, settings.width, settings.height)
	var trace := FramefallTileMap._trace_through(cells, box, dx, dy, drop, follow, cells.path)
	state.on_hazard = state.on_hazard or trace.hazard
	# Sums are taken from the feet, not back from the box, which would round a body that stands still.
	state.x = trace.x + settings.width / 2.0 if trace.hit_x or trace.waiting else state.x + dx
	state.y = trace.feet if trace.hit_y or trace.waiting or absf(trace.feet - state.y - dy) > TOUCH_PX else state.y + dy
	if trace.waiting:
		return _Stop.UNKNOWN
	if trace.hit_x:
		state.vx = 0.0
	if not trace.hit_y:
		return _Stop.NOTHING
	state.vy = 0.0
	return _Stop.FLOOR if trace.landed or trace.lifted else _Stop.CEILING


## Most ticks fly through open air or walk along a flat floor, and need no sweep to tell where they end.
static func _move_plainly(state: _State, cells: _Cells, settings: _Settings, dx: float, dy: float, drop: bool) -> _Stop:
	if absf(dx) > cells.tile_width or absf(dy) > cells.tile_height:
		return _Stop.UNDECIDED
	var y := state.y
	var left := state.x - settings.width / 2.0 + minf(dx, 0.0) - SKIN_PX
	var right := state.x + settings.width / 2.0 + maxf(dx, 0.0) + SKIN_PX
	var top := y - settings.height + minf(dy, 0.0) - SKIN_PX
	var bottom := y + maxf(dy, 0.0) + SKIN_PX
	var is_in_open_air := not state.grounded and not cells.traits_in(left, top, right, bottom) & ~_Kinds.LADDER
	if not is_in_open_air and cells.traits_in(left, top, right, y) & ~_Kinds.LADDER:
		return _Stop.UNDECIDED
	var below := 0 if is_in_open_air else cells.traits_in(left, y, right, bottom) & ~_Kinds.LADDER
	var may_walk := not is_in_open_air and dy > 0.0 and not below & ~(_Kinds.BLOCKED | _Kinds.ONE_WAY)
	var walks := may_walk and _is_on_flat_top(state, cells, settings.width, drop)
	if below and not walks:
		return _Stop.UNDECIDED
	state.x += dx
	if not walks:
		state.y = y + dy
		return _Stop.NOTHING
	# Adding zero turns -0 into 0.
	state.y = _Numbers.rounded(y / cells.tile_height) * cells.tile_height + 0.0
	state.vy = 0.0
	return _Stop.FLOOR


static func _is_on_flat_top(state: _State, cells: _Cells, width: float, drop: bool) -> bool:
	var top := _Numbers.rounded(state.y / cells.tile_height) * cells.tile_height
	if absf(top - state.y) > TOUCH_PX:
		return false
	var traits := cells.traits_in(state.x - width / 2.0, top, state.x + width / 2.0, top + cells.tile_height)
	return traits & _Kinds.BLOCKED or (not drop and (traits & (_Kinds.ONE_WAY | _Kinds.PARTIAL)) == _Kinds.ONE_WAY)
