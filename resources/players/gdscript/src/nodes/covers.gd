extends Node2D
## On a map that is seen from above, draws what is in front of the player again, onto the player's own pixels, as the
## editor does. It lies right over the player and is its silhouette, which clips a child for each layer.

const _Mount := preload("mount.gd")
const _Room := preload("room.gd")
const _TileCovers := preload("tile_covers.gd")

var room: _Room

var _player: FramefallSprite
## How far down the room's picture the player stands.
var _depth := 0.0
## By a sprite's JSON, how far its pictures can be from its pivot.
var _reaches := {}


func _init(shown: _Room, player: FramefallSprite) -> void:
	room = shown
	_player = player
	name = "FramefallCovers"
	clip_children = CLIP_CHILDREN_ONLY
	texture_filter = room.node.texture_filter
	var nodes := room.layers()
	for layer: Dictionary in room.data.layers:
		# The JSON has them in the same order, but for the image layers that have no image.
		var at := nodes.find_custom(func(each: Node) -> bool: return each.get_meta("name") == layer.name)
		if at >= 0:
			_add_layer(layer, nodes.pop_at(at))


## After the player has been put on the body.
func follow(body: FramefallBody) -> void:
	var half_height: float = body.settings.height / 2.0 if "orientation" in room.data else 0.0
	_depth = room.project(body.draw_x, body.draw_y - half_height).y
	transform = _player.transform
	z_index = _player.z_index
	z_as_relative = _player.z_as_relative


func _process(_delta: float) -> void:
	# With nothing drawn, it would not clip its children.
	visible = not is_queued_for_deletion() and is_instance_valid(_player) and _player.visible and _player._rig != null
	queue_redraw()
	for child: Node2D in get_children():
		child.queue_redraw()


func _draw() -> void:
	if is_instance_valid(_player):
		_draw_sprite(self, _player, Transform2D.IDENTITY)


func _add_layer(layer: Dictionary, shown: Node2D) -> void:
	var objects: Array = layer.get("objects", []).filter(
		func(object: Dictionary) -> bool: return "overhead" in layer or "foot" in object
	)
	if layer.get("drawOrder") != "index":
		objects.sort_custom(func(a: Dictionary, b: Dictionary) -> bool: return room.project(a.x, a.y).y < room.project(b.x, b.y).y)
	if objects:
		_add_objects(objects, shown)
	elif layer.type == "tiles" and ("overhead" in layer or "feet" in layer):
		_add_canvas(shown, _draw_tiles.bind(_TileCovers.new(room.data, layer, room.node.scene_file_path.get_base_dir())))
	elif layer.type == "image" and "overhead" in layer:
		_add_canvas(shown, _draw_image)


## Only a label can draw its text, so each has a copy, between the canvases of the pictures behind it and in front of it.
## A canvas has one opacity.
func _add_objects(objects: Array, shown: Node2D) -> void:
	var pictures := []
	for object: Dictionary in objects:
		var label := _art_of(object) as Label
		var opacity: float = object.get("opacity", 1.0)
		if label:
			var copy: Label = label.duplicate(0)
			copy.modulate.a *= opacity
			_add_canvas(shown, _draw_label.bind(object)).add_child(copy)
			pictures = []
			continue
		if not pictures or pictures[0].get("opacity", 1.0) != opacity:
			pictures = []
			_add_canvas(shown, _draw_objects.bind(pictures)).self_modulate.a = opacity
		pictures.append(object)


func _add_canvas(shown: Node2D, paint: Callable) -> Node2D:
	var canvas := Node2D.new()
	canvas.draw.connect(_draw_layer.bind(canvas, weakref(shown), paint))
	add_child(canvas)
	return canvas


func _draw_layer(canvas: Node2D, weak_layer: WeakRef, paint: Callable) -> void:
	var shown: Node2D = weak_layer.get_ref()
	var is_shown := shown and shown.is_visible_in_tree() and is_instance_valid(_player)
	canvas.modulate = shown.modulate if is_shown else Color.TRANSPARENT
	if is_shown:
		paint.call(canvas, shown)


func _draw_tiles(canvas: Node2D, shown: Node2D, tiles: _TileCovers) -> void:
	# The parent is the room, or what gives the layer its parallax.
	var origin: Transform2D = shown.get_parent().global_transform.translated_local(tiles.offset)
	var depth := _depth - room.node.to_local(origin.origin).y
	tiles.draw(canvas, global_transform.affine_inverse() * origin, origin.affine_inverse() * _area_of(_player), depth)


func _draw_image(canvas: Node2D, image: Sprite2D) -> void:
	canvas.texture_repeat = image.texture_repeat
	canvas.draw_set_transform_matrix(global_transform.affine_inverse() * image.global_transform)
	var region := image.region_rect if image.region_enabled else Rect2(Vector2.ZERO, image.texture.get_size())
	canvas.draw_texture_rect_region(image.texture, image.get_rect(), region, Color.WHITE, false, false)


func _draw_objects(canvas: Node2D, _shown: Node2D, objects: Array) -> void:
	var area := _area_of(_player)
	for object: Dictionary in objects:
		var art := _art_of(object) as Node2D
		if not _is_in_front(object, art):
			continue
		var to_canvas: Transform2D = global_transform.affine_inverse() * art.global_transform
		if art is FramefallSprite and _area_of(art).intersects(area):
			_draw_sprite(canvas, art, to_canvas)
		elif art is Sprite2D and (art.global_transform * art.get_rect()).intersects(area):
			canvas.draw_set_transform_matrix(to_canvas)
			canvas.draw_texture_rect_region(art.texture, art.get_rect(), art.region_rect)


func _draw_label(canvas: Node2D, _shown: Node2D, object: Dictionary) -> void:
	var label := _art_of(object) as Label
	var copy: Label = canvas.get_child(0)
	copy.visible = _is_in_front(object, label)
	if copy.visible:
		copy.text = label.text
		canvas.transform = global_transform.affine_inverse() * room.objects[object.id].global_transform


## Null if it has none, or the game has freed it.
func _art_of(object: Dictionary) -> CanvasItem:
	var marker: Variant = room.objects.get(object.id)
	return marker.get_node_or_null("Art") as CanvasItem if is_instance_valid(marker) else null


func _is_in_front(object: Dictionary, art: CanvasItem) -> bool:
	if not art or not art.is_visible_in_tree():
		return false
	return room.node.to_local(room.objects[object.id].global_position).y + object.get("foot", INF) > _depth


static func _draw_sprite(canvas: Node2D, sprite: FramefallSprite, to_canvas: Transform2D) -> void:
	if sprite._rig:
		sprite._rig.draw(canvas, to_canvas * _Mount.mirrored_if(sprite.flip_h))


## In global coordinates, round all that it can show.
func _area_of(sprite: FramefallSprite) -> Rect2:
	if sprite.sprite not in _reaches:
		var reach := 0.0
		for art: RefCounted in sprite._arts:
			var sides: Array = art.data.images.map(func(image: Dictionary) -> float: return maxf(image.sourceWidth, image.sourceHeight))
			reach += sides.max() if sides else 0.0
		_reaches[sprite.sprite] = reach
	return sprite.global_transform * Rect2().grow(_reaches[sprite.sprite])
