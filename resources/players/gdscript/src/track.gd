@tool
## A mover's way along its path and back, at a constant speed. Offsets are from its own place.

const _Edges := preload("edges.gd")
const _Numbers := preload("numbers.gd")
const _Offset := preload("offset.gd")

const TICKS_PER_SECOND := preload("body_state.gd").TICKS_PER_SECOND


class _Waypoint extends _Offset:
	## From the start of the round trip.
	var distance := 0.0


var length: float
## The least and the greatest offsets.
var span := _Edges.new()

## The first and the last are its own place.
var _waypoints: Array[_Waypoint] = []
## In thousandths of a tick, so that a whole number of milliseconds repeats exactly.
var _period: float


func _init(path: Array, period_ms: float) -> void:
	var outward := [[0, 0]] + path
	var back := outward.slice(0, -1)
	back.reverse()
	var last := _Waypoint.new()
	for point: Array in outward + back:
		var next := _Waypoint.new(point[0], point[1])
		next.distance = last.distance + _Numbers.length_of(next.x - last.x, next.y - last.y)
		span.include(next.x, next.y)
		_waypoints.append(next)
		last = next
	length = last.distance
	_period = period_ms * TICKS_PER_SECOND


func offset_at(ticks: float) -> _Offset:
	var distance := _phase_at(ticks) * length
	var from := _waypoints[0]
	for to in _waypoints:
		if to.distance > distance:
			var share := (distance - from.distance) / (to.distance - from.distance)
			return _Offset.new(from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share)
		from = to
	return from


## Where it turns during the tick that begins at [param ticks], and then where it ends.
func way_from(ticks: int) -> Array[_Offset]:
	var way: Array[_Offset] = []
	var start := _phase_at(ticks) * length
	var end := start + 1000.0 / _period * length
	var lap := 0.0
	while lap < end:
		for point in _waypoints:
			if lap + point.distance > start and lap + point.distance < end:
				way.append(point)
		lap += length
	way.append(offset_at(ticks + 1))
	return way


## How far into its period it is, from 0 up to 1.
func _phase_at(ticks: float) -> float:
	return fmod(ticks * 1000.0, _period) / _period
