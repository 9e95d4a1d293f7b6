@tool
## What an attachment or an effect shows, and where, by the same rules as in the editor.

const _NameTable := preload("../name_table.gd")


## Empty if there is none.
static func find_named(items: Array, name: String) -> Dictionary:
	for item: Dictionary in items:
		if item.name == name:
			return item
	var folded := _NameTable._fold(name)
	for item: Dictionary in items:
		if _NameTable._fold(item.name) == folded:
			return item
	return {}


## An attachment's frame for each of its holder's, if it has one for each frame or else for each drawing. The parts of
## a frame that was split are one drawing. Empty if it has neither.
static func steps_of(own: Dictionary, held: Dictionary) -> Array:
	var count: int = own.durations.size()
	if count == held.durations.size():
		return range(count)
	var drawings := [0]
	for frame: int in range(1, held.durations.size()):
		var is_redrawn := func(view: Dictionary) -> bool: return pose_at(view, frame).image != pose_at(view, frame - 1).image
		drawings.append(drawings[-1] + int(held.directions.any(is_redrawn)))
	return drawings if count > 1 and count == drawings[-1] + 1 else []


static func pose_at(direction: Dictionary, frame: int) -> Dictionary:
	var frames: Array = direction.get("frames", [])
	return frames[mini(frame, frames.size() - 1)] if frames else {}


## Empty if the pose lacks it.
static func socket_of(pose: Dictionary, name: String) -> Dictionary:
	for socket: Dictionary in pose.get("sockets", []):
		if socket.name == name:
			return socket
	return {}


## Its own view from the holder's direction, if it has one of that name. Otherwise its plain one, which is turned.
static func direction_for(animation: Dictionary, holders: Dictionary) -> Dictionary:
	var own := find_named(animation.directions, holders.name)
	return own if own else _plain_direction(animation)


## From the space of what is mounted to its holder's. Without a socket, it stands upright on the pivot.
static func transform_of(animation: Dictionary, direction: Dictionary, pose: Dictionary, socket: Dictionary) -> Transform2D:
	var is_flipped: bool = pose.get("flipX", false)
	# A view that was drawn for this direction is mirrored already.
	var mirrors := is_flipped and is_same(direction, _plain_direction(animation))
	if not socket:
		return mirrored_if(mirrors)
	var drawn_angle: float = direction.get("angle", 180.0 if is_flipped and not mirrors else 0.0)
	var turn: float = socket.angle - (180.0 - drawn_angle if mirrors else drawn_angle)
	var across := Vector2.from_angle(deg_to_rad(turn))
	# Quarter turns are exact, so that pixel art stays on its pixels.
	if fmod(turn, 90.0) == 0.0:
		across = across.round()
	return Transform2D(across, -across.orthogonal(), Vector2(socket.x, socket.y)) * mirrored_if(mirrors)


static func mirrored_if(is_mirrored: bool) -> Transform2D:
	return Transform2D.FLIP_X if is_mirrored else Transform2D.IDENTITY


static func _plain_direction(animation: Dictionary) -> Dictionary:
	for direction: Dictionary in animation.directions:
		if direction.get("angle") == 0.0:
			return direction
	return animation.directions[0] if animation.directions else {}
