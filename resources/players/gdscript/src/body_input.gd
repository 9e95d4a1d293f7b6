@tool
## The keys that are held.

const _Checks := preload("checks.gd")

## From -1, left, to 1.
var move := 0.0
## From -1, up, to 1. Climbs a ladder or, top-down, walks.
var move_y := 0.0
var jump := false
## Falls through one-way tiles.
var drop := false
var dash := false


## A route's step has "moveY". False if it is refused.
func read(keys: Dictionary) -> bool:
	var across: Variant = keys.get("move", 0.0)
	var down: Variant = keys.get("move_y", keys.get("moveY", 0.0))
	if not (_Checks.finite("move", across) and _Checks.finite("move_y", down)):
		return false
	move = across
	move_y = down
	jump = keys.get("jump", false)
	drop = keys.get("drop", false)
	dash = keys.get("dash", false)
	return true


## A stick's tilt, held to what a stick can do.
static func tilt(value: float) -> float:
	return clampf(value, -1.0, 1.0)
