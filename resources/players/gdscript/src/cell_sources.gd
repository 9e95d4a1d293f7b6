@tool
## The cells of an exported map, and those that a game looks up itself.

const _Cells := preload("cells.gd")


class _OfLookup extends _Cells:
	var _cell_at: Callable

	func read(source: Dictionary) -> bool:
		_cell_at = source.cell_at
		may_be_unknown = true
		return measure(source, source.width, source.height)

	func _look_up(column: int, row: int) -> _Kinds._Shape:
		var shape := _Kinds.shape_of(_cell_at.call(column, row))
		return shape if shape else _Kinds.empty


class _OfMap extends _Cells:
	var _rows: PackedStringArray
	var _shapes_by_code := {}

	func read(map: Dictionary) -> bool:
		if not _Checks.format(map, "framefall.map"):
			return false
		var kinds: Dictionary = map.get("legend", {}).merged({ ".": "empty", "#": "blocked", "-": "oneWay" }, true)
		var width := 0
		_rows = map.collision
		for row in _rows:
			width = maxi(width, row.length())
			var unknown := row.lstrip("".join(kinds.keys()))
			if unknown:
				return _Checks.one_of("collision character", unknown[0], kinds.keys())
		for index in _rows.size():
			_rows[index] = _rows[index].rpad(width, ".")
		for character: String in kinds:
			if character.length() == 1:
				_shapes_by_code[character.unicode_at(0)] = _Kinds.shape_of(kinds[character])
		return null not in _shapes_by_code.values() and measure(map, width, _rows.size())

	func _look_up(column: int, row: int) -> _Kinds._Shape:
		return _shapes_by_code[_rows[row - first_row].unicode_at(column - first_column)]


## Null if it is refused.
static func cells_of(source: Variant) -> _Cells:
	if source is not Dictionary:
		_Cells._Checks.format(source, "framefall.map")
		return null
	if "cell_at" in source:
		var looked_up := _OfLookup.new()
		return looked_up if looked_up.read(source) else null
	var cells := _OfMap.new()
	return cells if cells.read(source) else null
