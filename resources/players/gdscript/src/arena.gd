@tool
class_name FramefallArena
## Keeps time for several players, and tests their hit boxes against each other's hurt boxes whenever either enters a frame.
##
## It stops them all at each such moment, so the hits are the same however time is cut, and in whatever order they were
## added.

## With the "attacker" and the "target", their "box" and "hurt_box", the box's "damage", "hit_stop_ms" and "stun_ms", and
## "is_combo" if the target was still stunned.
signal hit_landed(hit: Dictionary, late_ms: float)

const _Checks := preload("checks.gd")
const _Events := preload("events.gd")

const _MAX_ROUNDS_AT_ONE_INSTANT := 1000

var fighters: Array[FramefallFighter]:
	get: return _fighters.duplicate()
## How long until any of them enters a frame, ticks its body or leaves hit-stop. INF if none ever will.
var until_next_ms: float:
	get:
		# Not its own, whose piece is in use while a listener asks.
		var piece := _Events._Dispatcher.new()
		_find_next_piece(piece)
		return piece.piece_ms

var _dispatcher := _Events._Dispatcher.new()
var _channel := _Events._Channel.new(_dispatcher)
var _fighters: Array[FramefallFighter] = []
## Those of this instant, and how many of them have landed.
var _hits: Array[Dictionary] = []
var _landed := 0


## From now on, update the arena in place of that player. [param options] may have a "team", and the "place" of its pivot:
## a dictionary of "x" and "y", or a [FramefallBody], which is updated too. Null if it is in an arena already.
func add(player: FramefallPlayer, options := {}) -> FramefallFighter:
	var fighter := FramefallFighter.new(player, options.get("place", { "x": 0.0, "y": 0.0 }), options.get("team", ""))
	if fighter.animator._on_enter.is_valid():
		_Checks.refuse('That "%s" is in an arena already.', [fighter.animator.sprite.name])
		return null
	fighter.animator._on_enter = fighter._note_frame
	_fighters.append(fighter)
	return fighter


func remove(fighter: FramefallFighter) -> void:
	var index := _fighters.find(fighter)
	if index < 0:
		return
	fighter.animator._on_enter = Callable()
	_fighters.remove_at(index)
	for other in _fighters:
		other._forget_fighter(index)


func update(delta_ms: float) -> void:
	if not (_dispatcher.allows("update") and _Checks.delta(delta_ms)):
		return
	_dispatcher.late_ms = delta_ms
	_forget_hits()
	var rounds := 0
	while rounds < _MAX_ROUNDS_AT_ONE_INSTANT:
		_find_next_piece(_dispatcher)
		if _dispatcher.late_ms == 0.0 and _dispatcher.piece_ms > 0.0:
			return
		_dispatcher.piece_ms = minf(_dispatcher.piece_ms, _dispatcher.late_ms)
		if _dispatcher.piece_ms > 0.0:
			rounds = 0
			_forget_hits()
		_dispatcher.late_ms -= _dispatcher.piece_ms
		# A copy, since fighters may come and go meanwhile.
		for fighter in fighters:
			fighter._advance(_dispatcher)
		_find_hits()
		_land_hits()
		rounds += 1
	_Checks.refuse("Listeners kept fighters busy %s times with no time passing.", [_MAX_ROUNDS_AT_ONE_INSTANT])


## A plain JSON value, with every fighter's player and body in it.
func save() -> Dictionary:
	if not _dispatcher.allows("save"):
		return {}
	return { "fighters": _fighters.map(func(fighter: FramefallFighter) -> Dictionary: return fighter._save()) }


## Into an arena that has such fighters, in the same order. False if it is refused.
func restore(snapshot: Dictionary) -> bool:
	if not _dispatcher.allows("restore"):
		return false
	var saved: Array = snapshot.fighters
	if saved.size() != _fighters.size():
		return _Checks.refuse("The state has %s fighters, and this arena has %s.", [saved.size(), _fighters.size()])
	for at in saved.size():
		if not _fighters[at]._restore(saved[at]):
			return false
	return true


func _find_next_piece(piece: _Events._Dispatcher) -> void:
	piece.piece_ms = INF
	for fighter in _fighters:
		fighter._shorten_piece(piece)


func _find_hits() -> void:
	if _fighters.all(func(fighter: FramefallFighter) -> bool: return fighter._entries.is_empty()):
		return
	for attacker in _fighters:
		for entry in attacker._entries:
			_swing(attacker, attacker._enter(entry))
		if attacker._entries.is_empty():
			_swing(attacker, attacker.animator.boxes)
	for fighter in _fighters:
		fighter._entries.clear()


func _swing(attacker: FramefallFighter, boxes: Array) -> void:
	for box: Dictionary in boxes:
		if box.get("role") != "hit":
			continue
		for at in _fighters.size():
			var target := _fighters[at]
			if target == attacker or not (attacker._entries or target._entries):
				continue
			if attacker.team and attacker.team == target.team:
				continue
			var hurt_box := _hurt_box_under(box, attacker, target)
			if hurt_box and attacker._strike(box.name, at):
				_add_hit(attacker, target, box, hurt_box)


## Once in an instant, or two whose answer to a hit begins with a hit box would trade blows for ever.
func _add_hit(attacker: FramefallFighter, target: FramefallFighter, box: Dictionary, hurt_box: Dictionary) -> void:
	for hit in _hits:
		if hit.attacker == attacker and hit.target == target and hit.box.name == box.name:
			return
	_hits.append({
		"attacker": attacker,
		"target": target,
		"box": box,
		"hurt_box": hurt_box,
		"damage": _number_in(box, "damage"),
		"hit_stop_ms": _number_in(box, "hitStopMs"),
		"stun_ms": _number_in(box, "stunMs"),
		"is_combo": target.stun_ms > 0.0,
	})


func _forget_hits() -> void:
	_hits.clear()
	_landed = 0


## All are found before any lands, so two that strike at once both hit.
func _land_hits() -> void:
	var hits := _hits.slice(_landed)
	_landed = _hits.size()
	for hit: Dictionary in hits:
		hit.attacker.stop_ms = maxf(hit.attacker.stop_ms, hit.hit_stop_ms)
		hit.target.stop_ms = maxf(hit.target.stop_ms, hit.hit_stop_ms)
		hit.target.stun_ms = maxf(hit.target.stun_ms, hit.stun_ms)
	for hit: Dictionary in hits:
		_channel.emit(hit_landed, hit)


static func _hurt_box_under(box: Dictionary, attacker: FramefallFighter, target: FramefallFighter) -> Dictionary:
	for other: Dictionary in target.animator.boxes:
		if other.get("role") == "hurt" and FramefallFighter.overlaps(box, attacker.place, other, target.place):
			return other
	return {}


static func _number_in(box: Dictionary, key: String) -> float:
	var value: Variant = box.get("payload", {}).get(key)
	return value if _Checks.is_number(value) else 0.0
