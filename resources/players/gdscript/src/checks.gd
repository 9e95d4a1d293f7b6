@tool
## GDScript has no exceptions. A check is true if the value is good; otherwise it pushes an error, and its caller gives up.

const NEWEST_VERSIONS := { "framefall.sprite": 2, "framefall.map": 2, "framefall.world": 2 }
const MAX_DELTA_MS := 24.0 * 60 * 60 * 1000


## Refuses another kind of file, and one that this runtime would play wrongly.
static func format(json: Variant, expected: String) -> bool:
	if json is not Dictionary:
		return refuse("Expected the parsed JSON of a %s file, not %s.", [expected, json])
	var actual: String = json.get("format", expected)
	var name: String = json.get("name", "")
	if actual != expected:
		return refuse('"%s" is a %s file. Expected an exported %s.', [name, actual, expected])
	var version: float = json.get("version", 1)
	var newest: int = NEWEST_VERSIONS.get(actual, 1)
	return version <= newest or refuse(
		'"%s" is %s version %s, and this runtime reads up to version %s. Update framefall.',
		[name, actual, version, newest]
	)


static func delta(delta_ms: float) -> bool:
	return (delta_ms >= 0.0 and delta_ms <= MAX_DELTA_MS) or refuse(
		"The delta is %s. It must be from 0 to %s ms (24 hours).", [delta_ms, MAX_DELTA_MS]
	)


static func finite(what: String, value: Variant) -> bool:
	return is_number(value) or refuse("%s is %s. It must be a finite number.", [what, value])


static func at_least(what: String, value: Variant, least: float) -> bool:
	return (is_number(value) and value >= least) or refuse(
		"%s is %s. It must be a finite number, %s or more.", [what, value, least]
	)


static func one_of(what: String, name: Variant, known: Array) -> bool:
	if name in known:
		return true
	var choices := 'It must be one of "%s".' % '", "'.join(known) if known else "There are none."
	return refuse('Unknown %s "%s". %s', [what, name, choices])


static func is_number(value: Variant) -> bool:
	return value is int or (value is float and is_finite(value))


## Always false, for a check to return.
static func refuse(template: String, values: Array = []) -> bool:
	push_error(template % values.map(_as_written))
	return false


## As the JSON has it, where a whole number has no ".0".
static func _as_written(value: Variant) -> String:
	if value is Array:
		return "[%s]" % ",".join(value.map(_as_written))
	return str(value).trim_suffix(".0") if value is float else str(value)
