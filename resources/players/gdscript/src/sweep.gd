@tool
## A box's walk along its path, from one grid line to the next, looking only at the cells that it enters.

const _Axis := preload("axis.gd")
const _Box := preload("box.gd")
const _Cells := preload("cells.gd")
const _Kinds := preload("cell_kinds.gd")
const _Trace := preload("trace.gd")


class _Obstacle:
	var column: int
	var row: int
	var known: bool

	func _init(its_column: int, its_row: int, is_known: bool) -> void:
		column = its_column
		row = its_row
		known = is_known


## Of every cell that it looked at. It goes through slopes and hazards as if they were empty.
var traits_seen := 0

var _cells: _Cells
var _height: float
var _x: _Axis
var _y: _Axis
var _falling: bool
var _lands_on_one_way: bool
var _time := 0.0
var _trace := _Trace.new()


func _init(cells: _Cells, box: _Box, dx: float, dy: float, drop: bool) -> void:
	_cells = cells
	_height = box.height
	_x = _Axis.new(box.x, box.width, dx, cells.first_column, cells.last_column, cells.tile_width)
	_y = _Axis.new(box.y, box.height, dy, cells.first_row, cells.last_row, cells.tile_height)
	_falling = dy > 0.0
	_lands_on_one_way = dy > 0.0 and not drop


func run() -> _Trace:
	if _skip_to_map():
		while not _trace.waiting and _advance():
			_cross()
	var end_time := _time if _trace.waiting else 1.0
	_trace.x = _x.position_at(end_time)
	_trace.y = _y.position_at(end_time)
	_trace.landed = _falling and _trace.hit_y != null
	_trace.feet = _trace.hit_y.row * _cells.tile_height if _trace.landed else _trace.y + _height
	return _trace


## False if the path never reaches the map.
func _skip_to_map() -> bool:
	var x_time := _x.entry_time()
	var y_time := _y.entry_time()
	if maxf(x_time, y_time) > 1.0:
		return false
	if x_time < y_time:
		_x.skip_to(y_time)
	if y_time < x_time:
		_y.skip_to(x_time)
	return true


## Goes to the next grid line. False if there is none left inside the map.
func _advance() -> bool:
	_time = minf(_x.crossing_time(), _y.crossing_time())
	return _time <= 1.0 and not _x.has_left_map_at(_time) and not _y.has_left_map_at(_time)


func _cross() -> void:
	var crosses_x := _x.crosses_at(_time)
	var crosses_y := _y.crosses_at(_time)
	var wall := _find(_x.next, _x.next, _y.first_covered_at(_time), _y.last_covered(), false) if crosses_x else null
	var ground := _find_in_next_row(_x.first_covered_at(_time), _x.last_covered()) if crosses_y else null
	# A corner counts only where no face does, or the box would catch on every seam.
	if crosses_x and crosses_y and not wall and not ground:
		ground = _find_in_next_row(_x.next, _x.next)

	if wall:
		_x.stopped = true
	elif crosses_x:
		_x.next += 1
	if ground:
		_y.stopped = true
	elif crosses_y:
		_y.next += 1
	if wall:
		_trace.hit_x = _meet(wall)
	if ground:
		_trace.hit_y = _meet(ground)


func _find_in_next_row(from_column: int, to_column: int) -> _Obstacle:
	return _find(from_column, to_column, _y.next, _y.next, _lands_on_one_way)


## A real tile comes before an unknown cell: it stops the box whatever that turns out to be.
func _find(from_column: int, to_column: int, from_row: int, to_row: int, one_way: bool) -> _Obstacle:
	var unknown: _Obstacle = null
	for down in range(from_row, to_row + 1):
		for across in range(from_column, to_column + 1):
			var column := _x.to_world(across)
			var row := _y.to_world(down)
			var traits := _cells.shape_at(column, row).traits
			traits_seen |= traits
			if traits & _Kinds.BLOCKED or (traits & _Kinds.ONE_WAY and one_way):
				return _Obstacle.new(column, row, true)
			if traits & _Kinds.UNKNOWN:
				unknown = _Obstacle.new(column, row, false)
	return unknown


func _meet(obstacle: _Obstacle) -> _Trace._Contact:
	if obstacle.known:
		return _Trace._Contact.new(obstacle.column, obstacle.row, _x.position_at(_time), _y.position_at(_time))
	_trace.waiting = true
	return null
