@tool
extends FramefallPlayer
## The half of an animator that keeps time and fires events.
##
## Any listener may move it. So whatever fires several events notes _moves first, and gives up when that has changed.

signal notified(notify: Dictionary, late_ms: float)
signal range_started(notify: Dictionary, late_ms: float)
signal range_ended(notify: Dictionary, late_ms: float)
signal frame_entered(frame: int, late_ms: float)
signal pass_ended(animation: Dictionary, late_ms: float)

## STARTING is between play and the update that enters the first frame.
enum _State { STOPPED, STARTING, RUNNING, ENDED }

const _Clip := preload("clip.gd")

const _MAX_JUMPS_AT_ONE_INSTANT := 1000
const _NO_FRAME := -1

## Time stands still while this is set.
var paused := false
var speed := 1.0:
	set(value):
		if _Checks.at_least("The speed", value, 0):
			speed = value
## The one that shows. Before any play, that is the sprite's first, standing still.
var animation: Dictionary:
	get: return _clip.animation
var frame: int:
	get: return _step.frame
var ended: bool:
	get: return _state == _State.ENDED
## The time within the pass, as [method seek] takes it. No speed scales it.
var time_ms: float:
	get: return pass_ms if ended else _step.start_ms + maxf(_into_step_ms, 0.0)
## The length of one pass: there and back, for a ping-pong.
var pass_ms: float:
	get: return _clip.pass_ms

## Called on entering a frame, before any listener.
var _on_enter: Callable
## Decides what plays next, at the moments when a graph is tested. It is told whether a pass has just ended.
var _director: Callable
var _channel: _Events._Channel
var _clip: _Clip
var _step: _Clip._Step
var _state := _State.STOPPED
## Just under zero after a boundary that was reached by tolerance, so that the tolerance never adds up.
var _into_step_ms := 0.0
## The indexes of their cues.
var _open_ranges: Array[int] = []
## Counts calls of play, stop and seek.
var _moves := 0
## Counts calls of play and stop.
var _cuts := 0
var _jumps_at_this_instant := 0
var _has_motion: bool


func _init(clip: _Clip, has_motion: bool) -> void:
	_dispatcher = _Events._Dispatcher.new()
	_channel = _Events._Channel.new(_dispatcher)
	_motion = _Offset.new()
	_has_motion = has_motion
	_clip = clip
	_step = clip.steps[0]


func is_range_open(name: String) -> bool:
	for cue in _clip.ranges:
		if cue.index in _open_ranges and cue.notify.name == name:
			return true
	return false


## Holds the frame that shows, and closes the open ranges.
func stop() -> void:
	if _cut_in() and not ended:
		_state = _State.STOPPED


## Moves to a time in the pass, firing only the ranges' signals. Past the end, "once" ends and the others wrap.
func seek(to_ms: float) -> void:
	if not (_Checks.at_least("The time", to_ms, 0) and _count_jump()):
		return
	_moves += 1
	var move := _moves
	_channel.finish_delivery()
	if move == _moves:
		_move_to(to_ms)


func _start(clip: _Clip, restart: bool) -> void:
	if not restart and clip == _clip and _state != _State.STOPPED:
		return
	if _count_jump() and _cut_in():
		_clip = clip
		_step = clip.steps[0]
		_into_step_ms = minf(0.0, _into_step_ms) if _dispatcher.depth > 0 else 0.0
		_state = _State.STARTING


## Adds this share of the frame's motion to _motion.
func _move(_share: float) -> void:
	pass


func _save_playhead() -> Dictionary:
	var open_ranges := Array(_open_ranges.duplicate())
	open_ranges.sort()
	return {
		"animation": animation.name,
		"state": _State.find_key(_state).to_lower(),
		"step": _step.index,
		"intoStepMs": _into_step_ms,
		"openRanges": open_ranges,
		"speed": speed,
		"paused": paused,
		"motion": [_motion.x, _motion.y],
	}


func _restore_playhead(clip: _Clip, snapshot: Dictionary) -> bool:
	if not _dispatcher.allows("restore"):
		return false
	var step: int = snapshot.step
	if step < 0 or step >= clip.steps.size():
		return _Checks.refuse('"%s" has no step %s. The state is another sprite\'s.', [snapshot.animation, step])
	speed = snapshot.speed
	paused = snapshot.paused
	_motion.x = snapshot.motion[0]
	_motion.y = snapshot.motion[1]
	_clip = clip
	_step = clip.steps[step]
	_state = _State[snapshot.state.to_upper()]
	_into_step_ms = snapshot.intoStepMs
	_open_ranges.assign(snapshot.openRanges)
	return true


func _shorten_piece(outer: _Events._Dispatcher) -> void:
	if _state == _State.STARTING:
		outer.piece_ms = 0.0
	elif _state == _State.RUNNING:
		outer.piece_ms = minf(outer.piece_ms, (_step.duration_ms - _into_step_ms) / _rate())


func _spend() -> void:
	_spend_delta(false)


func _spend_directed(director: Callable, asks_first: bool) -> void:
	_director = director
	_spend_delta(asks_first)
	_director = Callable()


func _rate() -> float:
	return 0.0 if paused else _clip.speed * speed


func _spend_delta(asks_first: bool) -> void:
	var delta_ms := _dispatcher.late_ms
	_jumps_at_this_instant = 0
	# What each addition rounds away is kept, or a long delta would drift from many short ones.
	var spent_ms := 0.0
	var rounded_away_ms := 0.0
	_motion.x = 0.0
	_motion.y = 0.0
	if asks_first:
		_ask(false)

	while _state == _State.STARTING or _state == _State.RUNNING:
		if _state == _State.STARTING:
			_enter(_step)
			continue
		var rate := _rate()
		var needed_ms := _step.duration_ms - _into_step_ms
		var available_ms := _dispatcher.late_ms * rate
		var stays_in_step := rate == 0.0 or available_ms < needed_ms - _Clip.TOLERANCE_MS
		if _has_motion:
			var to_ms := maxf(_into_step_ms + available_ms, 0.0) if stays_in_step else _step.duration_ms
			_move((to_ms - maxf(_into_step_ms, 0.0)) / _step.duration_ms)
		if stays_in_step:
			_into_step_ms += available_ms
			break
		var cost_ms := minf(needed_ms / rate, _dispatcher.late_ms)
		var sum_ms := spent_ms + cost_ms
		rounded_away_ms += cost_ms - (sum_ms - spent_ms)
		spent_ms = sum_ms
		_dispatcher.late_ms = maxf(delta_ms - spent_ms - rounded_away_ms, 0.0)
		_into_step_ms = minf(0.0, available_ms - needed_ms)
		_leave()
	_dispatcher.late_ms = 0.0


## As a listener, so that what it plays takes over the time that is left.
func _ask(is_at_end: bool) -> void:
	if _director.is_valid():
		_dispatcher.depth += 1
		_director.call(is_at_end or ended)
		_dispatcher.depth -= 1


func _enter(step: _Clip._Step) -> void:
	var move := _moves
	_state = _State.RUNNING
	_step = step
	if _on_enter.is_valid():
		_on_enter.call()
	_channel.emit(frame_entered, step.frame)
	for cue in step.cues:
		if move != _moves:
			return
		if cue.is_range:
			_open(cue)
		else:
			_channel.emit(notified, cue.notify)
	if move == _moves:
		_ask(false)


func _leave() -> void:
	var move := _moves
	var clip := _clip
	var next := clip.step_after(_step)
	if _jumps_at_this_instant <= _MAX_JUMPS_AT_ONE_INSTANT:
		_jumps_at_this_instant = 0

	if next:
		_close_ranges_outside(next.frame)
	else:
		_close_ranges_outside(clip.steps[0].frame if clip.mode == "pingpong" else _NO_FRAME)
	if not next and move == _moves:
		if clip.mode == "once":
			_state = _State.ENDED
		_channel.emit(pass_ended, clip.animation)
		if move == _moves:
			_ask(true)
	if move == _moves and not ended:
		_enter(next if next else clip.steps[0])


func _move_to(to_ms: float) -> void:
	var move := _moves
	var passes := floorf((to_ms + _Clip.TOLERANCE_MS) / pass_ms)
	var ends := _clip.mode == "once" and passes > 0.0
	var in_pass_ms := pass_ms if ends else to_ms - passes * pass_ms
	var step := _clip.step_at(in_pass_ms)
	_close_ranges_outside(_NO_FRAME if ends else step.frame)
	if move != _moves:
		return

	# The first frame's notifies are still owed to a playhead that has not left it.
	var still_starting := _state == _State.STARTING and step == _step and not ends
	_step = step
	_into_step_ms = in_pass_ms - step.start_ms
	if still_starting or _state == _State.STOPPED:
		return
	_state = _State.ENDED if ends else _State.RUNNING
	for cue in step.cues:
		if cue.is_range and not ends and move == _moves:
			_open(cue)


## Closes every range. False if a listener called play or stop meanwhile: the later call wins.
func _cut_in() -> bool:
	_cuts += 1
	_moves += 1
	var cut := _cuts
	_channel.finish_delivery()
	while cut == _cuts and _open_ranges:
		_close_ranges_outside(_NO_FRAME)
	return cut == _cuts


func _open(cue: _Clip._Cue) -> void:
	if cue.index not in _open_ranges:
		_open_ranges.append(cue.index)
		_channel.emit(range_started, cue.notify)


func _close_ranges_outside(kept_frame: int) -> void:
	var move := _moves
	for cue in _clip.ranges:
		if move == _moves and cue.index in _open_ranges and not cue.covers(kept_frame):
			_open_ranges.erase(cue.index)
			_channel.emit(range_ended, cue.notify)


func _count_jump() -> bool:
	if _dispatcher.depth == 0:
		_jumps_at_this_instant = 0
	_jumps_at_this_instant += 1
	return _jumps_at_this_instant <= _MAX_JUMPS_AT_ONE_INSTANT or _Checks.refuse(
		'Listeners called play() or seek() over %s times with no time passing, last in "%s". A chain of animations must consume time.',
		[_MAX_JUMPS_AT_ONE_INSTANT, animation.name]
	)
