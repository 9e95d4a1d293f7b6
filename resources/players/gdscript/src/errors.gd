@tool
class_name FramefallErrors
## GDScript has no exceptions. A call that is refused reports why here, and changes nothing.

## Takes each message in place of [method @GlobalScope.push_error], if it is set.
static var handler: Callable


## Always false, for a check to return.
static func report(message: String) -> bool:
	if handler.is_valid():
		handler.call(message)
	else:
		push_error(message)
	return false
