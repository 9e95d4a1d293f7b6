@tool
const _Checks := preload("checks.gd")

# What a cell does, as bits, so that one number tells of a whole area.
const BLOCKED := 1
const ONE_WAY := 2
## An obstacle whose faces are not those of its cell: a slope or a rect. BLOCKED is for whole cells alone.
const PARTIAL := 4
const LADDER := 8
const HAZARD := 16
## A cell of a chunk that is not loaded.
const UNKNOWN := 32
const OBSTACLE := BLOCKED | ONE_WAY | PARTIAL | UNKNOWN

const SQUARE_KINDS := { "empty": 0, "blocked": BLOCKED, "oneWay": ONE_WAY, "unknown": UNKNOWN }
## The kinds that an export defines in its legend. Slopes go up or down as they are read, from the left.
const LEGEND_KINDS := {
	"slopeUp": { "floor": [0, 1] },
	"slopeDown": { "floor": [1, 0] },
	"slopeUpLow": { "floor": [0, 0.5] },
	"slopeUpHigh": { "floor": [0.5, 1] },
	"slopeDownHigh": { "floor": [1, 0.5] },
	"slopeDownLow": { "floor": [0.5, 0] },
	"ladder": { "ladder": true },
	"ladderTop": { "oneWay": true, "ladder": true },
	"hazard": { "hazard": true },
}


class _Shape:
	## A name. A legend's entry that has none stands for itself.
	var kind: Variant
	var traits: int
	## The heights of its top, in tiles.
	var left := 1.0
	var right := 1.0
	## Where its sides and its underside are, in tiles from the cell's top left.
	var from := 0.0
	var to := 1.0
	var bottom := 1.0

	func measures() -> Array:
		return [traits, left, right, from, to, bottom]


static var _shapes_by_kind := _named_shapes()
static var empty: _Shape = _shapes_by_kind.empty


## Takes a name or a legend's entry. Null if that is refused.
static func shape_of(kind: Variant) -> _Shape:
	if kind is not Dictionary:
		return _shapes_by_kind.get(kind, empty)
	if kind in _shapes_by_kind:
		return _shapes_by_kind[kind]
	var shape := _read_entry(kind)
	if not shape:
		return null
	for name: String in SQUARE_KINDS.merged(LEGEND_KINDS):
		if _shapes_by_kind[name].measures() == shape.measures():
			shape = _shapes_by_kind[name]
	_shapes_by_kind[kind.duplicate(true)] = shape
	return shape


static func _named_shapes() -> Dictionary:
	var shapes := {}
	for name: String in SQUARE_KINDS:
		shapes[name] = _Shape.new()
		shapes[name].traits = SQUARE_KINDS[name]
	for name: String in LEGEND_KINDS:
		shapes[name] = _read_entry(LEGEND_KINDS[name])
	for name: String in shapes:
		shapes[name].kind = name
	return shapes


static func _read_entry(entry: Dictionary) -> _Shape:
	var rect: Array = entry.get("rect", [0, 0, 1, 1])
	var is_rect: bool = rect.size() == 4 and rect.all(_is_in_cell) and rect[0] <= rect[2] and rect[1] <= rect[3]
	if "rect" in entry and ("floor" in entry or not is_rect):
		var rule := "It must be the left, top, right and bottom, from 0 to 1, of an entry with no floor."
		_Checks.refuse("A legend's rect is %s. %s", [rect, rule])
		return null
	var heights: Array = entry.get("floor", [1.0 - rect[1], 1.0 - rect[1]])
	if heights.size() < 2 or not heights.all(_is_in_cell):
		_Checks.refuse("A legend's floor is %s. It must be two heights from 0 to 1.", [heights])
		return null
	var is_one_way: bool = entry.get("oneWay", false)
	var is_hazard: bool = entry.get("hazard", false)
	var is_partial := "floor" in entry or ("rect" in entry and (is_one_way or not is_hazard))
	var shape := _Shape.new()
	shape.kind = entry
	shape.traits = (PARTIAL if is_partial else 0) | (ONE_WAY if is_one_way else 0)
	shape.traits |= (LADDER if entry.get("ladder") else 0) | (HAZARD if is_hazard else 0)
	shape.left = heights[0]
	shape.right = heights[1]
	shape.from = rect[0]
	shape.to = rect[2]
	shape.bottom = rect[3]
	return shape


static func _is_in_cell(tiles: Variant) -> bool:
	return _Checks.is_number(tiles) and tiles >= 0 and tiles <= 1
