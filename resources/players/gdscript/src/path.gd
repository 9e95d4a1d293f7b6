@tool
## The corners of the way that the middle of the feet has gone in one tick.

var xs := PackedFloat64Array()
var ys := PackedFloat64Array()


func add(x: float, y: float) -> void:
	xs.append(x)
	ys.append(y)


func clear() -> void:
	xs.clear()
	ys.clear()
