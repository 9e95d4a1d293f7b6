@tool
# Subtracting from zero, unlike negating, never gives -0.


static func angle(degrees: float) -> float:
	return fmod(fmod(180.0 - degrees, 360.0) + 360.0, 360.0)


static func box(data: Dictionary) -> Dictionary:
	return data.merged({ "x": 0.0 - data.x - data.width }, true)


static func socket(data: Dictionary) -> Dictionary:
	return data.merged({ "x": 0.0 - data.x, "angle": angle(data.angle) }, true)
