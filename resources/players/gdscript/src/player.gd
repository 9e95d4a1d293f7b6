@tool
class_name FramefallPlayer
## What a body or an arena keeps time for: a [FramefallAnimator] or a [FramefallAnimationGraph].

const _Checks := preload("checks.gd")
const _Events := preload("events.gd")
const _Offset := preload("offset.gd")

## How far the last update's frames have moved their owner. In a listener, how far up to its moment.
var motion_x: float:
	get: return _motion.x
var motion_y: float:
	get: return _motion.y

## A graph shares these two with its animator.
var _dispatcher: _Events._Dispatcher
var _motion: _Offset


func update(delta_ms: float) -> void:
	if _dispatcher.allows("update") and _Checks.delta(delta_ms):
		_dispatcher.late_ms = delta_ms
		_spend()


## A plain JSON value, for [method restore].
func save() -> Dictionary:
	return {}


## False if it is refused.
func restore(_snapshot: Dictionary) -> bool:
	return false


func _spend_piece(outer: _Events._Dispatcher) -> void:
	if _dispatcher.begin_piece(outer):
		_spend()
		_dispatcher.end_piece()


## Makes that update's next piece end no later than this next fires anything.
func _shorten_piece(_outer: _Events._Dispatcher) -> void:
	pass


## Updates by its dispatcher's late_ms.
func _spend() -> void:
	pass
