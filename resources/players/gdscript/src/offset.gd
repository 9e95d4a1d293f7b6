@tool
## A point in double precision, which a Vector2 lacks.

var x: float
var y: float


func _init(across := 0.0, down := 0.0) -> void:
	x = across
	y = down
