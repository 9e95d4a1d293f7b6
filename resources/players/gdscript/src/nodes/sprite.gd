@tool
class_name FramefallSprite
extends Node2D
## Plays an exported sprite, with its pivot at this node's position, and with its attachments, sounds and effects.
##
## Every signal fires once, in order, however long a frame takes. [code]late_ms[/code] is how much of the frame was left.

signal notified(notify: Dictionary, late_ms: float)
signal range_started(notify: Dictionary, late_ms: float)
signal range_ended(notify: Dictionary, late_ms: float)
signal frame_entered(frame: int, late_ms: float)
signal pass_ended(animation: Dictionary, late_ms: float)
## The graph has gone [code]from[/code] one animation [code]to[/code] another.
signal transitioned(names: Dictionary, late_ms: float)

enum { PROCESS, PHYSICS, MANUAL }

const _Art := preload("art.gd")
const _Checks := preload("../checks.gd")
const _Effect := preload("effect.gd")
const _Mount := preload("mount.gd")
const _Rigs := preload("rig.gd")
const _Speaker := preload("speaker.gd")

## The sprite's NAME.json, in its export folder.
@export var sprite: JSON:
	set = _set_sprite
## What it plays at first. By default that is its graph's start, or else its first animation.
@export var autoplay := "":
	set(name):
		autoplay = name
		if animator and name:
			play(name)
## The direction that it is asked to show.
@export var direction := "":
	set(name):
		direction = name
		if animator and name:
			animator.set_direction(name)
		queue_redraw()
## Mirrors the picture, the boxes, the sockets and the motion about the pivot.
@export var flip_h := false:
	get: return animator.flip_x if animator else flip_h
	set(is_flipped):
		flip_h = is_flipped
		if animator:
			animator.flip_x = is_flipped
		queue_redraw()
## Whether its frames' root motion moves this node. Under a physics body, turn it off and move that by [member motion].
@export var moves := true
## With [constant MANUAL], call [method advance].
@export_enum("Process", "Physics", "Manual") var clock: int = PROCESS
## The audio bus of its sounds.
@export var bus := &"Master"
## In a [FramefallFight], those of one team do not hit each other. Empty for none.
@export var team := ""

## For speed, pausing, seeking and snapshots. Null while there is no sprite.
var animator: FramefallAnimator
## Null unless the sprite has transitions.
var graph: FramefallAnimationGraph
## For the hit-stop and the stun that it has left. Null unless a [FramefallFight] keeps its time.
var fighter: FramefallFighter
## How far the last update's frames have moved it, in its own pixels.
var motion: Vector2:
	get: return _fight_motion if fighter else _animator_motion()

var _arts: Array[_Art] = []
var _rig: _Rigs._Rig
## What a map has given it to play by.
var _guessed := {}
## It has yet to be moved by the motion so far.
var _is_advancing := false
## The nearest one above it.
var _fight: FramefallFight
## A fight updates its animator piece by piece, and adds up the motion here.
var _fight_motion := Vector2.ZERO


## Without [param restart], an animation that is already playing, or has ended, is left as it is.
func play(animation: String, restart := true) -> void:
	animator.play(animation, restart)
	queue_redraw()


## Where a socket is and which way it points, in global coordinates. If the pose lacks it, that is the pivot.
## In a listener, the pose is the signal's own.
func socket(socket_name: String) -> Transform2D:
	var found := animator.socket(socket_name)
	var local := Transform2D(deg_to_rad(found.angle), Vector2(found.x, found.y)) if found else Transform2D.IDENTITY
	return global_transform * _motion_so_far() * local


func has_socket(socket_name: String) -> bool:
	return not animator.socket(socket_name).is_empty()


## The pose's boxes, each with its [code]rect[/code] in global coordinates. A turned box gives the upright one round it.
func boxes() -> Array[Dictionary]:
	var placed: Array[Dictionary] = []
	for box: Dictionary in animator.boxes:
		var rect := global_transform * _motion_so_far() * Rect2(box.x, box.y, box.width, box.height)
		placed.append({ "name": box.name, "role": box.get("role", ""), "payload": box.get("payload", {}), "rect": rect })
	return placed


func advance(delta_ms: float) -> void:
	if not animator or not _Checks.delta(delta_ms):
		return
	# A listener may give it another sprite.
	var rig := _rig
	_is_advancing = true
	_timekeeper().update(delta_ms)
	if rig == _rig:
		transform *= _motion_so_far()
	_is_advancing = false
	_finish_update(delta_ms)


## In place of _process and the like, which a game's own script would override.
func _notification(what: int) -> void:
	match what:
		NOTIFICATION_ENTER_TREE:
			set_process_internal(not Engine.is_editor_hint())
			set_physics_process_internal(not Engine.is_editor_hint())
			_join_fight()
		NOTIFICATION_EXIT_TREE when _fight:
			_fight._leave(self)
		NOTIFICATION_INTERNAL_PROCESS:
			if clock == PROCESS and not _fight:
				advance(get_process_delta_time() * 1000.0)
			# Always, since the game may turn the animator itself later in the frame.
			queue_redraw()
		NOTIFICATION_INTERNAL_PHYSICS_PROCESS when clock == PHYSICS and not _fight:
			advance(get_physics_process_delta_time() * 1000.0)
		NOTIFICATION_DRAW when _rig:
			_rig.draw(self, _Mount.mirrored_if(flip_h))
		# Open ranges end first, so that they always pair.
		NOTIFICATION_PREDELETE when animator:
			animator.stop()


func _validate_property(property: Dictionary) -> void:
	if animator and property.name in ["autoplay", "direction"]:
		var names := {}
		for animation: Dictionary in animator.sprite.animations:
			for named: Dictionary in [animation] if property.name == "autoplay" else animation.directions:
				names[named.name] = true
		property.hint = PROPERTY_HINT_ENUM_SUGGESTION
		property.hint_string = ",".join(names.keys())


func _set_sprite(json: JSON) -> void:
	sprite = json
	_guessed = {}
	_begin()


## In place of its own graph, until it is given another sprite.
func _play_by(guessed: Dictionary) -> void:
	if guessed != _guessed:
		_guessed = guessed
		_begin()


func _begin() -> void:
	var is_flipped := flip_h
	if animator:
		animator.stop()
	if _fight:
		_fight._dismiss(self)
	_arts.assign(_Art.load_all(sprite.resource_path) if sprite else [])
	_rig = null
	if _arts:
		_rig = _Rigs._Rig.new(_arts[0].with_guessed_graph(_guessed) if _guessed else _arts[0], [_arts[0].data.name])
	animator = _rig.animator if _rig else null
	graph = FramefallAnimationGraph.new(animator) if animator and "graph" in animator.sprite else null
	flip_h = is_flipped
	notify_property_list_changed()
	if animator:
		_wire_and_play()


func _wire_and_play() -> void:
	_rig.sounded.connect(_play_rig_sound)
	_rig.spawned.connect(_start_rig_effect)
	for own: Signal in [notified, range_started, range_ended, frame_entered, pass_ended]:
		animator.connect(own.get_name(), _forward.bind(own))
	if graph:
		graph.transitioned.connect(_forward.bind(transitioned))
	var animations: Array = animator.sprite.animations
	if autoplay or (animations and not graph):
		play(autoplay if autoplay else animations[0].name)
	if direction:
		animator.set_direction(direction)


func _join_fight() -> void:
	var above := get_parent()
	while above is Node2D and above is not FramefallFight:
		above = above.get_parent()
	_fight = above as FramefallFight
	if _fight:
		_fight._sprites.append(self)


func _timekeeper() -> FramefallPlayer:
	if graph:
		return graph
	return animator


## [param run_ms] is the time for which its animator ran.
func _finish_update(run_ms: float) -> void:
	if _rig:
		_rig.update(0.0 if animator.paused else run_ms * animator.speed)


func _animator_motion() -> Vector2:
	return Vector2(animator.motion_x, animator.motion_y) if animator else Vector2.ZERO


func _motion_so_far() -> Transform2D:
	var is_behind := animator._dispatcher.depth > 0 and _fight._is_advancing if fighter else _is_advancing
	return Transform2D(0.0, _animator_motion() if is_behind and moves else Vector2.ZERO)


func _forward(value: Variant, late_ms: float, own: Signal) -> void:
	own.emit(value, late_ms)


func _play_rig_sound(sound: AudioStream, late_ms: float) -> void:
	_Speaker.play(self, sound, late_ms, bus)


func _start_rig_effect(spawn: _Rigs._Spawn) -> void:
	_Effect.start(spawn, self, transform * _motion_so_far() * _Mount.mirrored_if(flip_h), _arts, bus)
