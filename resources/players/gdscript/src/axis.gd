@tool
## One axis of a swept box. Time runs from 0 to 1 along the path.
##
## It is mirrored where need be, so that the box always moves up it; [method to_world] turns its cells back. The leading
## edge is followed by whole cells rather than by position, so no rounding can carry it into a cell that was not checked.

const _Numbers := preload("numbers.gd")

## An overlap this small is a touch. It absorbs the rounding of a box that was put on a face by subtraction.
const TOUCH_PX := 1e-7

## The cell that the leading edge enters next.
var next: int
## Set when the leading edge has been stopped on the face of [member next].
var stopped := false

var _start: float
var _size: float
var _delta: float
var _tile_size: float
var _lead: float
var _first: int
var _last: int


## [param first] and [param last] are the map's cells along it.
func _init(start: float, size: float, delta: float, first: int, last: int, tile_size: float) -> void:
	_start = start
	_size = size
	_delta = delta
	_tile_size = tile_size
	_lead = -start if delta < 0.0 else start + size
	_first = -1 - last if delta < 0.0 else first
	_last = _first + last - first
	next = _first
	skip_to(0.0)


## When the leading edge meets [member next]: INF if it never does.
func crossing_time() -> float:
	if stopped or _delta == 0.0 or next > _last:
		return INF
	var gap := next * _tile_size - _lead
	var distance := absf(_delta)
	return INF if gap > distance + TOUCH_PX else minf(maxf(gap / distance, 0.0), 1.0)


## When the box comes level with the map on this axis.
func entry_time() -> float:
	return 0.0 if next > _first else crossing_time()


## Passes unchecked the cells that the leading edge has entered by then.
func skip_to(time: float) -> void:
	next = maxi(next, _Numbers.cell(ceilf((_lead_at(time) - TOUCH_PX) / _tile_size)))


func crosses_at(time: float) -> bool:
	var crossing := crossing_time()
	return crossing <= time or (crossing <= 1.0 and next * _tile_size - _lead_at(time) <= TOUCH_PX)


func has_left_map_at(time: float) -> bool:
	return _trailing_cell_at(time) > _last


## The first of the map's cells that the box covers. A box of no size still covers one.
func first_covered_at(time: float) -> int:
	return maxi(mini(_trailing_cell_at(time), next - 1), _first)


func last_covered() -> int:
	return mini(next - 1, _last)


func to_world(cell: int) -> int:
	return -1 - cell if _delta < 0.0 else cell


## The box's left or top, in the world.
func position_at(time: float) -> float:
	if not stopped:
		return _start + _delta * time
	var face := next * _tile_size
	return 0.0 - face if _delta < 0.0 else face - _size


func _lead_at(time: float) -> float:
	return next * _tile_size if stopped else _lead + absf(_delta) * time


func _trailing_cell_at(time: float) -> int:
	return _Numbers.cell((_lead_at(time) - _size + TOUCH_PX) / _tile_size)
