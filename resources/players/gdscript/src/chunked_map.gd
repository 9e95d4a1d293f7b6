@tool
class_name FramefallChunkedMap
extends FramefallTileMap
## A world exported in chunks, of which only those near a point are in memory.


class _Chunk:
	var place: Vector2i
	var file: String
	## These two are set while it is loaded.
	var data: Dictionary
	var cells: _Cells


class _ChunkCells extends _Cells:
	var size := 1.0
	var chunks: Dictionary[Vector2i, _Chunk] = {}

	func _look_up(column: int, row: int) -> _Kinds._Shape:
		var chunk: _Chunk = chunks.get(Vector2i(floori(column / size), floori(row / size)))
		if not chunk:
			return _Kinds.empty
		return chunk.cells.shape_at(column, row) if chunk.cells else _Kinds.shape_of("unknown")


## The chunks in memory, to draw.
var loaded: Array:
	get: return _loaded.map(func(chunk: _Chunk) -> Dictionary: return chunk.data)

var _loader: Callable
var _on_free: Callable
var _grid := _ChunkCells.new()
var _loaded: Array[_Chunk] = []


## [param loader] takes a chunk's file, relative to the index, and gives its JSON. It may give null, and the next
## [method load_around] asks again. [param on_free] takes the JSON and the file of a chunk that is let go.
func _init(index: Variant, loader: Callable, on_free := Callable()) -> void:
	super(index)
	_loader = loader
	_on_free = on_free


## Loads the chunks within [param radius] pixels of a point, on each axis, and frees the far ones. It may be called every
## frame.
func load_around(x: float, y: float, radius: float) -> void:
	if not (_Checks.finite("x", x) and _Checks.finite("y", y) and _Checks.at_least("The radius", radius, 0)):
		return
	# The margin stops a player who paces on a border from loading the same chunk over and over.
	var keep_within := radius + _grid.size * minf(tile_width, tile_height) / 2.0
	for chunk: _Chunk in _loaded.duplicate():
		if _distance(chunk, x, y) > keep_within:
			_free_chunk(chunk)
	for chunk: _Chunk in _grid.chunks.values():
		if not chunk.cells and _distance(chunk, x, y) <= radius:
			_load_chunk(chunk)


func free_all() -> void:
	while _loaded:
		_free_chunk(_loaded[0])


func _read(index: Variant) -> _Cells:
	if not (_Checks.format(index, "framefall.world") and _Checks.at_least("chunkSize", index.get("chunkSize"), 1)):
		return null
	if not _grid.measure(index, index.width, index.height):
		return null
	_grid.size = index.chunkSize
	_grid.may_be_unknown = true
	for entry: Dictionary in index.chunks:
		var chunk := _Chunk.new()
		chunk.place = Vector2i(entry.column, entry.row)
		chunk.file = entry.file
		_grid.chunks[chunk.place] = chunk
	return _grid


func _load_chunk(chunk: _Chunk) -> void:
	var data: Variant = _loader.call(chunk.file)
	chunk.cells = _CellSources.cells_of(data) if data != null else null
	if chunk.cells:
		chunk.data = data
		_loaded.append(chunk)


func _free_chunk(chunk: _Chunk) -> void:
	var data := chunk.data
	_loaded.erase(chunk)
	chunk.data = {}
	chunk.cells = null
	if _on_free.is_valid():
		_on_free.call(data, chunk.file)


func _distance(chunk: _Chunk, x: float, y: float) -> float:
	var width := _grid.size * tile_width
	var height := _grid.size * tile_height
	var left := chunk.place.x * width
	var top := chunk.place.y * height
	return maxf(maxf(left - x, x - left - width), maxf(top - y, y - top - height))
