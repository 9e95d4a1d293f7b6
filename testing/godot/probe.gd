extends SceneTree
# Throws Godot's own bodies about in the task's scenes, and prints where they end, with what each scene's nodes say.

func _initialize() -> void:
	# Chunks are loaded as far as the view goes.
	await process_frame
	root.size = Vector2i(640, 360)
	var report := {}
	var task: Dictionary = load("task.json").data
	for path: String in task:
		var scene: Node2D = load(path).instantiate()
		root.add_child(scene)
		var ends := await _throw(scene, task[path].get("throws", {}))
		var cells: Array = task[path].get("cells", []).map(_custom_data.bind(scene.get_node_or_null("FramefallCollision")))
		report[path] = { "ends": ends, "cells": cells, "nodes": _describe(scene) }
		scene.free()
	print(JSON.stringify(report))
	quit()

# Each throw is the feet's place and a velocity, which has no gravity but a downward pull after 20 frames.
func _throw(scene: Node2D, throws: Dictionary) -> Dictionary:
	var bodies := {}
	for name: String in throws:
		var body := CharacterBody2D.new()
		var box := CollisionShape2D.new()
		box.shape = RectangleShape2D.new()
		box.shape.size = Vector2(2, 8)
		box.position.y = -4
		body.add_child(box)
		body.collision_layer = 0
		body.floor_max_angle = deg_to_rad(50)
		body.position = Vector2(throws[name][0], throws[name][1])
		body.velocity = Vector2(throws[name][2], throws[name][3])
		scene.add_child(body)
		bodies[name] = body
	await physics_frame
	await physics_frame
	for frame: int in 50 if bodies else 0:
		await physics_frame
		for body: CharacterBody2D in bodies.values():
			if frame >= 20:
				body.velocity = Vector2(0, 240)
			body.move_and_slide()
	var ends := {}
	for name: String in bodies:
		ends[name] = "falls"
		if bodies[name].is_on_floor():
			ends[name] = [roundi(bodies[name].position.x), roundi(bodies[name].position.y)]
		bodies[name].free()
	return ends

func _custom_data(cell: Array, layer: TileMapLayer) -> Array:
	var tile := layer.get_cell_tile_data(Vector2i(cell[0], cell[1]))
	return ["kind", "ladder", "hazard", "rect"].map(func(key: String) -> String: return str(tile.get_custom_data(key)))

func _describe(scene: Node) -> Dictionary:
	var nodes := {}
	for node: Node in [scene] + Array(scene.find_children("*")):
		var said := { "class": node.get_class(), "groups": node.get_groups() }
		for key: String in node.get_meta_list():
			said["meta/" + key] = node.get_meta(key)
		for key: String in ["position", "visible", "text", "animation", "collision_enabled"]:
			said[key] = node.get(key)
		if node is TileMapLayer:
			said.cells = node.get_used_cells().size()
		nodes[scene.get_path_to(node)] = said
	return nodes
