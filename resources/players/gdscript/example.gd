extends SceneTree

var tank := FramefallAnimator.new(FramefallJson.read("res://tank.json"))


func _init() -> void:
	tank.notified.connect(_on_notified)
	tank.pass_ended.connect(func(_animation: Dictionary, _late_ms: float) -> void: tank.play("idle", false))
	tank.play("fire")
	tank.update(1000) # In a node: tank.update(delta * 1000). A lag spike loses nothing.

	var image := tank.image # Draw this rectangle of its page, this far from the tank.
	var pivot: Array = tank.pose.pivot
	print("draw %s at %d,%d" % [tank.sprite.pages[image.page].image, image.offsetX - pivot[0], image.offsetY - pivot[1]])

	var cave := FramefallPlaythrough.new(FramefallJson.read("res://cave.json"))
	cave.goal_reached.connect(func(goal: Dictionary, _late_ms: float) -> void: print("reached ", goal.name))
	for frame in 120:
		cave.update(1000.0 / 60, { "move": 1, "jump": frame >= 60 })
	print("ran to %d,%d" % [cave.body.x, cave.body.y])
	quit()


func _on_notified(notify: Dictionary, late_ms: float) -> void:
	if notify.name == "shell":
		var muzzle := tank.socket("muzzle")
		print("shell at %d,%d, damage %d, %d ms late" % [muzzle.x, muzzle.y, notify.payload.damage, late_ms])
