@tool
const _Cells := preload("cells.gd")
const _Input := preload("body_input.gd")
const _Kinds := preload("cell_kinds.gd")
const _Move := preload("body_move.gd")
const _Settings := preload("body_settings.gd")
const _State := preload("body_state.gd")

const SKIN_PX := _Move.SKIN_PX
const TICK_SECONDS := _State.TICK_SECONDS


## A ladder is held by the body's middle. One that is still rising takes none, or it could never jump off.
static func grabs_ladder(state: _State, cells: _Cells, settings: _Settings, move_y: float) -> bool:
	if move_y == 0.0 or state.vy < 0.0:
		return false
	if move_y < 0.0:
		return _highest_rung(state, cells, settings, -SKIN_PX) != null
	return _is_rung(cells, cells.column_at(state.x), cells.row_at(state.y + SKIN_PX))


static func holds_ladder(state: _State, cells: _Cells, settings: _Settings) -> bool:
	return _highest_rung(state, cells, settings, SKIN_PX) != null


## One tick on a ladder. The body lets go where it steps onto a floor, at either end.
static func climb(state: _State, cells: _Cells, settings: _Settings, input: _Input) -> _Move._Stop:
	var column := cells.column_at(state.x)
	state.vx = _Input.tilt(input.move) * settings.climb_speed
	state.vy = _Input.tilt(input.move_y) * settings.climb_speed
	var wanted := state.vy * TICK_SECONDS
	var to_top := _ladder_top(state, cells, settings, state.y + wanted) - state.y if wanted < 0.0 else -INF
	var to_foot := _ladder_foot(state, cells, state.y + wanted) - state.y if wanted > 0.0 else INF
	var dy := minf(maxf(wanted, minf(to_top, 0.0)), to_foot)
	var stop := _Move.move_body(state, cells, settings, state.vx * TICK_SECONDS, dy, to_foot < INF)
	if stop == _Move._Stop.UNKNOWN:
		return stop

	var is_at_top := wanted <= to_top + SKIN_PX
	var is_at_foot := stop == _Move._Stop.FLOOR and not _is_rung(cells, column, cells.row_at(state.y + SKIN_PX))
	if stop != _Move._Stop.NOTHING and not is_at_foot and input.move == 0.0:
		_centre(state, cells, settings, column)
	if is_at_top:
		state.vy = 0.0
	state.grounded = (is_at_top or is_at_foot) and _Move.is_supported(state, cells, settings, false)
	state.climbing = not state.grounded
	state.thrown = false
	state.jumping = false
	state.coyote_ticks = 0
	state.fall_from_y = state.y
	state.fall_ticks = 0
	return stop


## Eases a body that has caught on the rim of a shaft into it.
static func _centre(state: _State, cells: _Cells, settings: _Settings, column: int) -> void:
	var reach := settings.climb_speed * TICK_SECONDS
	var offset := (column + 0.5) * cells.tile_width - state.x
	_Move.move_body(state, cells, settings, clampf(offset, -reach, reach), 0.0)


## Where the ladder that the body holds ends, looking no higher than [param limit_y].
static func _ladder_top(state: _State, cells: _Cells, settings: _Settings, limit_y: float) -> float:
	var rung: Variant = _highest_rung(state, cells, settings, SKIN_PX)
	if rung == null:
		return state.y
	var row: int = rung
	while row * cells.tile_height >= limit_y - SKIN_PX and _is_rung(cells, cells.column_at(state.x), row - 1):
		row -= 1
	return row * cells.tile_height


## Where the ladder under the feet ends, looking no lower than [param limit_y]. INF if there is none.
static func _ladder_foot(state: _State, cells: _Cells, limit_y: float) -> float:
	var first_row := cells.row_at(state.y + SKIN_PX)
	var row := first_row
	while (row == first_row or row * cells.tile_height <= limit_y) and _is_rung(cells, cells.column_at(state.x), row):
		row += 1
	return row * cells.tile_height if row > first_row else INF


## The highest row of ladder between the head and [param past_feet] pixels below the feet, or null.
static func _highest_rung(state: _State, cells: _Cells, settings: _Settings, past_feet: float) -> Variant:
	var column := cells.column_at(state.x)
	var first_row := maxi(cells.row_at(state.y - settings.height + SKIN_PX), cells.first_row)
	for row in range(first_row, mini(cells.row_at(state.y + past_feet), cells.last_row) + 1):
		if _is_rung(cells, column, row):
			return row
	return null


## A one-way tile that a ladder leads up to is that ladder's top.
static func _is_rung(cells: _Cells, column: int, row: int) -> bool:
	var traits := cells.shape_at(column, row).traits
	return traits & _Kinds.LADDER or (traits == _Kinds.ONE_WAY and cells.shape_at(column, row + 1).traits & _Kinds.LADDER)
