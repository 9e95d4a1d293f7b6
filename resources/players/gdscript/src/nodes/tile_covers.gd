extends RefCounted
## Draws those tiles of an exported layer that are in front of the player.

const _FLIP_X := 0x8000_0000
const _FLIP_Y := 0x4000_0000
const _FLIP_DIAGONAL := 0x2000_0000
const _ID_MASK := 0x0fff_ffff

var offset: Vector2

var _map: Dictionary
var _layer: Dictionary
## By each standing tile's index.
var _feet: Dictionary[int, float] = {}
## Each has its [code]data[/code], its [code]texture[/code] and, by their ids, its [code]tiles[/code].
var _tilesets: Array[Dictionary] = []
## No pixel of a tile is further than this from its cell.
var _reach := 0.0


func _init(map: Dictionary, layer: Dictionary, folder: String) -> void:
	_map = map
	_layer = layer
	offset = _offset_of(layer)
	var feet: Array = layer.get("feet", [])
	var index := 0
	for at in range(0, feet.size(), 2):
		index += int(feet[at])
		_feet[index] = feet[at + 1]
	_reach = maxf(map.tileWidth, map.tileHeight)
	for tileset: Dictionary in map.tilesets:
		var tiles := {}
		for tile: Dictionary in tileset.get("tiles", []):
			tiles[int(tile.id)] = tile
		_tilesets.append({ "data": tileset, "texture": load(folder.path_join(tileset.image)), "tiles": tiles })
		_reach = maxf(_reach, maxf(tileset.tileWidth, tileset.tileHeight) + _offset_of(tileset).length())


## [param area], which is round the player, and [param depth] are in the layer's pixels.
func draw(canvas: CanvasItem, to_canvas: Transform2D, area: Rect2, depth: float) -> void:
	var near := area.grow(_reach)
	var cells := Rect2i(_map.get("originColumn", 0), _map.get("originRow", 0), _map.width, _map.height)
	var draw_cell := func(column: int, row: int) -> void:
		var index := (row - cells.position.y) * cells.size.x + column - cells.position.x
		var gid: int = _layer.data[index]
		if gid:
			var box := FramefallProjection.cell_box(_map, column, row)
			if _is_in_front(index, box.position.y, depth):
				_draw_tile(canvas, to_canvas.translated_local(Vector2(box.position.x, box.end.y)), gid, true, 1.0)
	FramefallProjection.for_each_in_draw_order(_map, _cells_under(near).intersection(cells), draw_cell)
	var placed: Array = _layer.get("placed", [])
	for at in placed.size():
		var tile: Array = placed[at]
		var corner := Vector2(tile[1], tile[2])
		if near.has_point(corner) and _is_in_front(_layer.data.size() + at, corner.y, depth):
			_draw_tile(canvas, to_canvas.translated_local(corner), tile[0], false, tile[3] if tile.size() > 3 else 1.0)


func _is_in_front(index: int, top: float, depth: float) -> bool:
	return "overhead" in _layer or top + _feet.get(index, -INF) >= depth


func _cells_under(area: Rect2) -> Rect2i:
	var size := Vector2(_map.tileHeight if "orientation" in _map else _map.tileWidth, _map.tileHeight)
	var first := Vector2.INF
	var last := -Vector2.INF
	for x: float in [area.position.x, area.end.x]:
		for y: float in [area.position.y, area.end.y]:
			var ground := FramefallProjection.unproject(_map, x, y)
			var cell := (Vector2(ground.x, ground.y) / size).floor()
			first = first.min(cell)
			last = last.max(cell)
	return Rect2i(first, last - first + Vector2.ONE)


## From its bottom left if it [param stands], or else from its top left. Its frames go by a TileMapLayer's clock.
func _draw_tile(canvas: CanvasItem, from: Transform2D, gid: int, stands: bool, alpha: float) -> void:
	for tileset: Dictionary in _tilesets:
		var id := (gid & _ID_MASK) - int(tileset.data.firstId)
		if id < 0 or id >= tileset.data.tileCount:
			continue
		var frames: Array = tileset.tiles.get(id, {}).get("animation", [{ "id": id, "durationMs": 0 }])
		var seconds := frames.map(func(frame: Dictionary) -> float: return frame.durationMs / 1000.0)
		# It stops at a frame of no duration.
		if 0.0 in seconds:
			_draw_frame(canvas, from, tileset, frames[seconds.find(0.0)].id, gid, stands, alpha)
			return
		var length: float = seconds.reduce(func(sum: float, each: float) -> float: return sum + each)
		var start := 0.0
		for at in frames.size():
			canvas.draw_animation_slice(length, start, start + seconds[at])
			_draw_frame(canvas, from, tileset, frames[at].id, gid, stands, alpha)
			start += seconds[at]
		canvas.draw_end_animation()


func _draw_frame(canvas: CanvasItem, from: Transform2D, tileset: Dictionary, id: int, gid: int, stands: bool, alpha: float) -> void:
	var data: Dictionary = tileset.data
	var tile: Dictionary = tileset.tiles.get(id, {})
	var own := Vector2(tile.get("width", data.tileWidth), tile.get("height", data.tileHeight))
	var place := Vector2(id % int(data.columns), floorf(id / float(data.columns)))
	var corner: Vector2 = place * Vector2(data.tileWidth + data.spacing, data.tileHeight + data.spacing)
	corner += Vector2(data.margin, data.margin + data.tileHeight - own.y)

	var size := Vector2(_map.tileWidth, _map.tileHeight) if data.get("fitToGrid") else own
	var scale := size / own
	if data.get("preserveAspect"):
		scale = Vector2.ONE * minf(scale.x, scale.y)
	var signs := Vector2(-1 if gid & _FLIP_X else 1, -1 if gid & _FLIP_Y else 1)
	var axes := [Vector2(signs.x * scale.x, 0), Vector2(0, signs.y * scale.y)]
	# A diagonal flip swaps its sides, and comes before the others.
	if gid & _FLIP_DIAGONAL:
		size = Vector2(size.y, size.x)
		axes = [Vector2(0, signs.y * scale.x), Vector2(signs.x * scale.y, 0)]
	var middle := _offset_of(data) * scale + Vector2(size.x, -size.y if stands else size.y) / 2
	canvas.draw_set_transform_matrix(from * Transform2D(axes[0], axes[1], middle))
	canvas.draw_texture_rect_region(tileset.texture, Rect2(-own / 2, own), Rect2(corner, own), Color(1, 1, 1, alpha))


static func _offset_of(data: Dictionary) -> Vector2:
	return Vector2(data.get("offsetX", 0), data.get("offsetY", 0))
