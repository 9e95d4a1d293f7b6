@tool
## A sprite with its attachments, sounds and effects.

const _Art := preload("art.gd")
const _Mount := preload("mount.gd")


## An effect that is to start.
class _Spawn:
	var art: _Art
	var animation: Dictionary
	var direction: Dictionary
	## To the space of the rig that tells of it, from that rig's pivot.
	var transform: Transform2D
	var is_behind: bool
	var late_ms: float
	var lineage: Array


class _Rig:
	signal sounded(sound: AudioStream, late_ms: float)
	signal spawned(spawn: _Spawn)

	var art: _Art
	var animator: FramefallAnimator

	## The sprites that hold it and the effects that led to it. None comes twice, so that a cycle ends.
	var _lineage: Array
	var _attachments: Array[_Attached] = []
	var _plays := 0

	func _init(shown: _Art, lineage: Array) -> void:
		art = shown
		animator = FramefallAnimator.new(art.data)
		_lineage = lineage
		for data: Dictionary in art.data.get("attachments", []):
			var held := art.find(data.sprite)
			if held and held.data.animations and held.data.name not in lineage:
				_attachments.append(_Attached.new(held, data, self))
		animator.frame_entered.connect(_on_frame_entered)
		animator.notified.connect(_fire)
		animator.range_started.connect(_fire)

	func animation() -> Dictionary:
		return animator.animation

	func direction() -> Dictionary:
		return animator.direction if animator.animation.directions else {}

	func frame() -> int:
		return animator.frame

	func pose() -> Dictionary:
		return _Mount.pose_at(direction(), frame())

	## After its animator has been updated, with the time that has passed for it.
	func update(played_ms: float) -> void:
		for attachment: _Attached in _attachments:
			attachment.update(played_ms)

	func draw(canvas: CanvasItem, transform: Transform2D) -> void:
		var shown := pose()
		if shown:
			_draw_attachments(canvas, transform, true)
			art.draw(canvas, shown, transform)
			_draw_attachments(canvas, transform, false)

	func _draw_attachments(canvas: CanvasItem, transform: Transform2D, behind: bool) -> void:
		for attachment: _Attached in _attachments:
			var socket := attachment.socket()
			if socket and socket.get("behind", false) == behind:
				attachment.draw(canvas, transform * attachment.mount())

	func _on_frame_entered(_frame: int, late_ms: float) -> void:
		var is_start := _plays != animator._cuts
		_plays = animator._cuts
		_enter_frame(is_start, late_ms)

	func _enter_frame(is_start: bool, late_ms: float) -> void:
		for attachment: _Attached in _attachments:
			attachment.follow_holder(is_start, late_ms)

	func _fire(notify: Dictionary, late_ms: float) -> void:
		if "sound" in notify and art.sounds[notify.sound]:
			sounded.emit(art.sounds[notify.sound], late_ms)
		var spawn := _Spawn.new()
		spawn.art = art.find(notify.effect.sprite) if "effect" in notify else null
		if not spawn.art:
			return
		spawn.animation = _Mount.find_named(spawn.art.data.animations, notify.effect.animation)
		# At a speed of 0 it would never end.
		if not spawn.animation or spawn.animation.speed == 0.0:
			return
		var key := "%s/%s" % [spawn.art.data.name, spawn.animation.name]
		if key in _lineage:
			return
		var socket := _Mount.socket_of(pose(), notify.effect.get("socket", ""))
		spawn.direction = _Mount.direction_for(spawn.animation, direction())
		spawn.transform = _Mount.transform_of(spawn.animation, spawn.direction, pose(), socket)
		spawn.is_behind = socket.get("behind", false)
		spawn.late_ms = late_ms
		spawn.lineage = _lineage + [key]
		spawned.emit(spawn)


## In step, when its animation has the name of its holder's and a frame for each of its frames or drawings, it goes
## along with the holder. Otherwise it keeps its own time and, whatever its mode, plays over and over.
class _Attached extends _Rig:
	var _data: Dictionary
	## Weak, since the holder keeps this alive.
	var _weak_holder: WeakRef
	var _holder: _Rig:
		get: return _weak_holder.get_ref()
	var _held := {}
	var _is_namesake := false
	## While it is in step: its own frame for each of the holder's.
	var _steps := []
	var _entered_frame := -1
	## When it has started within the holder's update: how much of that was left.
	var _left_ms := INF

	func _init(shown: _Art, data: Dictionary, holder: _Rig) -> void:
		_data = data
		_weak_holder = weakref(holder)
		super(shown, holder._lineage + [shown.data.name])
		animator.pass_ended.connect(_on_pass_ended)
		sounded.connect(_on_sounded)
		spawned.connect(_on_spawned)

	func animation() -> Dictionary:
		_choose()
		return animator.animation

	func direction() -> Dictionary:
		return _Mount.direction_for(animation(), _holder.direction())

	func frame() -> int:
		_choose()
		return _steps[_holder.frame()] if _steps else animator.frame

	func socket() -> Dictionary:
		return _Mount.socket_of(_holder.pose(), _data.socket)

	func mount() -> Transform2D:
		return _Mount.transform_of(animation(), direction(), _holder.pose(), socket())

	func follow_holder(is_start: bool, late_ms: float) -> void:
		if _choose() or (is_start and _is_namesake):
			animator.play(animation().name)
			_left_ms = late_ms
		var entered := frame()
		var left := _entered_frame
		_entered_frame = entered
		if not _steps or (not is_start and entered == left and animation().durations.size() > 1):
			return
		_enter_frame(is_start, late_ms)
		var first: int = _held.durations.size() - 1 if _held.reverse else 0
		var is_new_pass: bool = is_start or (_held.mode == "loop" and _holder.frame() == first)
		for notify: Dictionary in animation().get("notifies", []):
			var is_open := not is_new_pass and "lastFrame" in notify and _covers(notify, left)
			if _covers(notify, entered) and not is_open:
				_fire(notify, late_ms)

	func update(played_ms: float) -> void:
		_choose()
		if not _steps:
			animator.update(minf(played_ms, _left_ms))
		_left_ms = INF
		super(played_ms)

	## Whether the holder's animation has made it play another of its own.
	func _choose() -> bool:
		var held := _holder.animation()
		if is_same(held, _held):
			return false
		var before := animator.animation if _held else {}
		_held = held
		var chosen := _Mount.find_named(art.data.animations, _data.get("animation", held.name))
		if not chosen:
			chosen = art.data.animations[0]
		_is_namesake = not _Mount.find_named([chosen], held.name).is_empty()
		_steps = _Mount.steps_of(chosen, held) if _is_namesake else []
		if is_same(chosen, before):
			return false
		animator.play(chosen.name)
		return true

	func _on_pass_ended(ended: Dictionary, _late_ms: float) -> void:
		if ended.mode == "once":
			animator.play(ended.name)

	## Off its socket, it is neither seen nor heard.
	func _on_sounded(sound: AudioStream, late_ms: float) -> void:
		if socket():
			_holder.sounded.emit(sound, late_ms)

	func _on_spawned(spawn: _Spawn) -> void:
		if socket():
			spawn.transform = mount() * spawn.transform
			spawn.is_behind = socket().get("behind", spawn.is_behind)
			_holder.spawned.emit(spawn)

	static func _covers(notify: Dictionary, index: int) -> bool:
		return index >= notify.frame and index <= notify.get("lastFrame", notify.frame)
