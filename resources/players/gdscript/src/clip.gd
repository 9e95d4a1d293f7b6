@tool
## An animation laid out for playing.

const _Checks := preload("checks.gd")
const _NameTable := preload("name_table.gd")

## A boundary this near counts as reached.
const TOLERANCE_MS := 1e-6
const MODES := ["once", "loop", "pingpong"]


## A notify with its place in the authored order.
class _Cue:
	var notify: Dictionary
	var index: int
	var is_range: bool

	func covers(frame: int) -> bool:
		return notify.frame <= frame and frame <= notify.get("lastFrame", notify.frame)


## One visit to a frame. A ping-pong pass visits its inner frames twice.
class _Step:
	var index: int
	var frame: int
	var start_ms: float
	var duration_ms: float
	## The frame's notifies and the ranges that cover it.
	var cues: Array[_Cue] = []


var animation: Dictionary
## Among the sprite's animations.
var index: int
var mode: String
var speed: float
var steps: Array[_Step] = []
var pass_ms := 0.0
var ranges: Array[_Cue] = []
var directions := _NameTable.new("direction")


## Takes an animation that has passed [method check].
func _init(data: Dictionary, place: int) -> void:
	animation = data
	index = place
	mode = data.get("mode", "once")
	speed = data.get("speed", 1.0)
	for direction: Dictionary in data.get("directions", []):
		directions.add(direction.name, direction)

	var cues: Array[_Cue] = []
	for notify: Dictionary in data.get("notifies", []):
		var cue := _Cue.new()
		cue.notify = notify
		cue.index = cues.size()
		cue.is_range = "lastFrame" in notify
		cues.append(cue)
		if cue.is_range:
			ranges.append(cue)

	var frames := range(data.durations.size())
	if data.get("reverse", false):
		frames.reverse()
	if mode == "pingpong":
		for back in range(frames.size() - 2, 0, -1):
			frames.append(frames[back])
	for frame: int in frames:
		var step := _Step.new()
		step.index = steps.size()
		step.frame = frame
		step.start_ms = pass_ms
		step.duration_ms = data.durations[frame]
		step.cues = cues.filter(func(cue: _Cue) -> bool: return cue.covers(frame))
		steps.append(step)
		pass_ms += step.duration_ms


## Null at the end of the pass.
func step_after(step: _Step) -> _Step:
	return steps[step.index + 1] if step.index + 1 < steps.size() else null


## The step that shows at a time in the pass: the last one, for any time past the end.
func step_at(time_ms: float) -> _Step:
	var at := 0
	while at + 1 < steps.size() and steps[at + 1].start_ms <= time_ms + TOLERANCE_MS:
		at += 1
	return steps[at]


static func check(data: Dictionary) -> bool:
	var durations: Array = data.get("durations", [])
	if not _Checks.one_of("mode", data.get("mode", "once"), MODES):
		return false
	if not _Checks.at_least('The speed of "%s"' % data.name, data.get("speed", 1), 0):
		return false
	for notify: Dictionary in data.get("notifies", []):
		if not _check_frame(data, notify, "frame", 0):
			return false
		if "lastFrame" in notify and not _check_frame(data, notify, "lastFrame", notify.frame):
			return false
	for frame in durations.size():
		var duration_ms: Variant = durations[frame]
		if not (_Checks.is_number(duration_ms) and duration_ms > 1.0 - TOLERANCE_MS):
			return _Checks.at_least('The duration of "%s" frame %d' % [data.name, frame], duration_ms, 1)
	return not durations.is_empty() or _Checks.refuse('"%s" has 0 frames. It must have at least 1.', [data.name])


static func _check_frame(data: Dictionary, notify: Dictionary, field: String, least: int) -> bool:
	var frame: Variant = notify.get(field)
	var last: int = data.get("durations", []).size() - 1
	return (_Checks.is_number(frame) and frame == floorf(frame) and frame >= least and frame <= last) or _Checks.refuse(
		'The %s of notify "%s" in "%s" is %s. It must be from %s to %s.',
		[field, notify.name, data.name, frame, least, last]
	)
