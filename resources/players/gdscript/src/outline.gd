@tool
## One cell grown by the size of a box, so that the box's bottom left corner can stand for all of it.
##
## It is convex. A slope's top has two pieces: the incline, where a corner of the box rests on the slope, and the flat,
## where the slope's peak is under the box. One outline is moved from cell to cell, which saves making many.

const _Cells := preload("cells.gd")
const _Kinds := preload("cell_kinds.gd")

const TOUCH_PX := _Cells.TOUCH_PX
## A touch, measured up and down: a slope makes more of the same rounding.
const SKIN_PX := 10 * TOUCH_PX

var left := 0.0
var right := 0.0
var bottom := 0.0
## Where the incline meets the flat.
var peak_x := 0.0
var peak_y := 0.0
## How far the incline goes down for each pixel to the right.
var gradient := 0.0
var width: float
var height: float

var _enters := 0.0
var _leaves := 0.0


func _init(box_width: float, box_height: float) -> void:
	# A box of no size would slip between two cells.
	width = maxf(box_width, 4 * TOUCH_PX)
	height = maxf(box_height, 4 * SKIN_PX)


func move_to(grid: _Cells, column: int, row: int, shape: _Kinds._Shape) -> void:
	var side := grid.x + (column + shape.from) * grid.tile_width
	left = side - width
	right = grid.x + (column + shape.to) * grid.tile_width
	bottom = grid.y + (row + shape.bottom) * grid.tile_height + height
	peak_x = right - width if shape.right > shape.left else side
	peak_y = grid.y + (row + 1 - maxf(shape.left, shape.right)) * grid.tile_height
	gradient = (shape.left - shape.right) * grid.tile_height / grid.tile_width


func top_at(x: float) -> float:
	return maxf(peak_y, incline_at(x))


## The incline's line, carried on past its ends.
func incline_at(x: float) -> float:
	return peak_y + (x - peak_x) * gradient


## Touches or overlaps.
func meets(x: float, feet: float) -> bool:
	return x >= left - TOUCH_PX and x <= right + TOUCH_PX and feet <= bottom + SKIN_PX and feet >= top_at(x) - SKIN_PX


## Clear of both sides.
func spans(x: float) -> bool:
	return x > left + TOUCH_PX and x < right - TOUCH_PX


## Overlaps, and does not merely touch.
func holds(x: float, feet: float) -> bool:
	return spans(x) and feet > top_at(x) + SKIN_PX and feet < bottom - SKIN_PX


## When a straight path first gets [param depth] inside, or INF.
func entry_time(x: float, feet: float, vx: float, vy: float, depth: float) -> float:
	_enters = 0.0
	_leaves = INF
	_clip(left - x + depth, -vx)
	_clip(x - right + depth, vx)
	_clip(feet - bottom + depth, vy)
	_clip(peak_y - feet + depth, -vy)
	_clip(incline_at(x) - feet + depth, vx * gradient - vy)
	return _enters if _enters <= _leaves else INF


## Keeps the part of the path that is behind one face.
func _clip(gap: float, widening: float) -> void:
	if widening < 0.0:
		_enters = maxf(gap / -widening, _enters)
	elif widening > 0.0:
		_leaves = minf(_leaves, -gap / widening)
	elif gap > TOUCH_PX:
		_leaves = -1.0
