@tool
## An area, by its sides.

var left := INF
var top := INF
var right := -INF
var bottom := -INF


func set_edges(least_x: float, least_y: float, most_x: float, most_y: float) -> void:
	left = least_x
	top = least_y
	right = most_x
	bottom = most_y


## Grows to hold a point.
func include(across: float, down: float) -> void:
	set_edges(minf(left, across), minf(top, down), maxf(right, across), maxf(bottom, down))
