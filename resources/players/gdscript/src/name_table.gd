@tool
## Finds things by name, whatever its case and however its Hangul is composed.

const _Checks := preload("checks.gd")

static var _jamo := RegEx.create_from_string("[\u1100-\u1112][\u1161-\u1175][\u11a8-\u11c2]?")

var _what: String
var _exact := {}
var _folded := {}


func _init(what: String) -> void:
	_what = what


func add(name: String, value: Variant) -> void:
	_exact.get_or_add(name, value)
	_folded.get_or_add(_fold(name), value)


## Null if there is none.
func find(name: String) -> Variant:
	return _exact[name] if name in _exact else _folded.get(_fold(name))


## Null, with an error, if there is none.
func require(name: String) -> Variant:
	var value: Variant = find(name)
	if value == null:
		_Checks.one_of(_what, name, _exact.keys())
	return value


## Godot cannot normalize text, but a Hangul syllable follows from its letters by arithmetic.
static func _fold(name: String) -> String:
	var folded := name.to_lower().replace("ς", "σ")
	var found := _jamo.search(folded)
	while found:
		var letters := found.get_string()
		var lead := letters.unicode_at(0) - 0x1100
		var vowel := letters.unicode_at(1) - 0x1161
		var tail := letters.unicode_at(2) - 0x11a7 if letters.length() > 2 else 0
		folded = folded.erase(found.get_start(), letters.length())
		folded = folded.insert(found.get_start(), char(0xac00 + (lead * 21 + vowel) * 28 + tail))
		found = _jamo.search(folded)
	return folded
