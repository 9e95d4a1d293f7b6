@tool
## One tick of a body. A landing is a fall's "height" and "time_ms", from its highest point, and is empty for none.

const _Cells := preload("cells.gd")
const _Climbing := preload("climbing.gd")
const _Input := preload("body_input.gd")
const _Jumping := preload("jumping.gd")
const _Kinds := preload("cell_kinds.gd")
const _Move := preload("body_move.gd")
const _Numbers := preload("numbers.gd")
const _Offset := preload("offset.gd")
const _Settings := preload("body_settings.gd")
const _State := preload("body_state.gd")
const _TopDown := preload("top_down.gd")

const TICK_SECONDS := _State.TICK_SECONDS
const NO_LANDING := {}


## Apart from the tick, so that a press between two ticks is kept.
static func read_keys(state: _State, input: _Input, settings: _Settings) -> void:
	if input.jump and not state.jump_held:
		state.press_ticks = 1 + _State.ticks_in(settings.jump_buffer_ms)
	state.jump_held = input.jump
	state.dash_pressed = state.dash_pressed or (input.dash and not state.dash_held)
	state.dash_held = input.dash


## Returns the landing that it ends in. [param motion] is what an animation moves the body by.
static func tick(state: _State, cells: _Cells, settings: _Settings, input: _Input, motion: _Offset) -> Dictionary:
	var around := 0 if state.grounded and not cells.may_be_unknown else _Move.traits_around(state, cells, settings)
	state.waiting = (around & _Kinds.UNKNOWN) != 0
	if state.waiting:
		return NO_LANDING

	var before := state.copy() if cells.may_be_unknown else []
	state.on_hazard = false
	if around & _Kinds.PARTIAL and not state.grounded:
		_Move.stand_on_slope(state, cells, settings)
	if motion.x != 0.0 or motion.y != 0.0:
		var follows := state.grounded and motion.y >= 0.0 and not settings.top_down
		_Move.move_body(state, cells, settings, motion.x, motion.y, false, follows)
	var landing := _advance(state, cells, settings, input)
	state.off_map = _Move.is_off_map(state, cells, settings)
	state.press_ticks = maxi(state.press_ticks - 1, 0)
	state.dash_pressed = false
	if state.waiting and before:
		_wait(state, before)
	return landing


## A body that waits has come up to the chunk's edge, and is otherwise as it was.
static func _wait(state: _State, before: Array) -> void:
	const KEPT := [&"x", &"y", &"climbing", &"on_hazard", &"off_map", &"waiting"]
	var values := KEPT.map(state.get)
	state.go_back_to(before)
	for index in KEPT.size():
		state.set(KEPT[index], values[index])


static func _advance(state: _State, cells: _Cells, settings: _Settings, input: _Input) -> Dictionary:
	state.wall_sliding = false
	_face(state, settings.top_down, input)
	if not settings.top_down:
		state.climbing = state.climbing and _Climbing.holds_ladder(state, cells, settings)
		if state.press_ticks > 0:
			_Jumping.try_jump(state, cells, settings)
	if state.dash_pressed:
		_try_dash(state, settings)
	if state.dash_ticks > 0:
		return _dash(state, cells, settings, input)
	if not settings.top_down:
		state.climbing = state.climbing or _Climbing.grabs_ladder(state, cells, settings, input.move_y)
		if not state.climbing:
			return _run_and_fall(state, cells, settings, input)
	state.restore_moves()
	state.wall_jump_ticks = 0
	var go := _TopDown.walk if settings.top_down else _Climbing.climb
	state.waiting = go.call(state, cells, settings, input) == _Move._Stop.UNKNOWN
	return NO_LANDING


static func _face(state: _State, top_down: bool, input: _Input) -> void:
	if state.dash_ticks > 0 or state.wall_jump_ticks > 0 or (input.move == 0.0 and (not top_down or input.move_y == 0.0)):
		return
	var length := _Numbers.length_of(input.move, input.move_y) if top_down else absf(input.move)
	state.facing_x = input.move / length
	state.facing_y = input.move_y / length if top_down else 0.0


static func _run_and_fall(state: _State, cells: _Cells, settings: _Settings, input: _Input) -> Dictionary:
	var move := 0.0 if state.wall_jump_ticks > 0 else _Input.tilt(input.move)
	var dx := _run(state, settings, move)
	var dy := _Jumping.fall(state, settings)
	var slide_speed := settings.wall_slide_speed
	var may_slide := slide_speed > 0.0 and state.vy > slide_speed and move != 0.0
	if may_slide and _Move.is_at_wall(state, cells, settings, signf(move)):
		state.vy = slide_speed
		state.wall_sliding = true
		dy = minf(dy, slide_speed * TICK_SECONDS)
	var y := state.y
	var vy := state.vy
	var stop := _Move.move_body(state, cells, settings, dx, dy, input.drop, true)
	if stop == _Move._Stop.CEILING and settings.corner_nudge > 0.0:
		stop = _Jumping.round_corner(state, cells, settings, y + dy - state.y, vy)
	return _end_move(state, cells, settings, input, stop, dy)


static func _run(state: _State, settings: _Settings, move: float) -> float:
	state.thrown = state.thrown and move == 0.0
	if not state.thrown:
		var rate := settings.acceleration_for(move != 0.0, state.grounded and state.vy >= 0.0)
		var reach := INF if rate == 0.0 else rate * TICK_SECONDS
		state.vx = minf(state.vx + reach, maxf(move * settings.run_speed, state.vx - reach))
	return state.vx * TICK_SECONDS


static func _try_dash(state: _State, settings: _Settings) -> void:
	if state.dash_used or settings.dash_speed == 0.0 or settings.dash_ms == 0.0:
		return
	state.end_moves()
	state.dash_ticks = maxi(_State.ticks_in(settings.dash_ms), 1)
	state.dash_used = true


static func _dash(state: _State, cells: _Cells, settings: _Settings, input: _Input) -> Dictionary:
	state.vx = state.facing_x * settings.dash_speed
	state.vy = state.facing_y * settings.dash_speed
	state.thrown = false
	var follow := state.grounded and not settings.top_down
	var stop := _Move.move_body(state, cells, settings, state.vx * TICK_SECONDS, state.vy * TICK_SECONDS, input.drop, follow)
	state.dash_ticks -= 1
	if state.dash_ticks == 0 and settings.dash_speed > settings.run_speed:
		# Or a body that is slow to brake would go much further than the dash.
		state.vx *= settings.run_speed / settings.dash_speed
		state.vy *= settings.run_speed / settings.dash_speed
	state.waiting = stop == _Move._Stop.UNKNOWN
	if settings.top_down or state.waiting:
		return NO_LANDING
	var is_on_floor := _Move.is_supported(state, cells, settings, input.drop)
	return _end_move(state, cells, settings, input, _Move._Stop.FLOOR if is_on_floor else _Move._Stop.NOTHING, 0.0)


static func _end_move(
	state: _State, cells: _Cells, settings: _Settings, input: _Input, stop: _Move._Stop, dy: float
) -> Dictionary:
	state.waiting = stop == _Move._Stop.UNKNOWN
	if state.waiting:
		return NO_LANDING

	var landed := stop == _Move._Stop.FLOOR
	var landing := _follow_fall(state, landed, dy)
	state.grounded = (landed or dy == 0.0) and _Move.is_supported(state, cells, settings, input.drop)
	state.wall_sliding = state.wall_sliding and not landed
	state.jumping = state.jumping and state.vy < 0.0
	state.sprung = state.sprung and state.vy < 0.0
	state.thrown = state.thrown and not landed
	state.coyote_ticks = _State.ticks_in(settings.coyote_ms) if landed else maxi(state.coyote_ticks - 1, 0)
	state.wall_jump_ticks = 0 if landed else maxi(state.wall_jump_ticks - 1, 0)
	if landed and state.dash_ticks == 0:
		state.restore_moves()
	return landing


static func _follow_fall(state: _State, landed: bool, dy: float) -> Dictionary:
	state.fall_ticks += 1
	if dy > 0.0 and not landed:
		return NO_LANDING
	var landing := NO_LANDING
	if landed and not state.grounded:
		var time_ms := state.fall_ticks * 1000.0 / _State.TICKS_PER_SECOND
		landing = { "height": maxf(state.y - state.fall_from_y, 0.0), "time_ms": time_ms }
	state.fall_from_y = state.y
	state.fall_ticks = 0
	return landing
