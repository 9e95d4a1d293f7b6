extends SceneTree
# Stands the hero of the grove at each of the task's places, and saves a picture of that.

func _initialize() -> void:
	var task: Dictionary = load("res://task.json").data
	await process_frame
	var map := FramefallMap.new()
	map.scene = load("res://grove.tscn")
	map.player = FramefallSprite.new()
	map.player.sprite = load("res://hero.json")
	map.add_child(map.player)
	var view := SubViewport.new()
	view.size = Vector2i(96, 64)
	view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	view.add_child(map)
	root.add_child(view)
	for at: int in task.places.size():
		map.play.start(task.places[at])
		for _frame in 2:
			await RenderingServer.frame_post_draw
		view.get_texture().get_image().save_png(task.pictures.path_join("%d.png" % at))
	view.free()
	quit()
