extends SceneTree
# Plays a sprite's demo scene from the keyboard, and prints what happened.

const _LONGEST_SOUND_MS := 30_000

var _report := { "played": [], "hits": [], "flinches": 0, "sounds": 0 }
var _speakers: Array[WeakRef] = []

func _initialize() -> void:
	await process_frame
	root.child_entered_tree.connect(_hear)
	var demo: FramefallFight = load(OS.get_cmdline_user_args()[0]).instantiate()
	root.add_child(demo)
	var player: FramefallSprite = demo.get_node("Player")
	var opponent: FramefallSprite = demo.get_node("Opponent")
	player.transitioned.connect(func(names: Dictionary, _late_ms: float) -> void: _report.played.append(names.to))
	opponent.transitioned.connect(func(names: Dictionary, _late_ms: float) -> void: _report.flinches += int(names.to != "Idle"))
	demo.hit_landed.connect(func(hit: Dictionary, _late_ms: float) -> void:
		_report.hits.append([hit.attacker.name, hit.target.name, hit.damage, hit.is_combo]))
	var body: Rect2 = player.boxes()[0].rect
	_report.soles = body.end.y
	_report.isCrisp = player.texture_filter == CanvasItem.TEXTURE_FILTER_NEAREST

	# As fast as a key can be pressed, until the last blow has begun.
	while _report.played.size() < 3:
		await _hold(KEY_X, 1)
	while player.animator.animation.name != "Idle":
		await process_frame
	await _hold(KEY_LEFT, 3)
	for _frame: int in 3:
		await process_frame
	_report.ranLeft = player.position.x < 0.0 and player.flip_h
	_report.labels = demo.find_children("*", "Label", true, false).map(func(label: Label) -> String: return label.text)

	var deadline_ms := Time.get_ticks_msec() + _LONGEST_SOUND_MS
	while _speakers.any(_is_alive) and Time.get_ticks_msec() < deadline_ms:
		OS.delay_msec(10)
		await process_frame
	_report.soundsLeft = _speakers.filter(_is_alive).size()
	print(JSON.stringify(_report))
	quit()

func _hold(key: Key, frames: int) -> void:
	for is_pressed: bool in [true, false]:
		var event := InputEventKey.new()
		event.keycode = key
		event.physical_keycode = key
		event.pressed = is_pressed
		Input.parse_input_event(event)
		for _frame: int in frames if is_pressed else 0:
			await process_frame

# Godot complains of a playback that is still there when it quits.
func _hear(node: Node) -> void:
	if node is AudioStreamPlayer:
		_report.sounds += 1
		await node.ready
		_speakers.append_array([weakref(node), weakref(node.get_stream_playback())])

func _is_alive(each: WeakRef) -> bool:
	return each.get_ref() != null
