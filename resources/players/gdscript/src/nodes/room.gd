@tool
extends RefCounted
## One map's scene, as a [FramefallMap] shows it.

const _Checks := preload("../checks.gd")

## The root of the scene.
var node: Node2D
var name: String
## The nodes of its objects, by their ids.
var objects: Dictionary[String, Node2D] = {}
## The exported map, once it has been read.
var data: Dictionary

## Each object that may go or move, with its node and where that was.
var _acting: Array[Dictionary] = []


func _init(root: Node2D, shows_background: bool) -> void:
	node = root
	name = root.get_meta("name")
	for object: Node2D in root.find_children("*", "Marker2D"):
		objects[object.get_meta("id")] = object
		if object.get_node_or_null("Art") is AnimatedSprite2D:
			_bring_to_life(object)
	if shows_background and root.has_meta("background"):
		root.draw.connect(root.draw_rect.bind(root.get_meta("rect"), root.get_meta("background")))


## False, with an error, if its JSON cannot be read.
func read() -> bool:
	if data:
		return true
	var json: Variant = FramefallJson.read(node.scene_file_path.get_basename() + ".json")
	if json is not Dictionary:
		return false
	data = json
	for layer: Dictionary in data.get("layers", []):
		for object: Dictionary in layer.get("objects", []):
			if "behavior" in object:
				var shown := objects[object.id]
				_acting.append({ "object": object, "node": shown, "home": shown.position, "is_visible": shown.visible })
	return true


## From the ground, where bodies are, to its picture.
func project(x: float, y: float) -> Vector2:
	var seen := FramefallProjection.project(data, x, y)
	return Vector2(seen.x, seen.y)


## The nodes of its layers, bottom first.
func layers() -> Array[Node]:
	return node.find_children("*").filter(func(each: Node) -> bool: return each.unique_name_in_owner and each.owner == node)


## Null, with an error, if it has no tile or object layer of that name.
func layer_named(wanted: String) -> Node2D:
	var lists := layers().filter(func(each: Node) -> bool: return each is not Sprite2D)
	var names := lists.map(func(layer: Node) -> String: return layer.get_meta("name"))
	return lists[names.rfind(wanted)] if _Checks.one_of("layer", wanted, names) else null


## Shows it if it touches the [param current] room. A corner is enough, and a room touches itself.
func show_around(current: Node2D) -> void:
	var is_on_floor: bool = node.get_meta("depth", 0) == current.get_meta("depth", 0)
	node.visible = is_on_floor and _box_of(node).intersects(_box_of(current), true)
	node.get_node("FramefallCollision").collision_enabled = is_on_floor
	if node == current and node.owner:
		node.get_parent().move_child(node, -1)


## Shows the boxes of the objects that act and have no art, or hides them.
func show_stand_ins(is_shown: bool) -> void:
	for box: Polygon2D in node.find_children("StandIn", "Polygon2D"):
		box.visible = is_shown


## Hides what has gone, and moves the movers.
func show_play(play: FramefallPlaythrough) -> void:
	for each: Dictionary in _acting:
		# The game may have freed it.
		if not is_instance_valid(each.node):
			continue
		match each.object.behavior.kind:
			"pickup", "lock":
				each.node.visible = each.is_visible and not play.is_gone(each.object)
			"mover":
				var offset := play.offset_of(each.object)
				each.node.position = each.home + project(offset.x, offset.y)


static func _box_of(room: Node2D) -> Rect2:
	return room.transform * (room.get_meta("rect") as Rect2)


## In place of Godot's own player, which has no notifies, attachments, sounds or effects.
static func _bring_to_life(object: Node2D) -> void:
	var plain: AnimatedSprite2D = object.get_node("Art")
	var sprite := FramefallSprite.new()
	sprite.autoplay = object.get_meta("animation")
	sprite.flip_h = plain.flip_h
	# Its root motion would only carry it off through the walls.
	sprite.moves = false
	sprite.sprite = load(plain.sprite_frames.resource_path.get_basename() + ".json")
	plain.free()
	sprite.name = "Art"
	object.add_child(sprite)
