extends SceneTree
# A game that uses the addon's nodes and the manual's scripts, and prints what they did.

var _task: Dictionary = load("res://task.json").data
var _sounds := []
var _playbacks: Array[WeakRef] = []

func _initialize() -> void:
	# Otherwise Godot bends each frame's time towards its physics ticks.
	Engine.physics_ticks_per_second = 50
	Engine.physics_jitter_fix = 0
	await process_frame
	root.child_entered_tree.connect(_hear)
	print(JSON.stringify({
		"fight": await _fight(),
		"lagging": _lag(),
		"sparring": [_spar(1), _spar(60)],
		"placed": await _placed(),
		"world": await _world(),
		"standIns": await _stand_ins(),
		"cues": _cues(),
		"parallax": await _parallax(),
		"manual": await _manual(),
	}))
	# Godot complains of a sound that is still playing when it quits.
	while _playbacks.any(func(playback: WeakRef) -> bool: return playback.get_ref() != null):
		await process_frame
	quit()

func _hear(node: Node) -> void:
	if node is AudioStreamPlayer:
		_sounds.append(node.stream.resource_path.get_file())
		await node.ready
		_playbacks.append(weakref(node.get_stream_playback()))

func _sprite(path: String) -> FramefallSprite:
	var sprite := FramefallSprite.new()
	sprite.sprite = load(path)
	return sprite

func _view(size: Vector2i, shown: Node2D) -> SubViewport:
	var view := SubViewport.new()
	view.size = size
	view.transparent_bg = true
	view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	view.canvas_item_default_texture_filter = Viewport.DEFAULT_CANVAS_ITEM_TEXTURE_FILTER_NEAREST
	view.add_child(shown)
	root.add_child(view)
	return view

func _frames(count: int) -> void:
	for _frame: int in count:
		await RenderingServer.frame_post_draw

# Three swordsmen attack. Each frame is saved as a picture.
func _fight() -> Dictionary:
	await _frames(1)
	var stage := Node2D.new()
	for stance: Dictionary in _task.stances:
		var hero := _sprite("res://fight/hero.json")
		hero.position = Vector2(stance.x, stance.y)
		hero.direction = stance.direction
		hero.flip_h = stance.flipX
		hero.graph.trigger("attack")
		stage.add_child(hero)
	var view := _view(Vector2i(_task.size.width, _task.size.height), stage)
	for frame: int in _task.frames:
		await _frames(1)
		view.get_texture().get_image().save_png(_task.pictures.path_join("%d.png" % frame))
	var left := stage.get_child_count()
	view.free()
	return { "sounds": _sounds.duplicate(), "nodesLeft": left }

# One update holds a whole attack, and the sprite is freed in the middle of a range.
func _lag() -> Array:
	var hero := _sprite("res://fight/hero.json")
	var heard := []
	hero.position = Vector2(100, 50)
	hero.flip_h = true
	hero.notified.connect(func(notify: Dictionary, late_ms: float) -> void:
		var blade: Dictionary = hero.boxes()[1]
		heard.append([notify.name, late_ms, str(hero.socket("hand").origin), blade.role, str(blade.rect)]))
	hero.range_started.connect(func(notify: Dictionary, late_ms: float) -> void: heard.append(["start", notify.name, late_ms]))
	hero.range_ended.connect(func(notify: Dictionary, late_ms: float) -> void: heard.append(["end", notify.name, late_ms]))
	hero.transitioned.connect(func(names: Dictionary, late_ms: float) -> void: heard.append([names.to, late_ms]))
	hero.graph.trigger("attack")
	hero.advance(1000)
	heard.append(hero.position.x)
	hero.graph.trigger("attack")
	hero.advance(250)
	hero.free()
	return heard

# Twice the size, against one under a physics body, who is freed by the second hit. An ally stands in the same place.
func _spar(updates: int) -> Array:
	var fight := FramefallFight.new()
	fight.clock = FramefallSprite.MANUAL
	var body := StaticBody2D.new()
	body.position.x = 24
	var heard := []
	var sprites: Array[FramefallSprite] = []
	for team: String in ["red", "", "red"]:
		var sprite := _sprite("res://fight/hero.json")
		sprite.team = team
		sprite.scale = Vector2(2, 2)
		sprite._rig.sounded.disconnect(sprite._play_rig_sound)
		sprite._rig.spawned.disconnect(sprite._start_rig_effect)
		sprites.append(sprite)
	fight.add_child(sprites[0])
	body.add_child(sprites[1])
	body.add_child(sprites[2])
	fight.add_child(body)
	root.add_child(fight)
	var hero := sprites[0]
	fight.hit_landed.connect(func(hit: Dictionary, _late_ms: float) -> void:
		heard.append([sprites.find(hit.target), hit.is_combo, hit.target.fighter.stun_ms, snappedf(hero.position.x, 0.01)])
		if hit.is_combo:
			hit.target.free()
		else:
			hero.graph.trigger("attack"))
	hero.graph.trigger("attack")
	var moved := 0.0
	for _update: int in updates:
		fight.advance(1000.0 / updates)
		moved += hero.motion.x
	heard.append([snappedf(hero.position.x, 0.01), snappedf(moved, 0.01), hero.animator.animation.name])
	fight.free()
	return heard

func _placed() -> Dictionary:
	Engine.time_scale = 0
	await _frames(1)
	var map := FramefallMap.new()
	map.scene = load("res://armed/level.tscn")
	var view := _view(Vector2i(48, 32), map)
	await _frames(2)
	view.get_texture().get_image().save_png(_task.pictures.path_join("placed.png"))
	Engine.time_scale = 1
	var guard: FramefallSprite = map.object("guard").get_node("Art")
	var heard := []
	guard.notified.connect(func(notify: Dictionary, _late_ms: float) -> void: heard.append(notify.name))
	await _frames(10)
	var report := { "heard": heard, "position": str(guard.global_position) }
	view.free()
	return report

func _world() -> Dictionary:
	var map := FramefallMap.new()
	var player := _sprite("res://fight/hero.json")
	map.scene = load("res://keep/keep.tscn")
	map.player = player
	map.player_layer = "things"
	map.add_child(player)
	root.add_child(map)
	Input.action_press("ui_right")
	await _frames(_task.walkedFrames)
	Input.action_release("ui_right")
	var report := {
		"room": map.play.room,
		"feet": [player.global_position.x, player.global_position.y],
		"layer": str(map.content.get_path_to(player.get_parent())),
		"rooms": [map.room("gate").visible, map.room("vault").visible],
		"objects": ["gem", "bars", "down"].map(func(id: String) -> bool: return map.object(id, "gate").visible),
		"lift": [map.object("lift").position.x, map.object("lift").position.y],
	}
	map.start()
	report.restarted = [map.room("gate").visible, map.object("gem").visible, map.room("vault").visible]
	map.free()
	return report

# The key's colour at its corner and in its sign: before play, in play, and once it is taken.
func _stand_ins() -> Array:
	var map := FramefallMap.new()
	map.scene = load("res://keep/keep.tscn")
	map.clock = FramefallSprite.MANUAL
	var view := _view(Vector2i(64, 64), map)
	var seen := []
	for step: Callable in [map.show, map.start, map.start.bind({ "items": ["보석"] })]:
		step.call()
		await _frames(2)
		var image := view.get_texture().get_image()
		seen.append([image.get_pixel(32, 32).to_html(), image.get_pixel(33, 39).to_html()])
	view.free()
	return seen

# What it plays after a landing, and after a dash.
func _cues() -> Array:
	var map := FramefallMap.new()
	map.scene = load("res://keep/keep.tscn")
	map.player = _sprite("res://fight/hero.json")
	map.reads_actions = false
	map.add_child(map.player)
	root.add_child(map)
	map.start({ "x": 8, "y": 40 })
	map._steering.cues = { "land": "hurt", "dashTrigger": "attack" }
	map.advance(300)
	var played := [map.player.animator.animation.name]
	map.advance(400)
	map.play.body.settings.dash_speed = 100
	map.play.body.settings.dash_ms = 100
	map.input = { "dash": true }
	map.advance(50)
	played.append(map.player.animator.animation.name)
	map.free()
	return played

# The rooms whose parallax shows: with the view on each, and then in play.
func _parallax() -> Array:
	var map := FramefallMap.new()
	map.scene = load("res://drifting/keep.tscn")
	map.clock = FramefallSprite.MANUAL
	var view := _view(Vector2i(64, 64), map)
	var shown := []
	for step: Callable in [map.show, map.translate.bind(Vector2(0, -128)), map.start]:
		step.call()
		await _frames(2)
		var layers := map.content.find_children("*", "Parallax2D").filter(func(layer: Node2D) -> bool: return layer.visible)
		shown.append(layers.map(func(layer: Node) -> String: return layer.get_parent().name))
	view.free()
	return shown

func _manual() -> Dictionary:
	var stage := Node2D.new()
	var gunner: Node2D = load("res://gunner.gd").new()
	gunner.tank = _sprite("res://tank.json")
	gunner.add_child(gunner.tank)
	var level: Node2D = load("res://level.gd").new()
	var map := FramefallMap.new()
	level.map = map
	map.scene = load("res://cave.tscn")
	map.player = _sprite("res://hero.json")
	level.add_child(map)
	level.add_child(map.player)
	var body: CharacterBody2D = load("res://body.gd").new()
	var box := CollisionShape2D.new()
	box.shape = RectangleShape2D.new()
	box.position.y = -10
	body.add_child(box)
	body.map = load("res://cave.tscn").instantiate()
	var spawner: Node2D = load("res://spawner.gd").new()
	spawner.enemy = load("res://keep/vault.tscn")
	var plain: AnimatedSprite2D = load("res://plain.gd").new()
	plain.sprite_frames = load("res://tank.tres")
	var heard := []
	plain.notified.connect(func(notify: Dictionary) -> void: heard.append(notify.name))
	for node: Node in [gunner, level, body.map, body, spawner, plain]:
		stage.add_child(node)
	root.add_child(stage)
	plain.start("fire_right")
	Input.action_press("ui_left")
	await _frames(5)
	Input.action_release("ui_left")
	var report := { "player": [map.player.animator.animation.name, map.player.animator.direction.name] }
	map.play.start({ "x": 440, "y": 112 })
	await _frames(15)
	report.body = [body.is_on_floor(), body.position.x < 80, roundi(body.position.y)]
	report.plain = heard
	stage.free()
	return report
