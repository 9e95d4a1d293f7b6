@tool
## In double precision, which a Rect2 lacks. x and y are its top left.

var x: float
var y: float
var width: float
var height: float


func _init(left: float, top: float, across: float, down: float) -> void:
	x = left
	y = top
	width = across
	height = down
