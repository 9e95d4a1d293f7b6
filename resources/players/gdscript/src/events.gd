@tool
const _Checks := preload("checks.gd")


## What the signals of one object share.
class _Dispatcher:
	## How much of the update in progress is left.
	var late_ms := 0.0
	## How much more is left of the update that this one is a piece of.
	var later_ms := 0.0
	## The length of the next piece, where this update is cut into pieces for others to spend.
	var piece_ms := 0.0
	## How many listeners are running.
	var depth := 0

	## Until [method end_piece], listeners hear how late they are in the whole of the [param outer] update.
	func begin_piece(outer: _Dispatcher) -> bool:
		if not allows("update"):
			return false
		late_ms = outer.piece_ms
		later_ms = outer.late_ms + outer.later_ms
		return true

	func end_piece() -> void:
		later_ms = 0.0

	func allows(method: String) -> bool:
		return depth == 0 or _Checks.refuse(
			"%s() was called inside a listener. Call it only from the game loop.", [method]
		)


## Calls the listeners of an object's signals. Godot's own emit could not be finished from inside one of them.
class _Channel:
	var _dispatcher: _Dispatcher
	var _event: Signal
	var _value: Variant
	var _recipients: Array = []

	func _init(dispatcher: _Dispatcher) -> void:
		_dispatcher = dispatcher

	func emit(event: Signal, value: Variant) -> void:
		if not event.has_connections() or event.get_object().is_blocking_signals():
			return
		_event = event
		_value = value
		_recipients = event.get_connections()
		finish_delivery()
		# A body's tick carries the body, which would keep itself alive.
		_value = null

	## Tells the listeners that have not yet heard the event in progress.
	func finish_delivery() -> void:
		while _recipients:
			var connection: Dictionary = _recipients.pop_front()
			_dispatcher.depth += 1
			_tell(connection.callable, connection.flags)
			_dispatcher.depth -= 1

	## A listener with the wrong parameters ends this call, and no more.
	func _tell(listener: Callable, flags: int) -> void:
		if not listener.is_valid() or _event.get_object() == null or not _event.is_connected(listener):
			return
		if flags & CONNECT_ONE_SHOT:
			_event.disconnect(listener)
		if flags & CONNECT_DEFERRED:
			listener.call_deferred(_value, _dispatcher.late_ms + _dispatcher.later_ms)
		else:
			listener.call(_value, _dispatcher.late_ms + _dispatcher.later_ms)
