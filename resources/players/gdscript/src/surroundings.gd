@tool
## What a box is touching. A pure corner counts as ground or a ceiling, and cells that it overlaps are ignored.

const _Cells := preload("cells.gd")
const _Kinds := preload("cell_kinds.gd")
const _Outline := preload("outline.gd")

const TOUCH_PX := _Outline.TOUCH_PX
const SKIN_PX := _Outline.SKIN_PX


class _Face:
	var column: int
	var row: int
	var known: bool
	## Where the box's left side is when it is flush with a wall, or its feet with the ground or a ceiling.
	var flush_at: float
	## Of the ground: how far it goes down for each pixel onward, and how many pixels onward it stays so.
	var descent := 0.0
	var run := 0.0

	func _init(its_column: int, its_row: int, shape: _Kinds._Shape, at: float) -> void:
		column = its_column
		row = its_row
		known = not shape.traits & _Kinds.UNKNOWN
		flush_at = at

	## A real tile comes before an unknown cell: it stops the box whatever that turns out to be.
	func outranks(other: _Face) -> bool:
		if descent != other.descent:
			return descent < other.descent
		return flush_at < other.flush_at if known == other.known else known


## On the side that it is heading for.
var wall: _Face
## Of several, the one that stays highest.
var ground: _Face
var ceiling: _Face


## [param heading] is -1, 0 or 1.
func _init(cells: _Cells, outline: _Outline, x: float, feet: float, heading: float, drop: bool) -> void:
	var left := x - SKIN_PX
	var top := feet - outline.height - SKIN_PX
	var right := x + outline.width + SKIN_PX
	var bottom := feet + SKIN_PX
	for grid: _Cells in cells.grids_in(left, top, right, bottom):
		var first_column := maxi(grid.column_at(left), grid.first_column)
		var last_column := mini(grid.column_at(right), grid.last_column)
		for row in range(maxi(grid.row_at(top), grid.first_row), mini(grid.row_at(bottom), grid.last_row) + 1):
			for column in range(first_column, last_column + 1):
				var shape := grid.shape_at(column, row)
				if not shape.traits & _Kinds.OBSTACLE or (shape.traits & _Kinds.ONE_WAY and drop):
					continue
				outline.move_to(grid, column, row, shape)
				if outline.meets(x, feet):
					_touch(outline, x, feet, heading, column, row, shape)


func _touch(outline: _Outline, x: float, feet: float, heading: float, column: int, row: int, shape: _Kinds._Shape) -> void:
	if not outline.spans(x) and heading * (outline.left + outline.right - 2.0 * x) <= 0.0:
		return
	var side := outline.left if heading > 0.0 else outline.right
	var top := outline.top_at(x)
	if feet <= top + SKIN_PX:
		var face := _Face.new(column, row, shape, top)
		_measure_ground(face, outline, x, heading)
		if not ground or face.outranks(ground):
			ground = face
	elif shape.traits & _Kinds.ONE_WAY:
		return
	elif feet >= outline.bottom - SKIN_PX:
		if not (ceiling and ceiling.known):
			ceiling = _Face.new(column, row, shape, outline.bottom)
	elif heading != 0.0 and absf(x - side) <= SKIN_PX and not (wall and wall.known):
		wall = _Face.new(column, row, shape, side)


static func _measure_ground(face: _Face, outline: _Outline, x: float, heading: float) -> void:
	var incline := outline.gradient * heading
	var to_peak := (outline.peak_x - x) * heading
	var to_end := outline.right - x if heading > 0.0 else x - outline.left
	var before_peak := incline != 0.0 and to_peak > TOUCH_PX
	var on_incline := before_peak if incline < 0.0 else not before_peak
	face.descent = incline if on_incline else 0.0
	face.run = to_peak if before_peak else to_end
