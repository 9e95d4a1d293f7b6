@tool
class_name FramefallDemo
extends FramefallFight
## Tries a sprite's graph from the keyboard: the arrows move the child Player, and each trigger has a key.

const _Steering := preload("steering.gd")

const _TRIGGER_KEYS: Array[Key] = [KEY_X, KEY_C, KEY_V, KEY_B, KEY_N, KEY_M, KEY_A, KEY_S, KEY_D, KEY_F, KEY_G, KEY_H]
## Of the view's height, and per second.
const _FIGURE_SHARE := 0.45
const _SPEED_SHARE := 0.5

## For art that has no directions, and looks left.
@export var faces_left := false

## In the order of their keys.
var _triggers: Array
var _steering: _Steering
var _camera: Camera2D
var _score: Label
var _hits := 0
var _damage := 0.0

@onready var _player: FramefallSprite = $Player


func _ready() -> void:
	if Engine.is_editor_hint():
		set_process(false)
		return
	_steering = _Steering.new(_player, faces_left)
	_triggers = _trigger_names().slice(0, _TRIGGER_KEYS.size())
	hit_landed.connect(_count)
	_add_camera()
	_add_labels()


func _process(delta: float) -> void:
	var toward := Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down")
	var is_top_down: bool = _player.animator.animation.directions.size() > 2
	var view := get_viewport_rect().size / _camera.zoom
	var velocity := (toward if is_top_down else Vector2(signf(toward.x), 0.0)) * view.y * _SPEED_SHARE
	if _player.animator.sprite.graph.get("parameters", {}).get("speed") is float:
		_player.graph.set_parameter("speed", velocity.length())
	# An attack or a flinch is played where it stands.
	if velocity and _player.animator.animation.mode != "once":
		_steering.steer(toward, is_top_down)
		_steering.turn()
		var corner := _camera.position - view / 2.0
		_player.position = (_player.position + velocity * delta).clamp(corner, corner + view)


func _unhandled_key_input(event: InputEvent) -> void:
	if not event.is_pressed() or event.is_echo():
		return
	var at := _TRIGGER_KEYS.find(event.physical_keycode)
	if at >= 0 and at < _triggers.size():
		_player.graph.trigger(_triggers[at])
	elif event.physical_keycode == KEY_R:
		get_tree().reload_current_scene()


## Those with a buffer come first: they are a player's presses, where the others, such as "hit", are a game's doing.
func _trigger_names() -> Array:
	var triggers: Dictionary = _player.animator.sprite.graph.get("triggers", {})
	var pressed := triggers.keys().filter(func(each: String) -> bool: return triggers[each].get("bufferMs", 0.0) > 0.0)
	return pressed + triggers.keys().filter(func(each: String) -> bool: return each not in pressed)


func _count(hit: Dictionary, _late_ms: float) -> void:
	_hits = _hits + 1 if hit.is_combo else 1
	_damage = (_damage if hit.is_combo else 0.0) + hit.damage
	_score.text = "Hits: %d    Damage: %s" % [_hits, _Checks._as_written(_damage)]


func _add_camera() -> void:
	var height := 1.0
	for image: Dictionary in _player.animator.sprite.images:
		height = maxf(height, image.height)
	var zoom := get_viewport_rect().size.y * _FIGURE_SHARE / height
	_camera = Camera2D.new()
	_camera.zoom = Vector2.ONE * (roundf(zoom) if zoom > 1.0 else zoom)
	_camera.position.y = -height / 2.0
	add_child(_camera)


func _add_labels() -> void:
	var keys := Label.new()
	keys.text = "Arrows: move"
	for at in _triggers.size():
		keys.text += "    %s: %s" % [OS.get_keycode_string(_TRIGGER_KEYS[at]), _triggers[at]]
	keys.text += "    R: again"
	_score = Label.new()
	var lines := VBoxContainer.new()
	lines.position = Vector2(16.0, 12.0)
	lines.add_child(keys)
	lines.add_child(_score)
	var layer := CanvasLayer.new()
	layer.add_child(lines)
	add_child(layer)
