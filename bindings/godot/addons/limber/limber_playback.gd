@tool
class_name LimberPlayback
extends Node
## Plays a recording as the [XRServer]'s trackers, so that a game runs without a headset.
##
## The recording's head, hands and body trackers appear under the names that OpenXR's would have, so
## [XRCamera3D], [XRController3D] and [LimberBody] all follow them. It never plays over a headset.

## The recording ended, and [member loop] is off.
signal finished

const _Trackers := preload("internal/xr_trackers.gd")

## A CSV recording or a Beat Saber replay. Godot takes a CSV file in the project for a translation,
## so set it to [b]Keep File[/b] in the Import dock.
@export_file_path("*.csv", "*.bsor") var file := "":
	set(value):
		file = value
		update_configuration_warnings()
## Starts to play when the scene starts, unless there is a headset.
@export var autoplay := true
## Starts again at the end.
@export var loop := true

var _recording: LimberRecording
var _trackers: Dictionary[StringName, XRPositionalTracker] = {}
var _time := 0.0  # On the recording's clock, as are the next two.
var _last_time := 0.0
var _next_time := 0.0
var _last: Dictionary[StringName, Transform3D] = {}  # The poses of the devices that are tracked.
var _next: Dictionary[StringName, Transform3D] = {}


func _ready() -> void:
	# A parent that starts OpenXR in its own _ready() does so after this one.
	if autoplay and file and not Engine.is_editor_hint():
		play.call_deferred()


func _process(delta: float) -> void:
	if is_playing():
		_time += delta
		while is_playing() and _time >= _next_time:
			_take_frame()
		_publish()


func _exit_tree() -> void:
	stop()


func _get_configuration_warnings() -> PackedStringArray:
	return [] if FileAccess.file_exists(file) else ["Set File to a recording that exists."]


## Plays [member file] from its start. Returns [constant ERR_ALREADY_IN_USE] if there is a headset.
func play() -> Error:
	stop()
	if not is_inside_tree():
		return ERR_UNCONFIGURED
	if XRServer.get_tracker(_Trackers.HEAD):
		return ERR_ALREADY_IN_USE
	if not _rewind():
		return ERR_CANT_OPEN
	_take_frame()
	_publish()
	return OK


## Stops, and takes the trackers away.
func stop() -> void:
	for tracker: XRPositionalTracker in _trackers.values():
		if XRServer.get_tracker(tracker.name) == tracker:
			XRServer.remove_tracker(tracker)
	_trackers.clear()
	_next = {}
	_last = {}
	_recording = null


## Returns [code]true[/code] until the recording ends or is stopped.
func is_playing() -> bool:
	return _recording != null


## Goes to the next frame exactly, and returns the seconds that this took. It is for tests, which
## turn processing off and give the result to [method Skeleton3D.advance].
func step() -> float:
	if not is_playing():
		return 0.0
	var seconds := _next_time - _time
	_time = _next_time
	_take_frame()
	_publish()
	return seconds


func _rewind() -> bool:
	if not FileAccess.file_exists(file):
		push_error("LimberPlayback: %s does not exist." % file)
		return false
	_recording = LimberRecording.new()
	_recording.open_bytes(FileAccess.get_file_as_bytes(file))
	if not _read_next():
		push_error("LimberPlayback: %s: %s" % [file, _describe_failure()])
		_recording = null
		return false
	_time = _next_time
	return true


func _describe_failure() -> String:
	return _recording.get_error() if _recording.get_error() else "it has no frames"


func _take_frame() -> void:
	_last = _next.duplicate()
	var had_motion := _next_time > _last_time
	_last_time = _next_time
	if _read_next():
		return
	if _recording.get_error():
		push_error("LimberPlayback: %s: %s" % [file, _recording.get_error()])
	elif loop and had_motion and _rewind():
		_last_time = _next_time
		return
	_recording = null
	finished.emit()


# A device that a frame leaves out keeps its pose.
func _read_next() -> bool:
	if not _recording.read_frame():
		return false
	_next_time = _recording.get_time()
	for device in _recording.get_device_count():
		var flags := _recording.get_flags(device)
		if flags & _Trackers.FLAG_JOINT:
			continue
		var tracker_name := _add_tracker(_recording.get_role(device), _recording.get_serial(device))
		if flags & _Trackers.FLAG_LOST:
			_next.erase(tracker_name)
		else:
			_next[tracker_name] = _recording.get_pose(device)
	return true


func _add_tracker(role: LimberBody.Role, serial: String) -> StringName:
	var tracker_name: StringName = _Trackers.ROLES.find_key(role) if role else StringName(serial)
	if not _trackers.has(tracker_name):
		var is_head := role == LimberBody.Role.HEAD
		var tracker := XRPositionalTracker.new() if is_head else XRControllerTracker.new()
		tracker.name = tracker_name
		tracker.type = XRServer.TRACKER_HEAD if is_head else XRServer.TRACKER_CONTROLLER
		tracker.description = _Trackers.RECORDED
		if role == LimberBody.Role.LEFT_HAND:
			tracker.hand = XRPositionalTracker.TRACKER_HAND_LEFT
		elif role == LimberBody.Role.RIGHT_HAND:
			tracker.hand = XRPositionalTracker.TRACKER_HAND_RIGHT
		_trackers[tracker_name] = tracker
		XRServer.add_tracker(tracker)
	return tracker_name


func _publish() -> void:
	var share := inverse_lerp(_last_time, _next_time, _time) if _next_time > _last_time else 0.0
	for tracker: XRPositionalTracker in _trackers.values():
		var pose: Transform3D = _last.get(tracker.name, Transform3D.IDENTITY)
		if share > 0.0 and _next.has(tracker.name):
			pose = pose.interpolate_with(_next[tracker.name], share)
		var is_hand := tracker.hand != XRPositionalTracker.TRACKER_HAND_UNKNOWN
		for pose_name: StringName in [&"default", &"grip"] if is_hand else [&"default"]:
			if _last.has(tracker.name):
				tracker.set_pose(
					pose_name, pose, Vector3.ZERO, Vector3.ZERO, XRPose.XR_TRACKING_CONFIDENCE_HIGH
				)
			elif tracker.has_pose(pose_name):
				tracker.invalidate_pose(pose_name)
