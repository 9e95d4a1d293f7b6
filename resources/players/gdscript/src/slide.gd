@tool
## A box's way among slopes, parts of cells, hazards and overlaid grids, by the rules of a sweep, whose grid lines cannot
## tell of them.
##
## It goes in straight legs. What the box touches decides a leg's direction, and the leg ends where it touches anything
## new, so the box is never inside a tile and has to be pushed out of none.

const _Box := preload("box.gd")
const _Cells := preload("cells.gd")
const _Kinds := preload("cell_kinds.gd")
const _Outline := preload("outline.gd")
const _Path := preload("path.gd")
const _Surroundings := preload("surroundings.gd")
const _Face := _Surroundings._Face
const _Trace := preload("trace.gd")

const TOUCH_PX := _Outline.TOUCH_PX
const SKIN_PX := _Outline.SKIN_PX

var _cells: _Cells
var _box: _Box
var _outline: _Outline
var _drop: bool
var _follows: bool
var _path: _Path
var _trace := _Trace.new()
var _x: float
var _feet: float
## The whole path's lengths, until that axis is stopped.
var _vx: float
var _vy: float
## The share of the path that is still to go.
var _time_left := 1.0


func _init(cells: _Cells, box: _Box, dx: float, dy: float, drop: bool, follow: bool) -> void:
	_cells = cells
	_box = box
	_outline = _Outline.new(box.width, box.height)
	_drop = drop
	_follows = follow and dy >= 0.0
	_x = box.x
	_feet = box.y + box.height
	_vx = dx
	_vy = dy
	_trace.x = box.x + dx
	_trace.y = box.y + dy
	_trace.feet = box.y + dy + box.height


## To [param path], unless that is null, it adds the middle of the feet at the end of each leg.
func run(path: _Path) -> _Trace:
	_path = path
	while not _trace.waiting and _step():
		pass
	# A sum of legs is rounded where the whole length is not.
	if _trace.hit_x or absf(_trace.x - _x) > TOUCH_PX / 10:
		_trace.x = _x
	if _trace.hit_y or absf(_trace.feet - _feet) > TOUCH_PX / 10:
		_trace.feet = _feet
		_trace.y = _feet - _box.height
	return _trace


## Stops an axis or goes one leg. False at the end of the path.
func _step() -> bool:
	var around := _Surroundings.new(_cells, _outline, _x, _feet, signf(_vx), _drop)
	if around.wall:
		_x = around.wall.flush_at
		return _stop_x(around.wall)
	if around.ceiling and _vy < 0.0:
		_feet = around.ceiling.flush_at
		return _stop_y(around.ceiling)
	if around.ground and _presses_on(around.ground):
		return _ride(around.ground, around.ceiling)
	if around.ground:
		_feet = minf(_feet, around.ground.flush_at)
	return _travel(_vy, INF)


func _presses_on(ground: _Face) -> bool:
	return (_follows and ground.known) or _vy > ground.descent * absf(_vx)


func _ride(ground: _Face, ceiling: _Face) -> bool:
	var speed := absf(_vx)
	_feet = ground.flush_at
	if _vy > 0.0:
		_trace.landed = ground.known
		return _stop_y(ground)
	if ground.descent < 0.0 and ceiling:
		return _stop_x(ceiling)
	if ground.descent < 0.0 and _time_left > 0.0:
		_trace.lifted = true
		if not _trace.hit_y:
			_trace.hit_y = _meet(ground)
	return _travel(ground.descent * speed, ground.run / speed)


func _stop_x(face: _Face) -> bool:
	_vx = 0.0
	_trace.hit_x = _meet(face)
	return true


func _stop_y(face: _Face) -> bool:
	_vy = 0.0
	_trace.hit_y = _meet(face)
	return true


func _meet(face: _Face) -> _Trace._Contact:
	if face.known:
		return _Trace._Contact.new(face.column, face.row, _x, _feet - _box.height)
	_trace.waiting = true
	return null


func _travel(vy: float, at_most: float) -> bool:
	if _time_left == 0.0:
		return false
	var time := minf(_time_left, at_most if at_most > 0.0 else INF)
	var dx := _vx * time
	var dy := vy * time
	var grids := _cells.grids_in(
		_x + minf(dx, 0.0) - SKIN_PX,
		_feet + minf(dy, 0.0) - _outline.height - SKIN_PX,
		_x + maxf(dx, 0.0) + _outline.width + SKIN_PX,
		_feet + maxf(dy, 0.0) + SKIN_PX
	)
	var near := []
	for grid: _Cells in grids:
		# Legs of a tile at most keep the cost to the cells that are crossed.
		var one_tile := minf(grid.tile_width / absf(_vx), grid.tile_height / absf(vy))
		var outside := _time_outside(grid, vy)
		time = minf(time, maxf(one_tile, outside))
		if outside < one_tile:
			near.append(grid)
	for grid: _Cells in near:
		time = minf(time, _time_to_enter(grid, _Kinds.OBSTACLE, vy, time))
	for grid: _Cells in near:
		_trace.hazard = _trace.hazard or _time_to_enter(grid, _Kinds.HAZARD, vy, time) <= time
	_x += _vx * time
	_feet += vy * time
	_time_left -= time
	if _path:
		_path.add(_x + _box.width / 2.0, _feet)
	return true


## How long the box is sure to stay clear of a grid.
func _time_outside(grid: _Cells, vy: float) -> float:
	var left := (grid.first_column - 1) * grid.tile_width - _outline.width
	var right := (grid.last_column + 2) * grid.tile_width
	var top := (grid.first_row - 1) * grid.tile_height
	var bottom := (grid.last_row + 2) * grid.tile_height + _outline.height
	return maxf(_time_to_span(_x - grid.x, _vx, left, right), _time_to_span(_feet - grid.y, vy, top, bottom))


## When a leg first touches a new obstacle, or overlaps a hazard.
func _time_to_enter(grid: _Cells, wanted: int, vy: float, time: float) -> float:
	var first_column := maxi(grid.column_at(_x + minf(_vx * time, 0.0)), grid.first_column)
	var last_column := mini(grid.column_at(_x + maxf(_vx * time, 0.0) + _outline.width), grid.last_column)
	var first_row := maxi(grid.row_at(_feet + minf(vy * time, 0.0) - _outline.height), grid.first_row)
	var last_row := mini(grid.row_at(_feet + maxf(vy * time, 0.0)), grid.last_row)
	var first := INF
	for row in range(first_row, last_row + 1):
		for column in range(first_column, last_column + 1):
			var shape := grid.shape_at(column, row)
			if not shape.traits & wanted:
				continue
			# An obstacle that is a hazard too hurts in all of its cell, since nothing can overlap the obstacle itself.
			var is_whole := wanted == _Kinds.HAZARD and shape.traits & _Kinds.OBSTACLE
			_outline.move_to(grid, column, row, _Kinds.empty if is_whole else shape)
			if wanted == _Kinds.HAZARD:
				first = minf(first, _outline.entry_time(_x, _feet, _vx, vy, SKIN_PX))
			elif not _outline.meets(_x, _feet):
				first = minf(first, _outline.entry_time(_x, _feet, _vx, vy, 0.0))
	return first


static func _time_to_span(position: float, speed: float, from: float, to: float) -> float:
	if position < from:
		return (from - position) / speed if speed > 0.0 else INF
	if position > to:
		return (to - position) / speed if speed < 0.0 else INF
	return 0.0
