@tool
## JavaScript's arithmetic, where Godot's differs from it.

## A column or a row this far away is outside every map, and still exact as a float.
const FARTHEST_CELL := 1e15


## A half goes up, where roundf takes it away from zero.
static func rounded(value: float) -> float:
	var above := ceilf(value)
	return above - 1.0 if above - 0.5 > value else above


## Rounds down, with no overflow.
static func cell(tiles: float) -> int:
	return floori(clampf(tiles, -FARTHEST_CELL, FARTHEST_CELL))


## A route must replay on every engine, and their hypotenuses are rounded differently.
static func length_of(x: float, y: float) -> float:
	return sqrt(x * x + y * y)
