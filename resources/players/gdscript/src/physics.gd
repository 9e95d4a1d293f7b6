@tool
## What a body keeps time for: here a tick in a map, and in a playthrough one among its objects.

const _Cells := preload("cells.gd")
const _Input := preload("body_input.gd")
const _Offset := preload("offset.gd")
const _Settings := preload("body_settings.gd")
const _State := preload("body_state.gd")
const _Step := preload("body_step.gd")

var body := _State.new()
var settings := _Settings.new()
var cells: _Cells


## Returns the landing that it ends in.
func tick(input: _Input, motion: _Offset) -> Dictionary:
	return _Step.tick(body, cells, settings, input, motion)
