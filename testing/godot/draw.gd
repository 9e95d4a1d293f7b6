extends SceneTree
# Draws each of the task's scenes into its `file`. Time stands still, but where one asks for it.

func _initialize() -> void:
	Engine.time_scale = 0
	for shot: Dictionary in load("task.json").data:
		var scene: Node2D = load(shot.scene).instantiate()
		var area: Rect2 = scene.get_meta("rect")
		var view := SubViewport.new()
		view.size = area.size
		view.transparent_bg = true
		view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
		if not shot.get("keepsParallax"):
			for layer: Parallax2D in scene.find_children("*", "Parallax2D"):
				layer.scroll_scale = Vector2.ONE
				layer.scroll_offset = Vector2.ZERO
		# Our picture has neither text nor backgrounds.
		for label: Label in scene.find_children("*", "Label"):
			label.hide()
		for layer: Node in scene.get_children():
			if layer.get_meta("is_background", false):
				layer.hide()
		scene.position = -area.position
		view.add_child(scene)
		root.add_child(view)
		await process_frame
		if shot.has("timeMs"):
			Engine.time_scale = shot.timeMs * 60 / 1000.0
			await process_frame
			Engine.time_scale = 0
		await process_frame
		await RenderingServer.frame_post_draw
		view.get_texture().get_image().save_png(shot.file)
		view.free()
	quit()
