@tool
extends Node2D
## One pass of an animation, which stays where it was spawned, may outlive its holder, and frees itself.

const _Art := preload("art.gd")
const _Effect := preload("effect.gd")
const _Rigs := preload("rig.gd")
const _Speaker := preload("speaker.gd")

var _rig: _Rigs._Rig
## What its holder had loaded, which it may need after that has gone.
var _arts: Array[_Art]
var _bus: StringName
## From its pivot to this node, which stands where its holder did, so as to be sorted with it.
var _place: Transform2D
var _is_over := false


## Starts it beside the [param holder]. [param pivot] is from the holder's pivot, at the spawn's moment, to its parent.
static func start(spawn: _Rigs._Spawn, holder: Node2D, pivot: Transform2D, arts: Array[_Art], bus: StringName) -> void:
	var beside := holder
	# A physics body would carry it along.
	while beside.get_parent() is CollisionObject2D:
		beside = beside.get_parent()
		pivot = beside.transform * pivot
	var parent := beside.get_parent()
	if not parent:
		return
	var effect := _Effect.new()
	effect.name = spawn.art.data.name.validate_node_name()
	effect.position = beside.position
	effect.z_index = beside.z_index
	effect.texture_filter = holder.texture_filter
	effect._arts = arts
	effect._bus = bus
	effect._place = (pivot * spawn.transform).translated(-beside.position)
	parent.add_child(effect, true)
	if spawn.is_behind:
		parent.move_child(effect, beside.get_index())
	effect._play(spawn)


func _process(delta: float) -> void:
	_advance(delta * 1000.0)


func _draw() -> void:
	if not _is_over:
		_rig.draw(self, _place)


func _play(spawn: _Rigs._Spawn) -> void:
	_rig = _Rigs._Rig.new(spawn.art, spawn.lineage)
	_rig.sounded.connect(_on_sounded)
	_rig.spawned.connect(_on_spawned)
	_rig.animator.pass_ended.connect(_on_pass_ended)
	_rig.animator.set_direction(spawn.direction.name)
	_rig.animator.play(spawn.animation.name)
	_advance(spawn.late_ms)


func _advance(delta_ms: float) -> void:
	_rig.animator.update(delta_ms)
	_place = _moved()
	_rig.animator._motion.x = 0.0
	_rig.animator._motion.y = 0.0
	if not _is_over:
		_rig.update(delta_ms)
	queue_redraw()


func _moved() -> Transform2D:
	return _place.translated_local(Vector2(_rig.animator.motion_x, _rig.animator.motion_y))


func _on_pass_ended(_animation: Dictionary, _late_ms: float) -> void:
	_rig.animator.stop()
	_is_over = true
	queue_free()


func _on_sounded(sound: AudioStream, late_ms: float) -> void:
	_Speaker.play(self, sound, late_ms, _bus)


func _on_spawned(spawn: _Rigs._Spawn) -> void:
	start(spawn, self, transform * _moved(), _arts, _bus)
