@tool
const _Box := preload("box.gd")
const _Cells := preload("cells.gd")
const _Move := preload("body_move.gd")
const _Settings := preload("body_settings.gd")
const _State := preload("body_state.gd")

const TICK_SECONDS := _State.TICK_SECONDS
## What is left of a jump's speed when the key is let go early.
const RELEASED_JUMP_SHARE := 0.5
## The key towards the wall is still down after a jump off it, and would undo the jump at once.
const WALL_JUMP_MS := 150.0


## Starts the first jump that it can: off the ground, off a wall, or in the air.
static func try_jump(state: _State, cells: _Cells, settings: _Settings) -> void:
	if _has_footing(state, cells, settings):
		_start_jump(state, settings)
		return
	var wall := _side_of_wall(state, cells, settings) if settings.wall_jump_speed > 0.0 else 0.0
	if wall != 0.0:
		_start_jump(state, settings)
		state.vx = -wall * settings.wall_jump_speed
		state.facing_x = -wall
		state.thrown = true
		state.wall_jump_ticks = _State.ticks_in(WALL_JUMP_MS)
	elif state.air_jumps_used + 1 <= settings.air_jumps:
		_start_jump(state, settings)
		state.air_jumps_used += 1


static func throw_up(state: _State, settings: _Settings, height: float) -> void:
	state.end_moves()
	state.vy = -sqrt(2.0 * settings.gravity * height)
	state.sprung = true
	state.grounded = false
	state.coyote_ticks = 0


## Applies gravity, and returns how far the tick moves down.
static func fall(state: _State, settings: _Settings) -> float:
	if state.jumping and not state.jump_held:
		state.vy *= RELEASED_JUMP_SHARE
		state.jumping = false
	var gravity := settings.gravity
	var from := state.vy
	var floats := state.jump_held and not state.sprung and settings.apex_gravity > 0.0 and settings.apex_speed > 0.0
	if floats and absf(from) < settings.apex_speed:
		return _pull(state, settings, settings.apex_gravity, TICK_SECONDS)
	if from >= 0.0:
		return _pull(state, settings, settings.fall_gravity if settings.fall_gravity else gravity, TICK_SECONDS)
	if not floats or from + gravity * TICK_SECONDS <= -settings.apex_speed:
		return _pull(state, settings, gravity, TICK_SECONDS)
	# Gravity changes within the tick, or the jump would miss its height.
	var seconds := (-settings.apex_speed - from) / gravity
	return _pull(state, settings, gravity, seconds) + _pull(state, settings, settings.apex_gravity, TICK_SECONDS - seconds)


## For a body that a ceiling has stopped [param dy] short: moves it aside by the fewest pixels that let it rise on.
static func round_corner(state: _State, cells: _Cells, settings: _Settings, dy: float, vy: float) -> _Move._Stop:
	var box := _Move.box_of(state, settings.width, settings.height)
	var most := minf(settings.corner_nudge, settings.width)
	for pixels in range(1, ceili(most + 1.0)):
		for side: float in [state.facing_x, -state.facing_x]:
			var dx := side * minf(pixels, most)
			if FramefallTileMap._trace_through(cells, box, dx, 0.0).hit_x:
				continue
			var aside := _Box.new(box.x + dx, box.y, box.width, box.height)
			if FramefallTileMap._trace_through(cells, aside, 0.0, minf(dy, -1.0)).hit_y:
				continue
			_Move.move_body(state, cells, settings, dx, 0.0)
			state.vy = vy
			return _Move.move_body(state, cells, settings, 0.0, dy)
	return _Move._Stop.CEILING


static func _has_footing(state: _State, cells: _Cells, settings: _Settings) -> bool:
	if state.climbing:
		return true
	# A body just put on a floor is not grounded until its first tick has ended.
	return state.vy >= 0.0 and (state.coyote_ticks > 0 or _Move.is_supported(state, cells, settings, false))


## Between two walls, the one that it faces.
static func _side_of_wall(state: _State, cells: _Cells, settings: _Settings) -> float:
	var ahead := state.facing_x
	if _Move.is_at_wall(state, cells, settings, ahead):
		return ahead
	return -ahead if _Move.is_at_wall(state, cells, settings, -ahead) else 0.0


static func _start_jump(state: _State, settings: _Settings) -> void:
	state.end_moves()
	state.vy = -_jump_speed(settings)
	state.jumping = true
	state.press_ticks = 0
	state.coyote_ticks = 0


## The speed at which a held jump peaks at its height.
static func _jump_speed(settings: _Settings) -> float:
	var apex_gravity := settings.apex_gravity
	if apex_gravity == 0.0 or settings.apex_speed == 0.0:
		return sqrt(2.0 * settings.gravity * settings.jump_height)
	var apex_height := minf(settings.apex_speed * settings.apex_speed / (2.0 * apex_gravity), settings.jump_height)
	return sqrt(2.0 * apex_gravity * apex_height + 2.0 * settings.gravity * (settings.jump_height - apex_height))


static func _pull(state: _State, settings: _Settings, gravity: float, seconds: float) -> float:
	var from := state.vy
	var pulled := from + gravity * seconds
	if from < 0.0 and pulled > 0.0:
		# The tick ends at the very top, so that a jump of 48 px gets onto a ledge of 48 px.
		state.vy = 0.0
		return -(from * from) / (2.0 * gravity)
	state.vy = maxf(from, minf(pulled, settings.max_fall_speed))
	return (from + state.vy) / 2.0 * seconds
