@tool
const _Cells := preload("cells.gd")
const _Input := preload("body_input.gd")
const _Move := preload("body_move.gd")
const _Numbers := preload("numbers.gd")
const _Settings := preload("body_settings.gd")
const _State := preload("body_state.gd")

const TICK_SECONDS := _State.TICK_SECONDS


## One tick seen from above: no gravity, and the same speed in every direction.
static func walk(state: _State, cells: _Cells, settings: _Settings, input: _Input) -> _Move._Stop:
	var move_x := _Input.tilt(input.move)
	var move_y := _Input.tilt(input.move_y)
	var is_steered := move_x != 0.0 or move_y != 0.0
	state.thrown = state.thrown and not is_steered
	if not state.thrown:
		var speed := settings.run_speed / maxf(_Numbers.length_of(move_x, move_y), 1.0)
		_steer(state, move_x * speed, move_y * speed, settings.acceleration_for(is_steered, true))
	state.grounded = true
	return _Move.move_body(state, cells, settings, state.vx * TICK_SECONDS, state.vy * TICK_SECONDS, input.drop)


static func _steer(state: _State, vx: float, vy: float, acceleration: float) -> void:
	var change := _Numbers.length_of(vx - state.vx, vy - state.vy)
	var share := 1.0 if acceleration == 0.0 else acceleration * TICK_SECONDS / change
	state.vx = state.vx + (vx - state.vx) * share if share < 1.0 else vx
	state.vy = state.vy + (vy - state.vy) * share if share < 1.0 else vy
