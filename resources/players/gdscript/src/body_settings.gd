@tool
## In pixels and seconds, unless the name says otherwise. The values here are the defaults.

const _Checks := preload("checks.gd")

const _AMOUNTS: Array[String] = [
	"width", "height", "gravity", "max_fall_speed", "run_speed", "jump_height", "acceleration", "coyote_ms",
	"jump_buffer_ms", "climb_speed", "fall_gravity", "apex_gravity", "apex_speed", "deceleration", "air_acceleration",
	"corner_nudge", "air_jumps", "wall_slide_speed", "wall_jump_speed", "dash_speed", "dash_ms",
]

var width := 12.0
var height := 24.0
var gravity := 1200.0
var max_fall_speed := 600.0
var run_speed := 120.0
var jump_height := 56.0
## How fast the running speed changes. 0 is instant.
var acceleration := 0.0
## How long after walking off a ledge a jump still starts.
var coyote_ms := 0.0
## How long before landing a press of jump still counts.
var jump_buffer_ms := 0.0
var climb_speed := 60.0
## Seen from above: no gravity or jumps, and move_y walks.
var top_down := false
## Gravity while falling. This and the settings after it are off at 0.
var fall_gravity := 0.0
## Gravity while jump is held and the body rises or falls slower than [member apex_speed].
var apex_gravity := 0.0
var apex_speed := 0.0
## In place of [member acceleration], when it is not steered.
var deceleration := 0.0
## In place of both, in the air.
var air_acceleration := 0.0
## How far a rising body is eased round a corner.
var corner_nudge := 0.0
## Further jumps of [member jump_height], until it next lands.
var air_jumps := 0.0
## The fastest fall while it pushes on a wall.
var wall_slide_speed := 0.0
## The sideways speed of a jump of [member jump_height] off a wall.
var wall_jump_speed := 0.0
## A dash needs both. There is one until it next lands.
var dash_speed := 0.0
var dash_ms := 0.0


## Takes each setting by its name here, or else as an export spells it. Other keys are ignored. False if one is refused.
func read(options: Dictionary, is_top_down: bool) -> bool:
	top_down = is_top_down or options.get("top_down", options.get("topDown", false))
	for name in _AMOUNTS:
		var key := name if name in options else name.to_camel_case()
		var value: Variant = options.get(key, get(name))
		var is_endless: bool = value is float and value == INF
		if is_endless and name == "acceleration":
			value = 0.0
		elif not (is_endless and name == "max_fall_speed") and not _Checks.at_least(key, value, 0):
			return false
		set(name, value)
	return true


## How fast the running speed changes. 0 is instant.
func acceleration_for(is_steered: bool, is_on_ground: bool) -> float:
	if not is_on_ground and air_acceleration > 0.0:
		return air_acceleration
	return deceleration if not is_steered and deceleration > 0.0 else acceleration
