@tool
extends FramefallPlayer
## How a player's sprite follows its body, as in the editor's play mode. The body keeps this one's time.

const _Mount := preload("mount.gd")

## The room's exported map.
var grid: Dictionary
## A map's player, for what is done beside the graph: its "climb", "land" and "dashTrigger".
var cues := {}

var _sprite: FramefallSprite
var _faces_left: bool
var _heading := Vector2.RIGHT
## Left (-1) or right (1), which is remembered while it walks straight up or down.
var _side := 1.0
var _is_dashing := false
var _is_in_air := false
var _is_hanging := false


func _init(sprite: FramefallSprite, faces_left: bool) -> void:
	_sprite = sprite
	_faces_left = faces_left
	_motion = _Offset.new()


## Takes the way that it is steered, in the picture.
func steer(toward: Vector2, is_top_down: bool) -> void:
	_side = signf(toward.x) if toward.x != 0.0 else _side
	if not is_top_down:
		_heading = Vector2(_side, 0.0)
	elif toward:
		_heading = toward


## Takes the nearest direction, or the mirror image of one where that is nearer.
func turn() -> void:
	_sprite.flip_h = _aim(-1.0) > _aim(1.0) + 1e-6
	if _sprite.flip_h:
		_sprite.animator.face(-_heading.x, _heading.y)


## Tells the graph what the body does, after each tick.
func follow(body: FramefallBody) -> void:
	if not _sprite.graph:
		return
	var animator := _sprite.animator
	var is_acting := "trigger" in _sprite.graph.transition
	_tell_graph(body)
	if body.dashing and not _is_dashing and cues.get("dashTrigger", "") in animator.sprite.graph.get("triggers", {}):
		_sprite.graph.trigger(cues.dashTrigger)
	_is_dashing = body.dashing
	var has_landed := _is_in_air and body.grounded and body.vx == 0.0 and not is_acting
	if has_landed and "land" in cues and _Mount.find_named(animator.sprite.animations, cues.land):
		animator.play(cues.land)
	_is_in_air = not (body.grounded or body.climbing or body.settings.top_down)
	var is_still := body.climbing and body.vx == 0.0 and body.vy == 0.0 and not is_acting
	var is_hanging: bool = is_still and animator.animation.name == cues.get("climb", "")
	# Only as that changes, since a game may pause it too.
	if is_hanging != _is_hanging:
		_is_hanging = is_hanging
		animator.paused = is_hanging


## Sets those of the graph's parameters that have the name and the type of something that a body does.
func _tell_graph(body: FramefallBody) -> void:
	var is_top_down := body.settings.top_down
	var values := {
		"speed": sqrt(body.vx * body.vx + body.vy * body.vy) if is_top_down else absf(body.vx),
		"vy": body.vy,
		"grounded": body.grounded or body.climbing or is_top_down,
		"climbing": body.climbing,
		"dashing": body.dashing,
		"wallsliding": body.wall_sliding,
	}
	var parameters: Dictionary = _sprite.animator.sprite.graph.get("parameters", {})
	for name: String in parameters:
		var value: Variant = values.get(name.to_lower())
		if typeof(value) == typeof(parameters[name]):
			_sprite.graph.set_parameter(name, value)


## Root motion is drawn as it is seen, and moves a body on the ground.
func _spend_piece(outer: _Events._Dispatcher) -> void:
	var player := _sprite._timekeeper()
	player._spend_piece(outer)
	var on_ground := FramefallProjection.unproject(grid, player.motion_x, player.motion_y)
	_motion.x = on_ground.x
	_motion.y = on_ground.y


## Faces that way, and gives how close the nearest direction is. Higher is closer.
func _aim(mirror: float) -> float:
	_sprite.animator.face(mirror * _heading.x, _heading.y)
	var direction := _sprite.animator.direction
	if "angle" not in direction:
		return mirror * _side * (-1.0 if _faces_left else 1.0)
	return Vector2(mirror * _heading.x, _heading.y).dot(Vector2.from_angle(deg_to_rad(direction.angle)))
