@tool
extends "cells.gd"
## All that a body can run into while it is in one room, in that room's pixels: the cells of every room of its depth, and
## their locks and movers. What does not lie on the room's grid is laid over it.

const _Cells := preload("cells.gd")
const _Edges := preload("edges.gd")
const _Offset := preload("offset.gd")
const _Rooms := preload("rooms.gd")


## A room, with its edges in another room's pixels.
class _Neighbour extends _Edges:
	var room: _Rooms._Room
	var shift: _Offset
	## Its cells lie on the other room's grid.
	var is_aligned: bool

	func _init(own: _Rooms._Room, other: _Rooms._Room) -> void:
		var grid := own.cells
		room = other
		shift = _Offset.new(other.x - own.x, other.y - own.y)
		var is_same_size := other.cells.tile_width == grid.tile_width and other.cells.tile_height == grid.tile_height
		is_aligned = is_same_size and fmod(shift.x, grid.tile_width) == 0.0 and fmod(shift.y, grid.tile_height) == 0.0
		set_edges(other.left + shift.x, other.top + shift.y, other.right + shift.x, other.bottom + shift.y)

	## Whether any of its actors lies over that room.
	func reaches_into(own: _Rooms._Room) -> bool:
		for actor in room.actors:
			var is_across := actor.left + shift.x < own.right and actor.right + shift.x > own.left
			if is_across and actor.top + shift.y < own.bottom and actor.bottom + shift.y > own.top:
				return true
		return false


## A lock or a mover, as a grid of one cell.
class _Block extends _Cells:
	var actor: _Rooms._Actor
	var shape: _Kinds._Shape
	var _home: _Offset

	func _init(its_actor: _Rooms._Actor, shift: _Offset) -> void:
		actor = its_actor
		shape = _Kinds.shape_of(actor.behavior.acts if actor.track else "blocked")
		measure({ "tileWidth": maxf(actor.right - actor.left, 1.0), "tileHeight": maxf(actor.bottom - actor.top, 1.0) }, 1, 1)
		_home = _Offset.new(actor.left + shift.x, actor.top + shift.y)
		move_to(_Offset.new())

	## Takes an offset from its own place.
	func move_to(offset: _Offset) -> void:
		x = _home.x + offset.x
		y = _home.y + offset.y

	func _look_up(_column: int, _row: int) -> _Kinds._Shape:
		return shape


## The cells of a room that is off the grid.
class _Shifted extends _Cells:
	var _cells: _Cells

	func _init(neighbour: _Neighbour) -> void:
		_cells = neighbour.room.cells
		for field: String in ["tile_width", "tile_height", "first_column", "last_column", "first_row", "last_row"]:
			set(field, _cells.get(field))
		x = neighbour.shift.x
		y = neighbour.shift.y

	func _look_up(column: int, row: int) -> _Kinds._Shape:
		return _cells._look_up(column, row)


var room: _Rooms._Room
## The room itself comes first.
var neighbours: Array[_Neighbour] = []
## Those with an object that can be touched from inside the room.
var reaching_in: Array[_Neighbour] = []
## Those of the room itself. Other rooms' stand at their own places.
var movers: Array[_Block] = []
var has_locks := false
## A mover that carries or pushes the body is not in its way.
var ignored: _Block

var _all: Array[_Cells] = []
var _overlaid: Array[_Cells] = []
## The part of _overlaid that can be met inside the room.
var _inside: Array[_Cells] = []
var _opened: Array[_Rooms._Actor] = []


func _init(own: _Rooms._Room, rooms: Array[_Rooms._Room]) -> void:
	room = own
	path = _Path.new()
	neighbours.append(_Neighbour.new(own, own))
	for other in rooms:
		if other != own and other.depth == own.depth:
			neighbours.append(_Neighbour.new(own, other))
	_measure_neighbours()
	for each in neighbours:
		may_be_unknown = may_be_unknown or each.room.cells.may_be_unknown
		if each.room == own or each.reaches_into(own):
			reaching_in.append(each)
		if not each.is_aligned:
			_all.append(_Shifted.new(each))
	for each in neighbours:
		for actor in each.room.actors:
			if actor.kind == "lock" or actor.kind == "mover":
				_add_block(_Block.new(actor, each.shift))
	_lay_over()


## Makes the locks among these actors open, and all others closed.
func open(opened: Array[_Rooms._Actor]) -> void:
	if opened != _opened:
		_opened = opened.duplicate()
		_lay_over()


func is_inside(left: float, top: float, right: float, bottom: float) -> bool:
	return left >= room.left and right <= room.right and top >= room.top and bottom <= room.bottom


func shape_at(column: int, row: int) -> _Kinds._Shape:
	var own := room.cells
	return own._look_up(column, row) if own.has(column, row) else super(column, row)


func grids_in(left: float, top: float, right: float, bottom: float) -> Array:
	var grids := [self]
	for grid in _inside if is_inside(left, top, right, bottom) else _overlaid:
		if grid != ignored and grid.meets(left, top, right, bottom):
			grids.append(grid)
	return grids


func traits_in(left: float, top: float, right: float, bottom: float) -> int:
	var is_in_room := is_inside(left, top, right, bottom)
	var traits := room.cells.traits_in(left, top, right, bottom) if is_in_room else super(left, top, right, bottom)
	for grid in _inside if is_in_room else _overlaid:
		if grid != ignored and grid.meets(left, top, right, bottom):
			var own := grid.traits_in(left, top, right, bottom)
			traits |= (_Kinds.PARTIAL if own & _Kinds.OBSTACLE else 0) | (own & _Kinds.HAZARD)
	return traits


## Of a room off the grid it gives only the ladders, which are climbed by rows.
func _look_up(column: int, row: int) -> _Kinds._Shape:
	if room.cells.has(column, row):
		return room.cells._look_up(column, row)
	var across := (column + 0.5) * tile_width
	var down := (row + 0.5) * tile_height
	for each in neighbours:
		if across < each.left or down < each.top or across >= each.right + tile_width or down >= each.bottom + tile_height:
			continue
		var cells := each.room.cells
		var its_column := cells.column_at(across - each.shift.x)
		var its_row := cells.row_at(down - each.shift.y)
		if not cells.has(its_column, its_row):
			continue
		var shape := cells._look_up(its_column, its_row)
		if each.is_aligned:
			return shape
		if shape.traits & _Kinds.LADDER:
			return _Kinds.shape_of("ladder")
	return _Kinds.empty


func _measure_neighbours() -> void:
	var all := _Edges.new()
	for each in neighbours:
		all.include(each.left, each.top)
		all.include(each.right, each.bottom)
	tile_width = room.cells.tile_width
	tile_height = room.cells.tile_height
	first_column = floori(all.left / tile_width)
	first_row = floori(all.top / tile_height)
	last_column = ceili(all.right / tile_width) - 1
	last_row = ceili(all.bottom / tile_height) - 1


func _add_block(block: _Block) -> void:
	_all.append(block)
	if not block.actor.track:
		has_locks = true
	elif block.actor.room == room:
		movers.append(block)


func _lay_over() -> void:
	_overlaid.clear()
	_inside.clear()
	for grid in _all:
		var block := grid as _Block
		if block and block.actor in _opened:
			continue
		_overlaid.append(grid)
		if (block and block.actor.room == room) or grid.meets(room.left, room.top, room.right, room.bottom):
			_inside.append(grid)
