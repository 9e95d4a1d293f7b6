@tool
class_name FramefallFight
extends Node2D
## Tests the hit boxes of the [FramefallSprite]s under it, at any depth, against each other's hurt boxes.
##
## It keeps their time, so that no hit is lost to a long frame. A sprite whose clock is manual takes no part.

## As [signal FramefallArena.hit_landed], but that the "attacker" and the "target" are sprites.
signal hit_landed(hit: Dictionary, late_ms: float)

const _Checks := preload("../checks.gd")


## Where a sprite stands in the fight, in the pixels of its art. The game may move the sprite at any time.
class _Place:
	var x: float:
		get: return _position().x
		set(value): _move(Vector2(value - x, 0.0))
	var y: float:
		get: return _position().y
		set(value): _move(Vector2(0.0, value - y))
	var sprite: FramefallSprite

	func _position() -> Vector2:
		if not is_instance_valid(sprite) or not sprite._fight:
			return Vector2.ZERO
		var placed: Transform2D = sprite.get_relative_transform_to_parent(sprite._fight)
		return placed.origin / placed.x.x + (Vector2.ZERO if sprite.moves else sprite._fight_motion)

	func _move(by: Vector2) -> void:
		if not by or not is_instance_valid(sprite):
			return
		sprite._fight_motion += by
		if sprite.moves:
			sprite.transform = sprite.transform.translated_local(by)


## A hit fires the target's trigger of this name, if its graph has one.
@export var flinch_trigger := "hit"
## With [constant FramefallSprite.MANUAL], call [method advance].
@export_enum("Process", "Physics", "Manual") var clock: int = FramefallSprite.PROCESS

var _arena := FramefallArena.new()
## All that are under it, whether they take part or not.
var _sprites: Array[FramefallSprite] = []
var _is_advancing := false


func _init() -> void:
	_arena.hit_landed.connect(_on_hit_landed)


func advance(delta_ms: float) -> void:
	if not _Checks.delta(delta_ms):
		return
	for sprite: FramefallSprite in _sprites.duplicate():
		_admit(sprite)
	var stopped_ms := {}
	for fighter in _arena.fighters:
		stopped_ms[fighter] = fighter.stopped_ms
		fighter.place.sprite._fight_motion = Vector2.ZERO
	_is_advancing = true
	_arena.update(delta_ms)
	_is_advancing = false
	for fighter in _arena.fighters:
		fighter.place.sprite._finish_update(maxf(delta_ms - (fighter.stopped_ms - stopped_ms[fighter]), 0.0))


## In place of _process and the like, which a game's own script would override.
func _notification(what: int) -> void:
	match what:
		NOTIFICATION_ENTER_TREE:
			set_process_internal(not Engine.is_editor_hint())
			set_physics_process_internal(not Engine.is_editor_hint())
		NOTIFICATION_INTERNAL_PROCESS when clock == FramefallSprite.PROCESS:
			advance(get_process_delta_time() * 1000.0)
		NOTIFICATION_INTERNAL_PHYSICS_PROCESS when clock == FramefallSprite.PHYSICS:
			advance(get_physics_process_delta_time() * 1000.0)


## Makes it a fighter, or no longer one, by how it is set now.
func _admit(sprite: FramefallSprite) -> void:
	var takes_part := sprite.animator and sprite.clock != FramefallSprite.MANUAL and sprite.can_process()
	if not takes_part:
		_dismiss(sprite)
	elif not _is_in_scale(sprite):
		_Checks.refuse('"%s" is turned, mirrored or scaled unlike the others, so it has left the fight. Mirror it with flip_h.', [sprite.name])
		_leave(sprite)
	elif not sprite.fighter:
		var place := _Place.new()
		place.sprite = sprite
		sprite.fighter = _arena.add(sprite._timekeeper(), { "place": place })
	if sprite.fighter:
		sprite.fighter.team = sprite.team


## Hits are tested in the pixels of the art, so those must be the same for all.
func _is_in_scale(sprite: FramefallSprite) -> bool:
	var first: FramefallSprite = _arena._fighters[0].place.sprite if _arena._fighters else sprite
	var pixel := absf(first.get_relative_transform_to_parent(self).x.x)
	var placed := sprite.get_relative_transform_to_parent(self)
	return pixel > 0.0 and placed.x.is_equal_approx(Vector2(pixel, 0.0)) and placed.y.is_equal_approx(Vector2(0.0, pixel))


func _dismiss(sprite: FramefallSprite) -> void:
	if sprite.fighter:
		_arena.remove(sprite.fighter)
	sprite.fighter = null


func _leave(sprite: FramefallSprite) -> void:
	_dismiss(sprite)
	_sprites.erase(sprite)
	sprite._fight = null


func _on_hit_landed(hit: Dictionary, late_ms: float) -> void:
	# The listener of another hit of this instant may have freed either.
	if not is_instance_valid(hit.attacker.place.sprite) or not is_instance_valid(hit.target.place.sprite):
		return
	var target: FramefallSprite = hit.target.place.sprite
	if target.graph and flinch_trigger in target.animator.sprite.graph.get("triggers", {}):
		target.graph.trigger(flinch_trigger)
	hit_landed.emit(hit.merged({ "attacker": hit.attacker.place.sprite, "target": target }, true), late_ms)
