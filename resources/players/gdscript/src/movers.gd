@tool
## The face of a mover that pushes.
enum _Face { LEFT, RIGHT, TOP, BOTTOM }

const _Kinds := preload("cell_kinds.gd")
const _Move := preload("body_move.gd")
const _Offset := preload("offset.gd")
const _Outline := preload("outline.gd")
const _Scene := preload("scene.gd")
const _Block := _Scene._Block
const _Settings := preload("body_settings.gd")
const _State := preload("body_state.gd")

const SKIN_PX := _Outline.SKIN_PX


class _Push:
	var face: _Face
	var x: float
	var y: float

	func _init(by: _Face, dx: float, dy: float) -> void:
		face = by
		x = dx
		y = dy


## Takes the room's movers through the tick that begins at [param ticks]. True if they crush the body, or a hazard hits it.
static func advance(state: _State, scene: _Scene, settings: _Settings, ticks: int, drop: bool) -> bool:
	if scene.movers.is_empty():
		return false
	if not scene.movers.any(_is_in_lane.bind(state, settings)):
		place(scene, ticks + 1)
		return false
	place(scene, ticks)
	var outline := _Outline.new(settings.width, settings.height)
	var ridden := scene.movers.find_custom(_is_riding.bind(state, outline, settings, drop))
	var is_hurt := false
	for index in scene.movers.size():
		var mover := scene.movers[index]
		scene.ignored = mover
		for offset in mover.actor.track.way_from(ticks):
			var push := _advance_mover(state, mover, offset, outline, settings.width, index == ridden, drop)
			if not push:
				continue
			var is_hazard := (mover.shape.traits & _Kinds.HAZARD) != 0
			if not is_hazard:
				_shove(state, scene, settings, push, index == ridden)
			is_hurt = is_hurt or is_hazard or state.on_hazard or _is_behind(state, outline, settings.width, push.face)
	scene.ignored = null
	return is_hurt


static func place(scene: _Scene, ticks: int) -> void:
	for mover in scene.movers:
		mover.move_to(mover.actor.track.offset_at(ticks))


## Whether the body is within a pixel of the box round all that a mover sweeps.
static func _is_in_lane(mover: _Block, state: _State, settings: _Settings) -> bool:
	var actor := mover.actor
	var span := actor.track.span
	return (
		state.x + settings.width / 2.0 >= actor.left + span.left - 1.0
		and state.x - settings.width / 2.0 <= actor.right + span.right + 1.0
		and state.y >= actor.top + span.top - 1.0
		and state.y - settings.height <= actor.bottom + span.bottom + 1.0
	)


static func _is_riding(mover: _Block, state: _State, outline: _Outline, settings: _Settings, drop: bool) -> bool:
	if settings.top_down or state.climbing or state.vy < 0.0 or not _bears(mover, drop) or absf(state.y - mover.y) > SKIN_PX:
		return false
	outline.move_to(mover, 0, 0, mover.shape)
	return outline.spans(state.x - settings.width / 2.0)


static func _bears(mover: _Block, drop: bool) -> bool:
	return not mover.shape.traits & _Kinds.HAZARD and not (mover.shape.traits & _Kinds.ONE_WAY and drop)


## Moves it one straight leg, leaving the outline round it. Returns how far the body must go to stay out of its way.
static func _advance_mover(
	state: _State, mover: _Block, to: _Offset, outline: _Outline, width: float, is_ridden: bool, drop: bool
) -> _Push:
	var from_x := mover.x
	var from_y := mover.y
	mover.move_to(to)
	var dx := mover.x - from_x
	var dy := mover.y - from_y
	var x := state.x - width / 2.0
	var feet := state.y
	outline.move_to(mover, 0, 0, mover.shape)
	# As the mover sees it, the body comes from here.
	var start_x := x + dx
	var start_feet := feet + dy
	if is_ridden and outline.spans(start_x) and absf(start_feet - outline.peak_y) <= SKIN_PX:
		return _Push.new(_Face.TOP, dx, outline.peak_y - feet)

	var time := outline.entry_time(start_x, start_feet, -dx, -dy, SKIN_PX)
	if time > 1.0:
		return null
	if mover.shape.traits & _Kinds.HAZARD:
		return _Push.new(_Face.TOP, 0.0, 0.0)
	if outline.holds(start_x, start_feet):
		return null
	var feet_then := start_feet - dy * time
	if dy < 0.0 and feet_then <= outline.peak_y + 2 * SKIN_PX:
		return _Push.new(_Face.TOP, 0.0, outline.peak_y - feet) if _bears(mover, drop) else null
	if mover.shape.traits & _Kinds.ONE_WAY:
		return null
	if dy > 0.0 and feet_then >= outline.bottom - 2 * SKIN_PX:
		return _Push.new(_Face.BOTTOM, 0.0, outline.bottom - feet)
	return _Push.new(_Face.LEFT, outline.left - x, 0.0) if dx < 0.0 else _Push.new(_Face.RIGHT, outline.right - x, 0.0)


## It keeps its own velocity.
static func _shove(state: _State, scene: _Scene, settings: _Settings, push: _Push, is_ridden: bool) -> void:
	var vx := state.vx
	var vy := state.vy
	var follow := state.grounded and not is_ridden and push.y == 0.0 and not settings.top_down
	_Move.move_body(state, scene, settings, push.x, push.y, false, follow)
	state.vx = vx
	state.vy = vy


## Whether something has kept the body from getting out of the way.
static func _is_behind(state: _State, outline: _Outline, width: float, face: _Face) -> bool:
	var left := state.x - width / 2.0
	if face == _Face.TOP or face == _Face.BOTTOM:
		return outline.spans(left) and (state.y - outline.peak_y if face == _Face.TOP else outline.bottom - state.y) > SKIN_PX
	var is_level := state.y > outline.peak_y + SKIN_PX and state.y < outline.bottom - SKIN_PX
	return is_level and (left - outline.left if face == _Face.LEFT else outline.right - left) > SKIN_PX
