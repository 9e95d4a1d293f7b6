@tool
## A cell that a body already overlaps does not stop it, so one that grows must not grow into a wall.

const _Box := preload("box.gd")
const _Cells := preload("cells.gd")
const _Move := preload("body_move.gd")
const _Settings := preload("body_settings.gd")
const _State := preload("body_state.gd")

const SKIN_PX := _Move.SKIN_PX


## Eases a body that had the size of [param from] out of the way of what is round it. False if it does not fit.
static func grow(state: _State, cells: _Cells, from: _Settings, to: _Settings) -> bool:
	var width := minf(from.width, to.width)
	var height := minf(from.height, to.height)
	return (
		_widen(state, cells, _Move.box_of(state, width, height), to.width - width)
		and _heighten(state, cells, _Move.box_of(state, to.width, height), to.height - height)
	)


## The old box slides left, right and left again, and the new one takes the span that it has swept.
static func _widen(state: _State, cells: _Cells, box: _Box, by: float) -> bool:
	if by == 0.0:
		return true
	var first := FramefallTileMap._trace_through(cells, box, -by / 2.0, 0.0)
	var right := FramefallTileMap._trace_through(cells, _Box.new(first.x, first.y, box.width, box.height), by, 0.0)
	var left := FramefallTileMap._trace_through(cells, _Box.new(right.x, right.y, box.width, box.height), -by, 0.0)
	if left.hit_x and right.x - left.x < by - SKIN_PX:
		return false
	if first.hit_x or right.hit_x:
		state.x = left.x + (box.width + by) / 2.0
	if left.feet < state.y - SKIN_PX:
		state.y = left.feet
	return true


static func _heighten(state: _State, cells: _Cells, box: _Box, by: float) -> bool:
	var up := FramefallTileMap._trace_through(cells, box, 0.0, -by)
	var lacking := by - (box.y - up.y)
	if not up.hit_y or lacking <= SKIN_PX:
		return true
	var down := FramefallTileMap._trace_through(cells, box, 0.0, lacking)
	if down.y - box.y < lacking - SKIN_PX:
		return false
	state.y = down.feet
	return true
