@tool
class_name FramefallProjection
## Where a map's cells lie in its picture, as in Tiled. A [code]grid[/code] is an exported map.
##
## An isometric map has two kinds of pixels. Its objects, its spawn and a body are on the ground, seen from above, where a
## cell is tileHeight square. Its tiles, images and layers' offsets are in the picture, whose origin is the top corner of
## cell 0, 0. On any other map the two are the same.


## A staggered map's cell, in whole pixels. A line is a row or, if the axis is x, a column.
class _StaggeredCell:
	var is_by_column: bool
	## Half the way from one cell of a line to the next.
	var half: int
	## From one line to the next.
	var step: int
	## How far its pointed ends reach into the lines on either side.
	var tip: int

	func _init(grid: Dictionary) -> void:
		is_by_column = grid.get("staggerAxis") == "x"
		var along: int = grid.tileHeight if is_by_column else grid.tileWidth
		var across: int = grid.tileWidth if is_by_column else grid.tileHeight
		var side: int = grid.get("hexSideLength", 0) if grid.orientation == "hexagonal" else 0
		tip = int((across - side) / 2.0)
		half = maxi(1, along >> 1)
		step = maxi(1, tip + side)


## From the ground to the picture, as "x" and "y". It is linear, so it serves for directions too.
static func project(grid: Dictionary, x: float, y: float) -> Dictionary:
	if not is_isometric(grid):
		return { "x": x, "y": y }
	return { "x": (x - y) * grid.tileWidth / (2.0 * grid.tileHeight), "y": (x + y) / 2.0 }


static func unproject(grid: Dictionary, x: float, y: float) -> Dictionary:
	if not is_isometric(grid):
		return { "x": x, "y": y }
	var across: float = x * grid.tileHeight / grid.tileWidth
	return { "x": y + across, "y": y - across }


static func is_isometric(grid: Dictionary) -> bool:
	return grid.get("orientation") == "isometric"


## Every other row or column is shifted by half a cell. Such a map cannot be played.
static func is_staggered(grid: Dictionary) -> bool:
	return grid.get("orientation") in ["staggered", "hexagonal"]


## The upright box round a cell, in the picture. A tile stands on its bottom left corner.
static func cell_box(grid: Dictionary, column: int, row: int) -> Rect2i:
	var width: int = grid.tileWidth
	var height: int = grid.tileHeight
	if is_isometric(grid):
		var left := ceili((column - row - 1) * width / 2.0)
		return Rect2i(left, floori((column + row) * height / 2.0) + (height & 1), width, height)
	if not is_staggered(grid):
		return Rect2i(column * width, row * height, width, height)
	var cell := _StaggeredCell.new(grid)
	var shift := cell.half if _is_shifted(grid, column if cell.is_by_column else row) else 0
	if cell.is_by_column:
		return Rect2i(column * cell.step, 2 * row * cell.half + shift, cell.step + cell.tip, 2 * cell.half)
	# An odd side leaves an even tile a pixel taller than its hexagon.
	return Rect2i(2 * column * cell.half + shift, row * cell.step, 2 * cell.half, maxi(cell.step + cell.tip, height & ~1))


## The upright box round an area of cells, in the picture.
static func area_box(grid: Dictionary, area: Rect2i) -> Rect2i:
	var tile := Vector2i(grid.tileWidth, grid.tileHeight)
	var first := area.position
	if is_isometric(grid):
		var left := ceili((first.x - area.end.y) * tile.x / 2.0)
		var side := (area.size.x + area.size.y) / 2.0
		return Rect2i(left, floori((first.x + first.y) * tile.y / 2.0), floori(side * tile.x), floori(side * tile.y))
	if not is_staggered(grid):
		return Rect2i(first * tile, area.size * tile)
	var cell := _StaggeredCell.new(grid)
	var box := cell_box(grid, first.x, first.y)
	var along := Vector2i.AXIS_Y if cell.is_by_column else Vector2i.AXIS_X
	var across := 1 - along
	box.size[along] = 2 * area.size[along] * cell.half
	box.size[across] = area.size[across] * cell.step + cell.tip
	if area.size[across] > 1:
		box.position[along] = 2 * first[along] * cell.half
		box.size[along] += cell.half
	return box


## Calls [param visit] with each column and row, in the order that their tiles are drawn.
static func for_each_in_draw_order(grid: Dictionary, area: Rect2i, visit: Callable) -> void:
	var first := area.position
	var end := area.end
	if is_isometric(grid):
		for depth in range(first.x + first.y, end.x + end.y - 1):
			for column in range(maxi(first.x, depth - end.y + 1), mini(end.x, depth - first.y + 1)):
				visit.call(column, depth - column)
		return
	var columns := range(first.x, end.x)
	var rows := range(first.y, end.y)
	if is_staggered(grid) and grid.get("staggerAxis") == "x":
		var higher := 1 if _is_shifted(grid, first.x) else 0
		columns = range(first.x + higher, end.x, 2) + range(first.x + 1 - higher, end.x, 2)
	elif "orientation" not in grid:
		var order: String = grid.get("renderOrder", "right-down")
		if order.begins_with("left"):
			columns.reverse()
		if order.ends_with("up"):
			rows.reverse()
	for row: int in rows:
		for column: int in columns:
			visit.call(column, row)


## Whether a staggered map shifts this row or, if its axis is x, this column.
static func _is_shifted(grid: Dictionary, line: int) -> bool:
	return (line & 1) == (0 if grid.get("staggerIndex") == "even" else 1)
