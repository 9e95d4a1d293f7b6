@tool
class_name FramefallMap
extends Node2D
## Shows an exported map or world, with its placed sprites playing. Given a [member player], it plays it too.

## There is a new [member play], whose signals have no listeners yet.
signal started

const _Checks := preload("../checks.gd")
const _Covers := preload("covers.gd")
const _Room := preload("room.gd")
const _Steering := preload("steering.gd")

## The NAME.tscn of a map or a world, in its export folder.
@export var scene: PackedScene:
	set = _set_scene
## Fills each map with its background colour.
@export var shows_background := true:
	set(is_shown):
		shows_background = is_shown
		_show_scene()
## In play, draws a box for each object that acts and has no art.
@export var shows_stand_ins := true:
	set(is_shown):
		shows_stand_ins = is_shown
		_show_stand_ins()

@export_group("Player")
## It is kept on the body of a playthrough, and faces the way that it is steered.
@export var player: FramefallSprite
## The tile or object layer, in every room, among whose things the player stands. By default it stays where it is in the tree
## and, seen from above, is covered as in the editor: by what stands lower, and by what is overhead.
@export var player_layer := ""
## For a player whose art has no directions, and looks left. The sprite that the map plays as needs no telling.
@export var faces_left := false
## Plays the sprite that the map plays as in the way of the editor. Turn it off to play its animations by name.
@export var animates := true
## With [constant FramefallSprite.MANUAL], call [method advance].
@export_enum("Process", "Physics", "Manual") var clock: int = FramefallSprite.PROCESS

@export_group("Actions")
## Off, the game steers by setting [member input].
@export var reads_actions := true
@export var left_action := &"ui_left"
@export var right_action := &"ui_right"
@export var up_action := &"ui_up"
@export var down_action := &"ui_down"
@export var jump_action := &"ui_accept"
@export var dash_action := &""

## Null until [method start], which a node with a [member player] calls as it becomes ready.
var play: FramefallPlaythrough
## The keys that are held, as [method FramefallBody.update] takes them.
var input := {}
## The instance of [member scene].
var content: Node2D

var _rooms: Dictionary[String, _Room] = {}
var _current: _Room
var _steering: _Steering
var _covers: _Covers


## In place of _ready and _process, which a game's own script would override.
func _notification(what: int) -> void:
	match what:
		NOTIFICATION_ENTER_TREE when not content:
			_show_scene()
		NOTIFICATION_POST_ENTER_TREE when not Engine.is_editor_hint():
			set_process_internal(true)
			set_physics_process_internal(true)
			if player and not play:
				start()
		NOTIFICATION_PREDELETE:
			_remove_covers()
		NOTIFICATION_INTERNAL_PROCESS when clock == FramefallSprite.PROCESS:
			advance(get_process_delta_time() * 1000.0)
		NOTIFICATION_INTERNAL_PHYSICS_PROCESS when clock == FramefallSprite.PHYSICS:
			advance(get_physics_process_delta_time() * 1000.0)


## Begins a new playthrough. [param at] is as for [method FramefallPlaythrough.start].
func start(at := {}) -> void:
	play = _read_playthrough()
	if not play:
		return
	_steering = _steer_player() if player and player.animator else null
	play.start(at)
	play.body.ticked.connect(_follow_tick)
	play.room_entered.connect(_follow_into_room)
	_current = null
	_remove_covers()
	_show_stand_ins()
	_show_play()
	started.emit()


## Updates the playthrough, if there is one.
func advance(delta_ms: float) -> void:
	if not play:
		return
	if reads_actions:
		input = _held_keys()
	if not is_instance_valid(player):
		_steering = null
	_follow_room()
	if _steering:
		if not play.body.dashing:
			var toward := _current.project(input.get("move", 0.0), input.get("move_y", input.get("moveY", 0.0)))
			_steering.steer(toward, play.body.settings.top_down)
		_put_player(play.body.x, play.body.y)
	play.update(delta_ms, input, _steering)
	# A listener may have taken the scene away.
	if not play:
		return
	_show_play()
	if _steering:
		player._finish_update(delta_ms)
		_put_player_in_layer()
	_cover_player()


## The root of a room's scene. By default, that of the playthrough's room or else the first.
func room(room_name := "") -> Node2D:
	var found := _room_named(room_name)
	return found.node if found else null


## The [Marker2D] of the object that has this id, in [method room].
func object(id: String, room_name := "") -> Node2D:
	var found := _room_named(room_name)
	return found.objects.get(id) if found else null


func _set_scene(packed: PackedScene) -> void:
	scene = packed
	_show_scene()


func _show_scene() -> void:
	# Until then, its other settings are still coming.
	if not is_inside_tree():
		return
	if content:
		if is_instance_valid(player) and content.is_ancestor_of(player):
			player.reparent(self)
		content.queue_free()
		remove_child(content)
	var was_playing := play != null
	play = null
	_current = null
	_rooms.clear()
	_remove_covers()
	content = scene.instantiate() if scene else null
	if content and not (content.has_meta("start") or content.has_node("FramefallCollision")):
		_Checks.refuse("%s is not a map or a world that was exported with --format godot.", [scene.resource_path])
		content.free()
		content = null
	if not content:
		return
	var placed := content.get_children().filter(func(each: Node) -> bool: return each.has_meta("depth"))
	for root: Node2D in placed if content.has_meta("start") else [content]:
		var shown := _Room.new(root, shows_background)
		_rooms[shown.name] = shown
	add_child(content, false, INTERNAL_MODE_FRONT)
	if was_playing:
		start()


func _read_playthrough() -> FramefallPlaythrough:
	var maps := {}
	for each: _Room in _rooms.values():
		if not each.read() or (player_layer and not each.layer_named(player_layer)):
			return null
		maps[each.name] = each.data
	if not maps:
		return null
	var json: Variant = maps.values()[0]
	if content.has_meta("start"):
		json = FramefallJson.read(scene.resource_path.get_basename() + ".json")
	var made := FramefallPlaythrough.new(json, maps)
	return made if made.is_valid else null


## While the playthrough is in its first room.
func _steer_player() -> _Steering:
	var named: Dictionary = _rooms[play.room].data.get("player", {})
	var setup := named if named.get("sprite", "") == player.animator.sprite.name else {}
	var steering := _Steering.new(player, faces_left or setup.get("facesLeft", false))
	steering.cues = setup if animates else {}
	player._play_by(steering.cues.get("guessed", {}))
	player.clock = FramefallSprite.MANUAL
	return steering


func _room_named(room_name: String) -> _Room:
	if not room_name:
		return _rooms[play.room] if play else _rooms.values().front()
	return _rooms[room_name] if _Checks.one_of("room", room_name, _rooms.keys()) else null


## The game may also have changed the room, by the playthrough's start or restore.
func _follow_room() -> void:
	if _current == _rooms[play.room]:
		return
	_current = _rooms[play.room]
	for each: _Room in _rooms.values():
		each.show_around(_current.node)
	var parallax := content.get_node_or_null("FramefallParallax")
	if parallax:
		parallax.set("follows_view", false)
		parallax.call("show_room", _current.node)
	if _steering:
		_steering.grid = _current.data


func _show_stand_ins() -> void:
	for each: _Room in _rooms.values():
		each.show_stand_ins(shows_stand_ins and play != null)


func _show_play() -> void:
	_follow_room()
	for each: _Room in _rooms.values():
		if each.node.visible:
			each.show_play(play)
	if _steering:
		_put_player(play.body.draw_x, play.body.draw_y)


func _put_player(x: float, y: float) -> void:
	_steering.turn()
	player.global_position = _current.node.to_global(_current.project(x, y))


func _put_player_in_layer() -> void:
	if player_layer and player.get_parent().owner != _current.node:
		var layer := _current.layer_named(player_layer)
		layer.y_sort_enabled = true
		player.reparent(layer)


func _cover_player() -> void:
	if not _steering or not player.get_parent() or player_layer or not play.body.settings.top_down:
		_remove_covers()
		return
	if not is_instance_valid(_covers) or _covers.room != _current or _covers.get_parent() != player.get_parent():
		_remove_covers()
		_covers = _Covers.new(_current, player)
		player.add_sibling(_covers)
	_covers.follow(play.body)


func _remove_covers() -> void:
	if is_instance_valid(_covers):
		_covers.hide()
		_covers.queue_free()
	_covers = null


func _held_keys() -> Dictionary:
	return {
		"move": Input.get_axis(left_action, right_action),
		"move_y": Input.get_axis(up_action, down_action),
		"jump": Input.is_action_pressed(jump_action),
		"drop": Input.is_action_pressed(down_action),
		"dash": not dash_action.is_empty() and Input.is_action_pressed(dash_action),
	}


## After each tick, so that the graph and the game's listeners see the same at any frame rate.
func _follow_tick(body: FramefallBody, _late_ms: float) -> void:
	if _steering and play and body == play.body:
		_steering.follow(body)
		_put_player(body.x, body.y)


func _follow_into_room(_name: String, _late_ms: float) -> void:
	if play:
		_follow_room()
