@tool
class_name FramefallJson
## Reads JSON with every number exact.
##
## Godot's own parser may be wrong in the last bits of a number of 16 digits or more, such as the 16.666666666666668 ms
## of a frame at 60 FPS. What it gives plays too, but not to the last bit as the editor does.

## Outside strings, the numbers that are long or have an exponent. Godot reads all others exactly.
const _HARD_NUMBER := r'"(?:[^"\\]++|\\.)*+"(*SKIP)(*F)|-?(?=[\d.]{16}|[\d.]++[eE])\d++(?:\.\d++)?(?:[eE][+-]?\d++)?|[\d.]++(*SKIP)(*F)'
## More than a float's 53, and fewer than an int's 63.
const _SCALED_BITS := 58
## How many twos or fives a digit can be multiplied by within an int.
const _FACTORS_AT_ONCE := 24
## Nearer than this power of ten to the ends of a float's range, Godot's reading stands.
const _MAX_MAGNITUDE := 280


## Null, with an error, if the file cannot be read or is not JSON.
static func read(path: String) -> Variant:
	var file := FileAccess.open(path, FileAccess.READ)
	if not file:
		push_error("%s cannot be read: %s." % [path, error_string(FileAccess.get_open_error())])
		return null
	return parse(file.get_as_text(), path)


## Null, with an error that names the [param source], if the text is not JSON.
static func parse(text: String, source := "The text") -> Variant:
	# Hard numbers pass through the parser as marked strings. No text has its own hash in it.
	var mark := text.md5_text()
	var pieces := PackedStringArray()
	var end := 0
	for found in RegEx.create_from_string(_HARD_NUMBER).search_all(text):
		pieces.append('%s"%s%s"' % [text.substr(end, found.get_start() - end), mark, found.get_string()])
		end = found.get_end()
	var json := JSON.new()
	if json.parse("".join(pieces) + text.substr(end)) != OK:
		push_error("%s is not JSON: %s, in line %d." % [source, json.get_error_message(), json.get_error_line() + 1])
		return null
	return _with_numbers(json.data, mark) if pieces else json.data


static func _with_numbers(value: Variant, mark: String) -> Variant:
	if value is String and value.begins_with(mark):
		return _nearest_float(value.trim_prefix(mark))
	if value is Array:
		var items: Array = value
		for index in items.size():
			if items[index] is not float:
				items[index] = _with_numbers(items[index], mark)
	elif value is Dictionary:
		for key: String in value:
			value[key] = _with_numbers(value[key], mark)
	return value


## Scales it exactly by a power of two into an int, whose conversion the processor rounds correctly.
static func _nearest_float(number: String) -> float:
	var written := number.trim_prefix("-").to_lower().split("e")
	var sides := written[0].split(".")
	var digits := "".join(sides).lstrip("0")
	var decimals := (sides[1].length() if sides.size() > 1 else 0) - (written[1].to_int() if written.size() > 1 else 0)
	var magnitude := digits.length() - decimals
	if not digits or absi(magnitude) > _MAX_MAGNITUDE:
		return number.to_float()

	var shift := _SCALED_BITS - floori((log(("0." + digits).to_float()) + magnitude * log(10.0)) / log(2.0))
	# To halve is to multiply by five and move the point.
	digits = _multiplied(digits, 2 if shift > 0 else 5, absi(shift))
	var whole_digits := digits.length() - decimals + mini(shift, 0)
	var scaled := digits.rpad(whole_digits, "0").left(whole_digits).to_int()
	if digits.substr(whole_digits).lstrip("0"):
		# What was cut off must still break a tie.
		scaled |= 1
	return (-scaled if number.begins_with("-") else scaled) * pow(2.0, -shift)


static func _multiplied(digits: String, base: int, power: int) -> String:
	if power == 0:
		return digits
	var factor := 1
	for _count in mini(power, _FACTORS_AT_ONCE):
		factor *= base
	var codes := digits.to_ascii_buffer()
	var zero := "0".unicode_at(0)
	var carry := 0
	for index in range(codes.size() - 1, -1, -1):
		carry += (codes[index] - zero) * factor
		codes[index] = zero + carry % 10
		@warning_ignore("integer_division")
		carry = carry / 10
	return _multiplied(str(carry) + codes.get_string_from_ascii(), base, maxi(power - _FACTORS_AT_ONCE, 0))
