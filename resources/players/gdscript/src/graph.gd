@tool
class_name FramefallAnimationGraph
extends FramefallPlayer
## Plays an animator by its sprite's transitions. Update it in place of the animator.
##
## Nothing waits for a later update, so the same inputs at the same times give the same result, however time is cut. Its
## times count from the start of the update in progress, or of the next, so they never grow and lose precision.

## With "from" and "to". It comes after the old animation's ranges have ended, and before the new one's first frame.
signal transitioned(names: Dictionary, late_ms: float)

const _Clip := preload("clip.gd")
const _GraphRules := preload("graph_rules.gd")

## False if the sprite has no graph, or its graph was refused. It then only keeps the animator's time.
var is_valid: bool
var animator: FramefallAnimator
## The last that was taken, which says why the animation is playing. Empty before the first.
var transition := {}

var _rules: _GraphRules
var _channel: _Events._Channel
var _values := PackedFloat64Array()
## By a trigger's index, when it runs out.
var _expiries := PackedFloat64Array()
## By a state's index, whether it has been entered in this instant.
var _entered: Array[bool] = []
var _instant_ends_ms := _Clip.TOLERANCE_MS
var _delta_ms := 0.0
var _is_updating := false
var _has_input := false


## Plays the graph's start.
func _init(played: FramefallAnimator) -> void:
	animator = played
	_dispatcher = played._dispatcher
	_motion = played._motion
	_channel = _Events._Channel.new(_dispatcher)
	_rules = played._tables.rules if played._tables.rules else _GraphRules.new()
	is_valid = _rules == played._tables.rules or _rules.lay_out(played.sprite)
	if not is_valid:
		_rules = _GraphRules.new()
		return
	played._tables.rules = _rules
	for initial: Variant in _rules.parameters.values():
		_values.append(float(initial))
	_expiries.resize(_rules.buffers_ms.size())
	_entered.resize(_rules.states.size())
	_entered[_rules.start] = true
	played.play(_rules.states[_rules.start].name)


## A float or a bool. [method Object.get] gives it too.
func get_parameter(name: String) -> Variant:
	var index: Variant = _rules.parameter_names.require(name)
	if index == null:
		return null
	if _rules.is_flag[index]:
		return _values[index] != 0.0
	return _values[index]


## Setting the value that it has already is no input, so a game may set it on every frame. [method Object.set] does it too.
func set_parameter(name: String, value: Variant) -> void:
	var index: Variant = _rules.parameter_names.require(name)
	if index == null:
		return
	var is_flag := _rules.is_flag[index]
	if not (value is bool if is_flag else _Checks.is_number(value)):
		var allowed := "true or false" if is_flag else "a finite number"
		_Checks.refuse('The parameter "%s" is set to %s. It must be %s.', [name, value, allowed])
	elif _values[index] != float(value):
		_values[index] = float(value)
		_note_input()


## It lasts for its bufferMs, or until a transition uses it up.
func trigger(name: String) -> void:
	var index: Variant = _rules.trigger_names.require(name)
	if index == null:
		return
	var now_ms := _delta_ms - _dispatcher.late_ms if _is_updating else 0.0
	_expiries[index] = now_ms + maxf(_rules.buffers_ms[index] - _Clip.TOLERANCE_MS, _Clip.TOLERANCE_MS)
	_note_input()


## A plain JSON value, with the animator's state in it.
func save() -> Dictionary:
	if not _dispatcher.allows("save"):
		return {}
	var parameters := {}
	for name: String in _rules.parameters:
		parameters[name] = get_parameter(name)
	var fired := {}
	for index in _expiries.size():
		if _expiries[index] > 0.0:
			fired[_rules.triggers.keys()[index]] = _expiries[index]
	var entered := []
	for index in _entered.size():
		if _entered[index]:
			entered.append(_rules.states[index].name)
	return {
		"animator": animator.save(),
		"parameters": parameters,
		"triggers": fired,
		"entered": entered,
		"instantMs": _instant_ends_ms,
		"hasInput": _has_input,
	}


## False if it is refused.
func restore(snapshot: Dictionary) -> bool:
	var fired: Array = snapshot.triggers.keys().map(_rules.trigger_names.require)
	var entered: Array = snapshot.entered.map(_rules.state_names.require)
	if null in fired or null in entered or not animator.restore(snapshot.animator):
		return false
	for name: String in snapshot.parameters:
		set_parameter(name, snapshot.parameters[name])
	_expiries.fill(0.0)
	for name: String in snapshot.triggers:
		_expiries[_rules.trigger_names.find(name)] = snapshot.triggers[name]
	for index in _entered.size():
		_entered[index] = index in entered
	_instant_ends_ms = snapshot.instantMs
	_has_input = snapshot.hasInput
	transition = {}
	return true


func _get(property: StringName) -> Variant:
	return get_parameter(property) if _rules and _rules.parameter_names.find(property) != null else null


func _set(property: StringName, value: Variant) -> bool:
	if property == &"script" or property.begins_with("metadata/"):
		return false
	set_parameter(property, value)
	return true


func _shorten_piece(outer: _Events._Dispatcher) -> void:
	if _has_input:
		outer.piece_ms = 0.0
	else:
		animator._shorten_piece(outer)


func _spend() -> void:
	var has_input := _has_input
	_has_input = false
	_is_updating = true
	_delta_ms = _dispatcher.late_ms
	animator._spend_directed(_test if is_valid else Callable(), has_input)
	_is_updating = false
	for index in _expiries.size():
		_expiries[index] = maxf(_expiries[index] - _delta_ms, 0.0)
	_instant_ends_ms = maxf(_instant_ends_ms - _delta_ms, 0.0)


## What a listener sets waits for the next test, and ends no instant: a cycle of them would never stop.
func _note_input() -> void:
	if not _is_updating:
		_has_input = true
		_instant_ends_ms = 0.0


func _test(is_at_end: bool) -> void:
	var now_ms := _delta_ms - _dispatcher.late_ms
	if now_ms >= _instant_ends_ms:
		_entered.fill(false)
		_instant_ends_ms = now_ms + _Clip.TOLERANCE_MS
	var from := _rules.states[animator._clip.index]
	for exit in from.exits:
		var is_triggered := exit.trigger == _GraphRules.NO_TRIGGER or now_ms < _expiries[exit.trigger]
		if is_triggered and _allows(exit, is_at_end):
			_take(exit, from)
			return


func _allows(exit: _GraphRules._Exit, is_at_end: bool) -> bool:
	if _entered[exit.to] or (exit.transition.get("atEnd", false) and not is_at_end):
		return false
	if "during" in exit.transition and not animator.is_range_open(exit.transition.during):
		return false
	for condition in exit.conditions:
		if not condition.holds(_values):
			return false
	return true


func _take(exit: _GraphRules._Exit, from: _GraphRules._State) -> void:
	if exit.trigger != _GraphRules.NO_TRIGGER:
		_expiries[exit.trigger] = 0.0
	_entered[exit.to] = true
	var to := _rules.states[exit.to]
	animator.play(to.name)
	# A listener of range_ended may have played something else, and the later call wins.
	if animator._clip.index == exit.to:
		transition = exit.transition
		_channel.emit(transitioned, { "from": from.name, "to": to.name })
