@tool
class_name FramefallBody
## A box that runs, jumps and falls in fixed, swept ticks, so that it moves the same at any frame rate.

## With the fall's "height" and "time_ms", measured from its highest point.
signal landed(landing: Dictionary, late_ms: float)
## It has come onto a hazard. "x" and "y" are where its feet were at the end of that tick.
signal hazard_touched(feet: Dictionary, late_ms: float)
## It has left the map by the bottom or, top-down, by any side.
signal fell_off(feet: Dictionary, late_ms: float)
## After the tick's other signals. A graph's parameters that are set here change at the same moments at any frame rate.
signal ticked(body: FramefallBody, late_ms: float)

const _Checks := preload("checks.gd")
const _Events := preload("events.gd")
const _Input := preload("body_input.gd")
const _Numbers := preload("numbers.gd")
const _Offset := preload("offset.gd")
const _Physics := preload("physics.gd")
const _Settings := preload("body_settings.gd")
const _State := preload("body_state.gd")
const _Step := preload("body_step.gd")

const _TOLERANCE_MS := preload("clip.gd").TOLERANCE_MS
## Time is counted in thousandths of a tick, of which a whole number of milliseconds is a whole number.
const _UNITS_PER_TICK := 1000.0
const _UNITS_PER_MS := _State.TICKS_PER_SECOND
## A tick's motion is rounded, or the noise of how its time was cut could decide whether the body clears a corner.
const _MOTION_STEPS_PER_PIXEL := 1e9

## False if its map or a setting was refused. It then stands still.
var is_valid := true
## To be read. In a playthrough, they change with the room and with pickups.
var settings: _Settings:
	get: return _physics.settings
## The middle of the feet. Setting it moves the body by hand, keeping its velocity.
var x: float:
	get: return _state.x
	set(value):
		if _Checks.finite("x", value):
			_state.place(value, _state.y)
var y: float:
	get: return _state.y
	set(value):
		if _Checks.finite("y", value):
			_state.place(_state.x, value)
## Setting it throws the body, which keeps that speed until it is steered or lands.
var vx: float:
	get: return _state.vx
	set(value):
		if _Checks.finite("vx", value):
			_state.vx = value
			_state.thrown = true
			_state.climbing = false
			_state.dash_ticks = 0
## It may be set above max_fall_speed, which limits only what gravity adds.
var vy: float:
	get: return _state.vy
	set(value):
		if _Checks.finite("vy", value):
			_state.vy = value
			_state.end_moves()
			_state.thrown = _state.thrown or settings.top_down
var grounded: bool:
	get: return _state.grounded
var climbing: bool:
	get: return _state.climbing
var dashing: bool:
	get: return _state.dash_ticks > 0
var wall_sliding: bool:
	get: return _state.wall_sliding
## The last tick's path overlapped a hazard. An update may hold many ticks: [signal hazard_touched] misses none.
var on_hazard: bool:
	get: return _state.on_hazard
var off_map: bool:
	get: return _state.off_map
## It is held at a chunk that is not loaded.
var waiting: bool:
	get: return _state.waiting
## Between the last two ticks, for smooth drawing.
var draw_x: float:
	get: return _between(_state.previous_x, _state.x)
var draw_y: float:
	get: return _between(_state.previous_y, _state.y)
## How much of the next tick has passed, from 0 up to 1.
var tick_share: float:
	get: return maxf(_carried_units, 0.0) / _UNITS_PER_TICK

var _physics: _Physics
var _state: _State
var _dispatcher := _Events._Dispatcher.new()
var _channel := _Events._Channel.new(_dispatcher)
var _input := _Input.new()
var _motion := _Offset.new()
var _carried_units := 0.0


## Takes a [FramefallTileMap], or what one takes. [param options] has the settings, as a map's "body" does, and the "x" and
## "y" of the feet.
func _init(map: Variant, options := {}) -> void:
	if map is _Physics:
		_physics = map
	else:
		_physics = _alone_in(map if map is FramefallTileMap else FramefallTileMap.new(map), options)
	_state = _physics.body


## Puts the body there at rest, with no path from where it was.
func move_to(to_x: float, to_y: float) -> void:
	if _Checks.finite("x", to_x) and _Checks.finite("y", to_y):
		_state.place_at_rest(to_x, to_y)


## [param input] may have "move" and "move_y", from -1 to 1, and "jump", "drop" and "dash". With a [param player], it
## updates that too, tick by tick, and is moved by its frames' motion.
func update(delta_ms: float, input := {}, player: FramefallPlayer = null) -> void:
	if _dispatcher.allows("update") and _Checks.delta(delta_ms):
		_dispatcher.late_ms = delta_ms
		_spend(input, player)


## A plain JSON value, for [method restore] on this body or another with the same map and settings.
func save() -> Dictionary:
	if not _dispatcher.allows("save"):
		return {}
	return { "state": _state.save(), "motion": [_motion.x, _motion.y], "carriedUnits": _carried_units }


## False if it is refused.
func restore(snapshot: Dictionary) -> bool:
	if not _dispatcher.allows("restore"):
		return false
	_state.restore(snapshot.state)
	_motion.x = snapshot.motion[0]
	_motion.y = snapshot.motion[1]
	_carried_units = snapshot.carriedUnits
	return true


func _alone_in(map: FramefallTileMap, options: Dictionary) -> _Physics:
	var physics := _Physics.new()
	physics.cells = map._cells
	is_valid = (
		map.is_valid
		and physics.settings.read(options, physics.cells.is_top_down)
		and _Checks.finite("x", options.get("x", 0))
		and _Checks.finite("y", options.get("y", 0))
	)
	if is_valid:
		physics.body.place_at_rest(options.get("x", 0), options.get("y", 0))
	return physics


func _shorten_piece(outer: _Events._Dispatcher) -> void:
	outer.piece_ms = minf(outer.piece_ms, (_UNITS_PER_TICK - _carried_units) / _UNITS_PER_MS)


func _spend(input: Dictionary, player: FramefallPlayer) -> void:
	if not _input.read(input):
		return
	_Step.read_keys(_state, _input, _physics.settings)

	var left_ms := _dispatcher.late_ms
	var units := _carried_units + left_ms * _UNITS_PER_MS
	var ticks := floori((units + _TOLERANCE_MS * _UNITS_PER_MS) / _UNITS_PER_TICK)
	_carried_units = units - ticks * _UNITS_PER_TICK
	for done in range(1, ticks + 1):
		_dispatcher.late_ms = maxf(units - done * _UNITS_PER_TICK, 0.0) / _UNITS_PER_MS
		_dispatcher.piece_ms = maxf(left_ms - _dispatcher.late_ms, 0.0)
		if player:
			_play(player)
		left_ms = _dispatcher.late_ms
		if is_valid:
			_tick()
	_dispatcher.late_ms = 0.0
	_dispatcher.piece_ms = left_ms
	if player:
		_play(player)


func _play(player: FramefallPlayer) -> void:
	player._spend_piece(_dispatcher)
	_motion.x += player.motion_x
	_motion.y += player.motion_y


func _tick() -> void:
	var was_on_hazard := _state.on_hazard
	var was_off_map := _state.off_map
	_state.previous_x = _state.x
	_state.previous_y = _state.y
	_motion.x = _Numbers.rounded(_motion.x * _MOTION_STEPS_PER_PIXEL) / _MOTION_STEPS_PER_PIXEL
	_motion.y = _Numbers.rounded(_motion.y * _MOTION_STEPS_PER_PIXEL) / _MOTION_STEPS_PER_PIXEL
	var landing := _physics.tick(_input, _motion)
	_motion.x = 0.0
	_motion.y = 0.0
	if landing:
		_channel.emit(landed, landing)
	if _state.on_hazard and not was_on_hazard:
		_channel.emit(hazard_touched, { "x": x, "y": y })
	if _state.off_map and not was_off_map:
		_channel.emit(fell_off, { "x": x, "y": y })
	_channel.emit(ticked, self)


func _between(previous: float, current: float) -> float:
	return previous + (current - previous) * maxf(_carried_units, 0.0) / _UNITS_PER_TICK
