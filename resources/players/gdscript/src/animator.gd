@tool
class_name FramefallAnimator
extends "playhead.gd"
## Plays a sprite's animations. The same elapsed time gives the same signals, however it is cut into updates.

const _GraphRules := preload("graph_rules.gd")
const _Mirror := preload("mirror.gd")
const _NameTable := preload("name_table.gd")


class _Tables:
	var sprite: Dictionary
	var first_clip: _Clip
	var clips := _NameTable.new("animation")
	## Those of every animation.
	var directions: Array = []
	var direction_names := _NameTable.new("direction")
	var has_motion := false
	## Laid out for its first graph.
	var rules: _GraphRules

	func _init(data: Dictionary) -> void:
		sprite = data
		var animations: Array = data.get("animations", [])
		for index in animations.size():
			var clip := _Clip.new(animations[index], index)
			clips.add(clip.animation.name, clip)
			directions.append_array(clip.animation.get("directions", []))
			if index == 0:
				first_clip = clip
		if not first_clip:
			first_clip = _Clip.new({ "name": "", "durations": [1.0], "notifies": [], "directions": [] }, 0)
		for each: Dictionary in directions:
			direction_names.add(each.name, each.name)
			has_motion = has_motion or each.frames.any(func(shown: Dictionary) -> bool: return "motion" in shown)


## Those that some animator is using.
static var _shared_tables: Array[WeakRef] = []

## False if the sprite was refused. It then has no animations.
var is_valid: bool
## Mirrors [member boxes], [method socket] and motion about the pivot.
var flip_x := false
var sprite: Dictionary:
	get: return _tables.sprite
## The one that shows: the animation's first, where it lacks the one that was asked for.
var direction: Dictionary:
	get = _get_direction
var pose: Dictionary:
	get = _get_pose
var image: Dictionary:
	get = _get_image
## The pose's boxes, measured from the pivot.
var boxes: Array:
	get:
		var drawn: Array = pose.get("boxes", [])
		return drawn.map(_Mirror.box) if flip_x else drawn

var _tables: _Tables
var _wanted_direction: Variant = null


## Takes an exported sprite. Animators of one dictionary share its tables, so do not change it afterwards.
func _init(json: Variant) -> void:
	_tables = _tables_of(json) if _Checks.format(json, "framefall.sprite") else null
	is_valid = _tables != null
	if not is_valid:
		_tables = _Tables.new({ "name": "", "pages": [], "images": [], "animations": [] })
	super(_tables.first_clip, _tables.has_motion)


## Measured from the pivot. Empty if this pose lacks it.
func socket(name: String) -> Dictionary:
	for each: Dictionary in pose.get("sockets", []):
		if each.name == name:
			return _Mirror.socket(each) if flip_x else each
	return {}


## Without [param restart], an animation that is already playing, or has ended, is left as it is.
func play(name: String, restart := true) -> void:
	var clip: _Clip = _tables.clips.require(name)
	if clip:
		_start(clip, restart)


## Keeps the frame and its time. Refuses a name that no animation of the sprite has.
func set_direction(name: String) -> void:
	var known: Variant = _tables.direction_names.require(name)
	if known != null:
		_wanted_direction = known


## Picks the direction whose angle is nearest to this vector's. A zero vector changes nothing.
func face(dx: float, dy: float) -> void:
	if dx == 0.0 and dy == 0.0:
		return
	var degrees := atan2(dy, dx) * 180.0 / PI
	var nearest := _nearest_to(degrees, animation.get("directions", []))
	if not nearest:
		nearest = _nearest_to(degrees, _tables.directions)
	if nearest:
		_wanted_direction = nearest.name


## A plain JSON value, for [method restore] on this animator or another of the same sprite.
func save() -> Dictionary:
	if not _dispatcher.allows("save"):
		return {}
	return _save_playhead().merged({ "direction": _wanted_direction, "flipX": flip_x })


## Fires nothing, not even for the ranges that it opens and closes. False if it is refused.
func restore(snapshot: Dictionary) -> bool:
	var wanted: Variant = snapshot.direction
	if wanted != null and _tables.direction_names.require(wanted) == null:
		return false
	var clip: _Clip = _tables.clips.require(snapshot.animation) if snapshot.animation else _tables.first_clip
	if not (clip and _restore_playhead(clip, snapshot)):
		return false
	_wanted_direction = wanted
	flip_x = snapshot.flipX
	return true


func _move(share: float) -> void:
	var motion: Array = pose.get("motion", [])
	if motion:
		_motion.x += motion[0] * (-share if flip_x else share)
		_motion.y += motion[1] * share


func _get_direction() -> Dictionary:
	var wanted: Variant = null if _wanted_direction == null else _clip.directions.find(_wanted_direction)
	if wanted != null:
		return wanted
	return animation.directions[0] if animation.get("directions") else _missing("animation to show")


func _get_pose() -> Dictionary:
	var shown := direction
	if not shown:
		return {}
	var frames: Array = shown.frames
	return frames[mini(_step.frame, frames.size() - 1)] if frames else _missing('frames in "%s"' % animation.name)


func _get_image() -> Dictionary:
	var shown := pose
	if not shown:
		return {}
	var index: int = shown.image
	return sprite.images[index] if index >= 0 and index < sprite.images.size() else _missing("image %d" % index)


func _missing(what: String) -> Dictionary:
	_Checks.refuse('The sprite "%s" has no %s.', [sprite.get("name", ""), what])
	return {}


## Null if the sprite is refused.
static func _tables_of(data: Dictionary) -> _Tables:
	_shared_tables = _shared_tables.filter(func(weak: WeakRef) -> bool: return weak.get_ref() != null)
	for weak in _shared_tables:
		if is_same(weak.get_ref().sprite, data):
			return weak.get_ref()
	if not data.get("animations", []).all(_Clip.check):
		return null
	var tables := _Tables.new(data)
	_shared_tables.append(weakref(tables))
	return tables


static func _nearest_to(degrees: float, directions: Array) -> Dictionary:
	var nearest := {}
	var smallest_turn := INF
	for each: Dictionary in directions:
		if "angle" not in each:
			continue
		var apart := fmod(absf(each.angle - degrees), 360.0)
		var turn := minf(apart, 360.0 - apart)
		if turn < smallest_turn:
			nearest = each
			smallest_turn = turn
	return nearest
