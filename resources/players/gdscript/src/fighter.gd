@tool
class_name FramefallFighter
## One of an arena's players, with its place and what hits have done to it.

const _Checks := preload("checks.gd")
const _Events := preload("events.gd")

const _TOLERANCE_MS := preload("clip.gd").TOLERANCE_MS
## Sums of motion differ by less than this, however time is cut.
const _TOUCH_PX := 1e-6


## A frame that it has entered since hits were last tested.
class _Entry:
	var boxes: Array
	var is_by_play: bool


var player: FramefallPlayer
var animator: FramefallAnimator
## Where its pivot is: a [FramefallBody], or a dictionary of "x" and "y" that its frames' motion changes.
var place: Variant
## Those of one team do not hit each other. Empty for none.
var team: String
## For its body, if it has one.
var input := {}
## How much hit-stop is left. Its animation and its body stand still meanwhile, but its triggers run out.
var stop_ms := 0.0
## How much stun is left. It runs out after the hit-stop.
var stun_ms := 0.0
## How much hit-stop it has stood through in all, for what keeps time beside it.
var stopped_ms := 0.0

var _body: FramefallBody
var _entries: Array[_Entry] = []
var _plays: int
## The name of each swing that is going on, with the index of a fighter that it has hit.
var _struck: Array = []


## [method FramefallArena.add] makes it.
func _init(its_player: FramefallPlayer, its_place: Variant, its_team: String) -> void:
	player = its_player
	animator = (its_player as FramefallAnimationGraph).animator if its_player is FramefallAnimationGraph else its_player
	place = its_place
	team = its_team
	_body = its_place if its_place is FramefallBody else null
	_plays = animator._cuts


## Whether two boxes share any area, each measured from its own pivot. To touch is not enough.
static func overlaps(one: Dictionary, at: Variant, other: Dictionary, other_at: Variant) -> bool:
	var dx: float = other_at.x + other.x - (at.x + one.x)
	var dy: float = other_at.y + other.y - (at.y + one.y)
	return (
		dx < one.width - _TOUCH_PX
		and -dx < other.width - _TOUCH_PX
		and dy < one.height - _TOUCH_PX
		and -dy < other.height - _TOUCH_PX
	)


## Ends the piece where anything about it changes but its place.
func _shorten_piece(outer: _Events._Dispatcher) -> void:
	var longest_ms := outer.piece_ms
	player._shorten_piece(outer)
	# In a hit-stop no frame ends, but an input is still taken at once.
	if stop_ms > 0.0 and outer.piece_ms > 0.0:
		outer.piece_ms = minf(longest_ms, stop_ms)
	elif _body:
		_body._shorten_piece(outer)


func _note_frame() -> void:
	var entry := _Entry.new()
	entry.boxes = animator.boxes
	entry.is_by_play = animator._cuts != _plays
	_entries.append(entry)
	_plays = animator._cuts


func _advance(outer: _Events._Dispatcher) -> void:
	var piece_ms := outer.piece_ms
	if stop_ms > 0.0:
		var paused := animator.paused
		animator.paused = true
		player._spend_piece(outer)
		animator.paused = paused
		stopped_ms += piece_ms
		stop_ms = 0.0 if stop_ms - piece_ms < _TOLERANCE_MS else stop_ms - piece_ms
		return
	stun_ms = 0.0 if stun_ms - piece_ms < _TOLERANCE_MS else stun_ms - piece_ms
	if not _body:
		player._spend_piece(outer)
		place.x += animator.motion_x
		place.y += animator.motion_y
	elif _body._dispatcher.begin_piece(outer):
		_body._spend(input, player)
		_body._dispatcher.end_piece()


## Ends the swings that an entered frame breaks, and gives that frame's boxes.
func _enter(entry: _Entry) -> Array:
	var swings := []
	for box: Dictionary in entry.boxes:
		if box.get("role") == "hit" and not entry.is_by_play:
			swings.append(box.name)
	_struck = _struck.filter(func(blow: Array) -> bool: return blow[0] in swings)
	return entry.boxes


## False if that swing has hit that fighter already.
func _strike(swing: String, target: int) -> bool:
	if [swing, target] in _struck:
		return false
	_struck.append([swing, target])
	return true


## The fighters after that one have moved up.
func _forget_fighter(removed: int) -> void:
	_struck = _struck.filter(func(blow: Array) -> bool: return blow[1] != removed)
	for blow: Array in _struck:
		if blow[1] > removed:
			blow[1] -= 1


func _save() -> Dictionary:
	return {
		"player": player.save(),
		"place": _body.save() if _body else { "x": place.x, "y": place.y },
		"stopMs": stop_ms,
		"stunMs": stun_ms,
		"struck": _struck.duplicate(true),
		"isCutInto": _plays != animator._cuts,
	}


func _restore(snapshot: Dictionary) -> bool:
	var played: Dictionary = snapshot.player
	if player != animator and "animator" not in played:
		return _Checks.refuse("The state is of a fighter without a graph.")
	if _body and "state" not in snapshot.place:
		return _Checks.refuse("The state is of a fighter without a body.")
	if not player.restore(played.get("animator", played) if player == animator else played):
		return false
	if not _body:
		place.merge(snapshot.place, true)
	elif not _body.restore(snapshot.place):
		return false
	stop_ms = snapshot.stopMs
	stun_ms = snapshot.stunMs
	_struck = snapshot.struck.map(func(blow: Array) -> Array: return [blow[0], int(blow[1])])
	_plays = animator._cuts - int(snapshot.isCutInto)
	_entries.clear()
	return true
