extends Logger
## Tells a test of each error that is pushed.

signal pushed(message: String)


func _init() -> void:
	OS.add_logger(self)


func _log_error(
	_function: String, _file: String, _line: int, code: String, _rationale: String, _notifies: bool, _type: int,
	_backtraces: Array[ScriptBacktrace]
) -> void:
	pushed.emit(code)
