@tool
extends RefCounted
# Keeps a body's calibration in a file.

const XRTrackers := preload("xr_trackers.gd")

# The events of limber_calibrator_report.
const TOOK_POSE := 1
const CHANGED := 2
const SLIPPED := 8

const SAVE_PERIOD := 5.0  # The least seconds between two saves.

var _path := ""  # Of the file that the solver's record belongs to.
var _is_unsaved := false
var _next_save := 0.0
var _task := -1
var _save_error := ""  # The saving thread's own.


# Loads the file, unless it is the one in use.
func open(body: LimberBody, solver: LimberSolver) -> void:
	var path := _choose_path(body)
	if path == _path:
		return
	flush(solver)
	_path = path
	var exists := path and FileAccess.file_exists(path)
	var error := solver.load_calibration(ProjectSettings.globalize_path(path) if exists else "")
	if error:  # The library does not save over a file that it cannot read, either.
		push_warning("LimberBody: the saved calibration is not used: %s" % error)


# Call it after each update.
func follow(solver: LimberSolver, clock: float) -> void:
	var events := solver.get_calibration_events()
	_is_unsaved = _is_unsaved or events & CHANGED != 0
	if _is_unsaved and (clock >= _next_save or events & TOOK_POSE):
		_next_save = clock + SAVE_PERIOD
		_start_saving(solver)


# Returns once the file is up to date.
func flush(solver: LimberSolver) -> void:
	if _is_unsaved:
		_start_saving(solver)
	_wait()


# A recording's performer must not replace the user in their own file, and nor must a puppet.
static func _choose_path(body: LimberBody) -> String:
	if not body.use_xr_trackers:
		var is_users := body.calibration_file == LimberBody.DEFAULT_CALIBRATION_FILE
		return "" if is_users else body.calibration_file
	var headset := XRTrackers.get_head()
	return "" if headset and headset.description == XRTrackers.RECORDED else body.calibration_file


# Waiting for the disk would drop frames in the headset, so another thread writes.
func _start_saving(solver: LimberSolver) -> void:
	_is_unsaved = false
	var json := solver.copy_calibration()
	if _path and json:
		_wait()
		_task = WorkerThreadPool.add_task(_save.bind(solver, json, _path))


func _save(solver: LimberSolver, json: PackedByteArray, path: String) -> void:
	DirAccess.make_dir_recursive_absolute(ProjectSettings.globalize_path(path).get_base_dir())
	var error := solver.save_calibration(json, ProjectSettings.globalize_path(path))
	if error and error != _save_error:
		push_warning("LimberBody: the calibration was not saved: %s" % error)
	_save_error = error


func _wait() -> void:
	if _task >= 0:
		WorkerThreadPool.wait_for_task_completion(_task)
		_task = -1
