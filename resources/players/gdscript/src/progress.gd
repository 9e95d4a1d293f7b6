@tool
## What has been picked up and unlocked.

const _Rooms := preload("rooms.gd")
const _Settings := preload("body_settings.gd")

## The pickups that were taken and the locks that were opened, in that order.
var used: Array[_Rooms._Actor] = []
var items: Array[String] = []


## The room's, under what its pickups set, the later over the earlier.
func settings_in(room: _Rooms._Room) -> _Settings:
	var options := room.body.duplicate()
	for actor in used:
		if actor.kind == "pickup":
			options.merge(actor.behavior.get("body", {}), true)
	var settings := _Settings.new()
	settings.read(options, room.cells.is_top_down)
	return settings


func can_open(actor: _Rooms._Actor) -> bool:
	return actor.kind == "lock" and actor.behavior.needs in items and actor not in used


func take(pickup: _Rooms._Actor) -> void:
	used.append(pickup)
	items.append(pickup.behavior.gives)


func open(lock: _Rooms._Actor) -> void:
	used.append(lock)
	if lock.behavior.get("consumes"):
		items.erase(lock.behavior.needs)
