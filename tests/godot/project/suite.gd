extends SceneTree
# Runs each test_ method of the script that extends this one, in a fresh stage. A test fails on a
# failed check, and on any error or warning of the engine's that it has not asked for.
# Usage: godot --headless --fixed-fps 90 --script SUITE.gd [-- WORD_OF_TEST_NAMES]

const Stage := preload("stage.gd")

var stage: Stage

var _log := Log.new()
var _failures := 0


class Log:
	extends Logger
	var messages: Array[String] = []

	func _log_error(_function, _file, _line, code, rationale, _notifies, _type, _backtraces):
		messages.append(code + rationale)


func _initialize():
	OS.add_logger(_log)
	await process_frame
	var words := OS.get_cmdline_user_args()
	var count := 0
	for method in get_script().get_script_method_list():
		if not method.name.begins_with("test_") or (words and words[0] not in method.name):
			continue
		var before := _failures
		count += 1
		stage = Stage.new()
		root.add_child(stage)
		await call(method.name)
		stage.free()
		await process_frame
		check(_log.messages.is_empty(), "the engine reported %s" % [_log.messages])
		_log.messages.clear()
		print("%s %s" % ["ok    " if _failures == before else "FAILED", method.name])
	OS.remove_logger(_log)
	quit(1 if _failures > 0 or count == 0 else 0)


func check(is_so: bool, what: String):
	if not is_so:
		_failures += 1
		print("    not so: %s" % what)


func check_below(value: float, limit: float, what: String):
	check(value < limit, "%s is %f, and should be below %f" % [what, value, limit])


func check_above(value: float, limit: float, what: String):
	check(value > limit, "%s is %f, and should be above %f" % [what, value, limit])


func check_near(value: Vector3, wanted: Vector3, limit: float, what: String):
	check(value.distance_to(wanted) < limit, "%s is at %s, not %s" % [what, value, wanted])


# Checks that the engine has reported an error or a warning with each of these, and takes them out.
func check_reported(...phrases):
	for words in phrases:
		var others := _log.messages.filter(func(message): return words not in message)
		check(others.size() < _log.messages.size(), "'%s' is in %s" % [words, _log.messages])
		_log.messages.assign(others)


# Calls `each_frame`, if there is one, at the start of every frame.
func wait(seconds: float, each_frame := Callable()):
	var elapsed := 0.0
	while elapsed < seconds:
		if each_frame:
			each_frame.call()
		await process_frame
		elapsed += root.get_process_delta_time()


# The names of the avatars or recordings that ../shared gave. It says so if there are none.
func list_shared(folder: String) -> Array:
	if not DirAccess.dir_exists_absolute(folder):
		print("    skipped: ../shared is absent")
		return []
	return Array(DirAccess.get_files_at(folder))
