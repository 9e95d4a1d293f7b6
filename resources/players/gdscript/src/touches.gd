@tool
## Which objects a tick's path has met, and in what order.

const _Box := preload("box.gd")
const _Offset := preload("offset.gd")
const _Path := preload("path.gd")
const _Rooms := preload("rooms.gd")
const _Scene := preload("scene.gd")
const _Settings := preload("body_settings.gd")

const SKIN_PX := preload("outline.gd").SKIN_PX


## Its x and y are the middle of the feet at that moment.
class _Touch extends _Offset:
	var actor: _Rooms._Actor
	## How many legs of the path came before it, with a share of its own.
	var at: float


## Along the scene's path, the earliest first. Movers are not among them.
static func along(scene: _Scene, body: _Settings) -> Array[_Touch]:
	var path := scene.path
	var left := INF
	var top := INF
	var right := -INF
	var bottom := -INF
	for corner in path.xs.size():
		left = minf(left, path.xs[corner] - body.width / 2.0 - SKIN_PX)
		right = maxf(right, path.xs[corner] + body.width / 2.0 + SKIN_PX)
		top = minf(top, path.ys[corner] - body.height - SKIN_PX)
		bottom = maxf(bottom, path.ys[corner] + SKIN_PX)
	var touches: Array[_Touch] = []
	for neighbour in scene.reaching_in if scene.is_inside(left, top, right, bottom) else scene.neighbours:
		var x := neighbour.shift.x
		var y := neighbour.shift.y
		for actor in neighbour.room.actors:
			if actor.left + x > right or actor.right + x < left or actor.top + y > bottom or actor.bottom + y < top:
				continue
			var touch := null if actor.track else _first_touch(actor, neighbour.shift, path, body)
			if touch:
				# Godot's sort would not keep equals in order.
				touches.insert(touches.bsearch_custom(touch, _is_earlier, false), touch)
	return touches


## Whether the path overlaps a hazard before it comes to a touch.
static func is_after_hazard(scene: _Scene, body: _Settings, touch: _Touch) -> bool:
	var path := scene.path
	for leg in floori(touch.at) + 1:
		var x := path.xs[leg]
		var y := path.ys[leg]
		var to: _Offset = touch if leg + 1 > touch.at else _Offset.new(path.xs[leg + 1], path.ys[leg + 1])
		var box := _Box.new(x - body.width / 2.0, y - body.height, body.width, body.height)
		if FramefallTileMap._trace_through(scene, box, to.x - x, to.y - y, true).hazard:
			return true
	return false


static func _is_earlier(one: _Touch, other: _Touch) -> bool:
	return one.at < other.at


static func _first_touch(actor: _Rooms._Actor, shift: _Offset, path: _Path, body: _Settings) -> _Touch:
	# To lie against a lock or a goal is enough. Anything else has to be overlapped.
	var margin := SKIN_PX if actor.kind == "lock" or actor.kind == "goal" else -SKIN_PX
	var left := actor.left + shift.x - body.width / 2.0 - margin
	var right := actor.right + shift.x + body.width / 2.0 + margin
	var top := actor.top + shift.y - margin
	var bottom := actor.bottom + shift.y + body.height + margin
	for leg in path.xs.size() - 1:
		var x := path.xs[leg]
		var y := path.ys[leg]
		var across := _shares_within(x, path.xs[leg + 1], left, right)
		var down := _shares_within(y, path.ys[leg + 1], top, bottom)
		var share := maxf(maxf(across[0], down[0]), 0.0)
		if share <= minf(minf(across[1], down[1]), 1.0):
			var touch := _Touch.new(x + (path.xs[leg + 1] - x) * share, y + (path.ys[leg + 1] - y) * share)
			touch.actor = actor
			touch.at = leg + share
			return touch
	return null


## From and until what share of its way a straight move is between two values.
static func _shares_within(from: float, to: float, least: float, most: float) -> PackedFloat64Array:
	if from == to:
		return [0.0, 1.0] if from >= least and from <= most else [1.0, 0.0]
	var one := (least - from) / (to - from)
	var other := (most - from) / (to - from)
	return [minf(one, other), maxf(one, other)]
