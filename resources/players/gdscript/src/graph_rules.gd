@tool
## A graph laid out for testing. States, parameters and triggers go by their indexes.

const _Checks := preload("checks.gd")
const _NameTable := preload("name_table.gd")

const OPERATORS := ["==", "!=", "<", "<=", ">", ">="]
const NO_TRIGGER := -1


class _Condition:
	var parameter: int
	var op: String
	## False is 0, and true is 1.
	var value: float

	func holds(values: PackedFloat64Array) -> bool:
		var actual := values[parameter]
		if actual == value:
			return op == "==" or op == "<=" or op == ">="
		return op == "!=" or op.begins_with("<" if actual < value else ">")


## One transition, out of each state that lists it.
class _Exit:
	var transition: Dictionary
	var to: int
	var trigger := NO_TRIGGER
	var conditions: Array[_Condition] = []


class _State:
	var name: String
	var exits: Array[_Exit] = []


var start: int
var states: Array[_State] = []
## By name, with the values that they start at.
var parameters := {}
## By name.
var triggers := {}
var buffers_ms := PackedFloat64Array()
var is_flag: Array[bool] = []
var state_names := _NameTable.new("animation")
var parameter_names := _NameTable.new("parameter")
var trigger_names := _NameTable.new("trigger")


## False if the sprite's graph is refused.
func lay_out(sprite: Dictionary) -> bool:
	if "graph" not in sprite:
		return _Checks.refuse('The sprite "%s" has no graph. Play it with its Animator alone.', [sprite.name])
	var graph: Dictionary = sprite.graph
	for animation: Dictionary in sprite.animations:
		state_names.add(animation.name, states.size())
		states.append(_State.new())
		states[-1].name = animation.name
	parameters = graph.get("parameters", {})
	for name: String in parameters:
		parameter_names.add(name, is_flag.size())
		is_flag.append(parameters[name] is bool)
	triggers = graph.get("triggers", {})
	for name: String in triggers:
		var buffer_ms: Variant = triggers[name].get("bufferMs", 0)
		if not _Checks.at_least('The bufferMs of "%s"' % name, buffer_ms, 0):
			return false
		trigger_names.add(name, buffers_ms.size())
		buffers_ms.append(buffer_ms)
	if not graph.get("transitions", []).all(_add_transition) or state_names.require(graph.start) == null:
		return false
	start = state_names.find(graph.start)
	return true


func _add_transition(transition: Dictionary) -> bool:
	var to: Variant = state_names.require(transition.to)
	if to == null:
		return false
	var trigger: Variant = trigger_names.require(transition.trigger) if "trigger" in transition else NO_TRIGGER
	if trigger == null:
		return false
	var exit := _Exit.new()
	exit.transition = transition
	exit.to = to
	exit.trigger = trigger
	if not transition.get("when", []).all(_add_condition.bind(exit)):
		return false
	var sources := range(states.size())
	sources.erase(to)
	if "from" in transition:
		sources = transition.from.map(state_names.require)
	if null in sources:
		return false
	for source: int in sources:
		states[source].exits.append(exit)
	return true


func _add_condition(data: Dictionary, exit: _Exit) -> bool:
	if not _Checks.one_of("op", data.op, OPERATORS) or parameter_names.require(data.parameter) == null:
		return false
	if data.value is not bool and not _Checks.finite('What "%s" is compared with' % data.parameter, data.value):
		return false
	var condition := _Condition.new()
	condition.parameter = parameter_names.find(data.parameter)
	condition.op = data.op
	condition.value = float(data.value)
	exit.conditions.append(condition)
	return true
