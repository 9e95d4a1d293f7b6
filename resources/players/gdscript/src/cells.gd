@tool
## A map's cells, as the sweeps and the body read them. Areas are given by their edges, in pixels.
##
## By itself it is empty. A subclass looks its cells up.

const _Checks := preload("checks.gd")
const _Kinds := preload("cell_kinds.gd")
const _Numbers := preload("numbers.gd")
const _Path := preload("path.gd")

const TOUCH_PX := preload("axis.gd").TOUCH_PX

var tile_width := 1.0
var tile_height := 1.0
var first_column := 0
var last_column := -1
var first_row := 0
var last_row := -1
## An isometric map can only be seen from above.
var is_top_down := false
## Where the corner of cell 0, 0 is. Only a grid that is laid over another has it elsewhere than at 0, 0.
var x := 0.0
var y := 0.0
## If it is set, a body that moves here adds to it.
var path: _Path
## Whether a cell can be unknown.
var may_be_unknown := false


## Takes the grid and the origin of a map, and its size in cells. False if it is refused.
func measure(map: Dictionary, width: int, height: int) -> bool:
	if FramefallProjection.is_staggered(map):
		return _Checks.refuse("A %s map cannot be played, only drawn.", [map.orientation])
	is_top_down = FramefallProjection.is_isometric(map)
	var across: Variant = map.get("tileHeight" if is_top_down else "tileWidth")
	if not (_Checks.at_least("tileWidth", across, 1) and _Checks.at_least("tileHeight", map.get("tileHeight"), 1)):
		return false
	tile_width = across
	tile_height = map.tileHeight
	first_column = map.get("originColumn", 0)
	last_column = first_column + width - 1
	first_row = map.get("originRow", 0)
	last_row = first_row + height - 1
	return true


func shape_at(column: int, row: int) -> _Kinds._Shape:
	return _look_up(column, row) if has(column, row) else _Kinds.empty


func has(column: int, row: int) -> bool:
	return column >= first_column and column <= last_column and row >= first_row and row <= last_row


func column_at(across: float) -> int:
	return _Numbers.cell((across - x) / tile_width)


func row_at(down: float) -> int:
	return _Numbers.cell((down - y) / tile_height)


## Whether an area touches or overlaps the bounds.
func meets(left: float, top: float, right: float, bottom: float) -> bool:
	return (
		right >= x + first_column * tile_width
		and left <= x + (last_column + 1) * tile_width
		and bottom >= y + first_row * tile_height
		and top <= y + (last_row + 1) * tile_height
	)


## This grid, and after it those laid over it that the area meets.
func grids_in(_left: float, _top: float, _right: float, _bottom: float) -> Array:
	return [self]


## The traits of the cells that an area overlaps. One of no size still covers a cell, as in a sweep.
func traits_in(left: float, top: float, right: float, bottom: float) -> int:
	var to_column := ceilf((right - x - TOUCH_PX) / tile_width) - 1.0
	var to_row := ceilf((bottom - y - TOUCH_PX) / tile_height) - 1.0
	var from_column := maxf(minf(floorf((left + TOUCH_PX - x) / tile_width), to_column), first_column)
	var from_row := maxf(minf(floorf((top + TOUCH_PX - y) / tile_height), to_row), first_row)
	to_column = minf(to_column, last_column)
	to_row = minf(to_row, last_row)
	if from_column > to_column or from_row > to_row:
		return 0
	var traits := 0
	for row in range(int(from_row), int(to_row) + 1):
		for column in range(int(from_column), int(to_column) + 1):
			traits |= _look_up(column, row).traits
	return traits


## Takes the world's column and row, and is asked only within the bounds.
func _look_up(_column: int, _row: int) -> _Kinds._Shape:
	return _Kinds.empty
