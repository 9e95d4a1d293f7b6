@tool
class_name FramefallTileMap
## A map's collision. A box swept through it never passes a blocked tile or a slope, however far it moves.
##
## A box is a dictionary of "x", "y", "width" and "height". A Rect2 is too coarse to rest exactly on a floor.

const _Box := preload("box.gd")
const _CellSources := preload("cell_sources.gd")
const _Cells := preload("cells.gd")
const _Checks := preload("checks.gd")
const _Kinds := preload("cell_kinds.gd")
const _Path := preload("path.gd")
const _Slide := preload("slide.gd")
const _Sweep := preload("sweep.gd")
const _Trace := preload("trace.gd")

const _SKIN_PX := _Slide.SKIN_PX
const _OFF_GRID := _Kinds.PARTIAL | _Kinds.HAZARD

## False if the map was refused. It is then empty.
var is_valid: bool
## On the ground: an isometric map's cells are tileHeight square there.
var tile_width: float:
	get: return _cells.tile_width
var tile_height: float:
	get: return _cells.tile_height

var _cells: _Cells


## Takes an exported map. For cells that are kept some other way or that change, it takes the map's grid and size with
## "cell_at", a callable that answers as [method cell_at] does.
func _init(source: Variant) -> void:
	_cells = _read(source)
	is_valid = _cells != null
	if not is_valid:
		_cells = _Cells.new()


## Takes the world's column and row. It gives a name, such as "blocked", or the legend's entry for a cell that has none.
func cell_at(column: int, row: int) -> Variant:
	return _cells.shape_at(column, row).kind


## Moves a box in a straight line, and gives its "x", "y" and "landed". At a contact that axis stops on the tile's face,
## and the other goes on. With [param drop] it falls through one-way tiles, and with [param follow] it keeps to ground
## that slopes down. Empty if it is refused.
func sweep(box: Dictionary, dx: float, dy: float, drop := false, follow := false) -> Dictionary:
	var end := trace(box, dx, dy, drop, follow)
	return { "x": end.x, "y": end.y, "landed": end.landed } if end else {}


## The same as [method sweep], and also tells which tiles were hit, and where. Null if it is refused.
func trace(box: Dictionary, dx: float, dy: float, drop := false, follow := false) -> _Trace:
	if not (_check_box(box) and _Checks.finite("dx", dx) and _Checks.finite("dy", dy)):
		return null
	return _trace_through(_cells, _Box.new(box.x, box.y, box.width, box.height), dx, dy, drop, follow)


## False while the box overlaps a chunk that is not loaded.
func is_known(box: Dictionary) -> bool:
	return _check_box(box) and not _cells.traits_in(box.x, box.y, box.x + box.width, box.y + box.height) & _Kinds.UNKNOWN


func _read(source: Variant) -> _Cells:
	return _CellSources.cells_of(source)


## Walks the grid, which is exact and quick, and starts over by sliding if that comes by anything that is off the grid.
## To [param path] it adds the middle of the feet at each corner on the way.
static func _trace_through(
	cells: _Cells, box: _Box, dx: float, dy: float, drop := false, follow := false, path: _Path = null
) -> _Trace:
	var end := _sweep_on_grid(cells, box, dx, dy, drop, follow)
	if not end:
		return _Slide.new(cells, box, dx, dy, drop, follow).run(path)
	# Once one axis has stopped the path is straight, and the other can only end it.
	var is_wall_first := end.hit_x and (not end.hit_y or absf(end.hit_x.y - box.y) < absf(end.hit_y.y - box.y))
	var corner := end.hit_x if is_wall_first else end.hit_y
	if corner and path:
		path.add(corner.x + box.width / 2.0, corner.y + box.height)
	return end


static func _sweep_on_grid(cells: _Cells, box: _Box, dx: float, dy: float, drop: bool, follow: bool) -> _Trace:
	var left := box.x - _SKIN_PX
	var top := box.y - _SKIN_PX
	var right := box.x + box.width + _SKIN_PX
	var bottom := box.y + box.height + _SKIN_PX
	if cells.traits_in(left, top, right, bottom) & _OFF_GRID:
		return null
	if cells.grids_in(left + minf(dx, 0.0), top + minf(dy, 0.0), right + maxf(dx, 0.0), bottom + maxf(dy, 0.0)).size() > 1:
		return null

	var walk := _Sweep.new(cells, box, dx, dy, drop)
	var end := walk.run()
	var underfoot := 0
	if follow:
		underfoot = cells.traits_in(minf(box.x, end.x), end.feet, maxf(box.x, end.x) + box.width, end.feet + _SKIN_PX)
	return null if walk.traits_seen & _OFF_GRID or underfoot & _Kinds.PARTIAL else end


static func _check_box(box: Dictionary) -> bool:
	return (
		_Checks.finite("The box's x", box.get("x"))
		and _Checks.finite("The box's y", box.get("y"))
		and _Checks.at_least("The box's width", box.get("width"), 0)
		and _Checks.at_least("The box's height", box.get("height"), 0)
	)
