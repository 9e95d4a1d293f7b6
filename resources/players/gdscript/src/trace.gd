@tool
## Where a swept box ends, and what it met.


## A tile that stopped the box, with the box's top left at that moment.
class _Contact:
	var column: int
	var row: int
	var x: float
	var y: float

	func _init(its_column: int, its_row: int, left: float, top: float) -> void:
		column = its_column
		row = its_row
		x = left
		y = top


var x: float
var y: float
## The box's bottom, without the rounding of y + height.
var feet: float
## Downward motion was stopped by a tile.
var landed := false
## A slope carried the box up.
var lifted := false
## The path overlapped a hazard.
var hazard := false
## What stopped the horizontal motion, or null.
var hit_x: _Contact
## What stopped the vertical motion, or null.
var hit_y: _Contact
## The path was cut short where it met a chunk that is not loaded.
var waiting := false
