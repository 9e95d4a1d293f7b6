@tool
## Plays a notify's sound.


## From [param late_ms] into it, so that it is heard in time with its frame. It plays on if its [param source] is freed.
static func play(source: Node, sound: AudioStream, late_ms: float, bus: StringName) -> void:
	if not source.is_inside_tree() or late_ms / 1000.0 >= sound.get_length():
		return
	var player := AudioStreamPlayer.new()
	player.stream = sound
	player.bus = bus
	player.finished.connect(player.queue_free)
	player.ready.connect(player.play.bind(late_ms / 1000.0))
	# The root takes no child while a scene is coming in.
	source.get_tree().root.add_child.call_deferred(player)
