@tool
## All that a body remembers between ticks.

const _Numbers := preload("numbers.gd")

const TICKS_PER_SECOND := 120.0
const TICK_SECONDS := 1.0 / TICKS_PER_SECOND
const _FIELDS: Array[StringName] = [
	&"x", &"y", &"previous_x", &"previous_y", &"vx", &"vy", &"grounded", &"climbing", &"wall_sliding", &"on_hazard",
	&"off_map", &"waiting", &"thrown", &"jumping", &"jump_held", &"press_ticks", &"coyote_ticks", &"fall_from_y",
	&"fall_ticks", &"sprung", &"air_jumps_used", &"wall_jump_ticks", &"facing_x", &"facing_y", &"dash_held",
	&"dash_pressed", &"dash_used", &"dash_ticks",
]

## The middle of the feet.
var x := 0.0
var y := 0.0
## Where it was before the last tick.
var previous_x := 0.0
var previous_y := 0.0
var vx := 0.0
var vy := 0.0
var grounded := false
var climbing := false
## A wall slowed its fall in the last tick.
var wall_sliding := false
## The last tick's path overlapped a hazard.
var on_hazard := false
## It is wholly below the map or, top-down, wholly outside it.
var off_map := false
## It is at the edge of a chunk that is not loaded.
var waiting := false
## It keeps a vx that was set by hand, until it is steered or lands.
var thrown := false
## It rises in a jump that letting go would cut short.
var jumping := false
var jump_held := false
## How many more ticks a press of jump counts for.
var press_ticks := 0
## How many more ticks a jump may start in the air.
var coyote_ticks := 0
var fall_from_y := 0.0
var fall_ticks := 0
## It rises from a spring, which no key changes.
var sprung := false
var air_jumps_used := 0
## How many more ticks a jump off a wall cannot be steered.
var wall_jump_ticks := 0
## The way that it was last steered. facing_y is 0 unless it is top-down.
var facing_x := 1.0
var facing_y := 0.0
var dash_held := false
## No tick has seen the press yet.
var dash_pressed := false
var dash_used := false
## How many more ticks it dashes.
var dash_ticks := 0


## Every field, for [method go_back_to].
func copy() -> Array:
	return _FIELDS.map(get)


func go_back_to(copied: Array) -> void:
	for index in _FIELDS.size():
		set(_FIELDS[index], copied[index])


## With the keys that the JavaScript runtime has.
func save() -> Dictionary:
	var saved := {}
	for field in _FIELDS:
		saved[field.to_camel_case()] = get(field)
	return saved


func restore(saved: Dictionary) -> void:
	for field in _FIELDS:
		set(field, saved[field.to_camel_case()])


## Puts it there, with no path from where it was. It keeps its velocity.
func place(to_x: float, to_y: float) -> void:
	x = to_x
	y = to_y
	previous_x = to_x
	previous_y = to_y
	fall_from_y = to_y
	grounded = false
	wall_sliding = false
	on_hazard = false
	off_map = false
	coyote_ticks = 0
	fall_ticks = 0


func place_at_rest(to_x: float, to_y: float) -> void:
	place(to_x, to_y)
	end_moves()
	restore_moves()
	vx = 0.0
	vy = 0.0
	thrown = false


## Ends whatever decides its velocity, for something else to set that.
func end_moves() -> void:
	jumping = false
	climbing = false
	sprung = false
	dash_ticks = 0
	wall_jump_ticks = 0


## Gives back the air jumps and the dash, as landing does.
func restore_moves() -> void:
	air_jumps_used = 0
	dash_used = false


static func ticks_in(duration_ms: float) -> int:
	return _Numbers.cell(_Numbers.rounded(duration_ms * TICKS_PER_SECOND / 1000.0))
