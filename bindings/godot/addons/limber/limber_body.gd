@tool
class_name LimberBody
extends SkeletonModifier3D
## Gives a humanoid avatar a whole body from a headset, two hands and any trackers.
##
## Add it as a child of the avatar's [Skeleton3D], in a scene that has an [XROrigin3D]. It finds the
## bones and the devices, calibrates, and scales the avatar to the user. Every property is optional.
## [br][br]While it runs, it sets the [Skeleton3D]'s transform and makes it
## [member Node3D.top_level]. Both are put back when it is deactivated or removed.

## A foot came down at [param at], in global coordinates.
signal footstep(foot: Foot, at: Vector3)
## The user stood up, crouched, knelt, sat or lay down.
signal posture_changed(posture: Posture)
## The calibrator's state or its advice changed. [param message] is a sentence for the user.
signal calibration_state_changed(state: CalibrationState, message: String)
## The calibrator took a pose, such as a T-pose.
signal calibrated
## A tracker has moved on its strap. [param message] is a sentence for the user.
signal tracker_slipped(role: Role, message: String)

enum Foot { LEFT, RIGHT }
enum Posture { STANDING, CROUCHING, KNEELING, SITTING, PRONE, SUPINE }
enum CalibrationState {
	WAITING,  ## For a good moment.
	HOLDING,  ## The pose is good, and must be held a little longer.
	READY,  ## There is a calibration, and the calibrator keeps it true.
	FAILED,  ## The last attempt failed or was cancelled. The calibration is as it was.
}
## Where a device is worn.
enum Role {
	UNKNOWN,
	HEAD,
	LEFT_HAND,
	RIGHT_HAND,
	HIPS,
	CHEST,
	LEFT_FOOT,
	RIGHT_FOOT,
	LEFT_KNEE,
	RIGHT_KNEE,
	LEFT_ELBOW,
	RIGHT_ELBOW,
	LEFT_SHOULDER,
	RIGHT_SHOULDER,
}

## Where the user's calibration is kept, unless [member calibration_file] says otherwise.
const DEFAULT_CALIBRATION_FILE := "user://limber_calibration.json"

const _Avatar := preload("internal/avatar.gd")
const _Calibration := preload("internal/calibration.gd")
const _FirstPerson := preload("internal/first_person.gd")
const _Tracking := preload("internal/tracking.gd")
const _Warnings := preload("internal/warnings.gd")
const _FOOT_PLANTED := 1
const _FOOT_CAME_DOWN := 2
const _WARNINGS_PERIOD := 0.5  # Seconds.

## Tuning values. Without any, each has its default. Bodies may share them.
@export_custom(
	PROPERTY_HINT_RESOURCE_TYPE,
	"LimberPreferences",
	PROPERTY_USAGE_DEFAULT | PROPERTY_USAGE_EDITOR_INSTANTIATE_OBJECT
)
var preferences: LimberPreferences:
	set(value):
		if preferences:
			preferences.changed.disconnect(_apply_preferences)
		preferences = value
		if preferences:
			preferences.changed.connect(_apply_preferences)
		_apply_preferences()

@export_group("Avatar")
## Names the bones that Limber should not search for. Its profile must use the names of
## [SkeletonProfileHumanoid]. Entries that are empty are still found.
@export var bone_map: BoneMap:
	set(value):
		bone_map = value
		rebuild()
## From the head bone to the point between the eyes, with -Z ahead and +Y up, however the model
## faces. At zero it is found from the eye bones, or estimated from the head.
@export_custom(PROPERTY_HINT_NONE, "suffix:m") var eye_offset := Vector3.ZERO:
	set(value):
		eye_offset = value
		rebuild()

@export_group("Devices")
## Takes each device that has no node below from the [XRServer]. Turn it off for a body that is not
## the user's.
@export var use_xr_trackers := true
## The play space, on the user's floor. By default it is the scene's current [XROrigin3D].
@export var origin: Node3D
## Replaces the headset. It is between the eyes, and looks along its -Z.
@export var head: Node3D
## Replaces the left controller. It has the pose that [member LimberPreferences.hands_pose] names.
@export var left_hand: Node3D
## Replaces the right controller. It has the pose that [member LimberPreferences.hands_pose] names.
@export var right_hand: Node3D
## Trackers that are strapped to the body at any angle, by role.
@export var trackers: Dictionary[Role, Node3D] = {}
## Trackers whose roles the calibrator is to find. It knows each by its node's name.
@export var unassigned_trackers: Array[Node3D] = []
## The left hand is the game's, as when physics moves it or it holds something. It is followed
## exactly, and the wrist stretches where the arm cannot reach.
@export var left_hand_owned := false
## As [member left_hand_owned], for the right hand.
@export var right_hand_owned := false

@export_group("Movement")
## The feet walk when the origin moves. Teleports, snap turns and the motion of the physics body
## underfoot are left out. Turn it off while the user flies, or rides something without a collider.
@export var walk_with_origin := true
## The physics layers that the feet stand on. With none, they stand on the origin's floor.
@export_flags_3d_physics var ground_mask := 1

@export_group("Seat")
## While it is set, the hips are at this node and face along its -Z.
@export var seat: Node3D
## Where the left ankle rests in the seat, with the toes along -Z. By default it is on the floor.
@export var seat_left_foot: Node3D
## As [member seat_left_foot], for the right ankle.
@export var seat_right_foot: Node3D

@export_group("Desktop", "desktop_")
## Drives the body while there is no headset. Its origin is at the soles. The gaze is
## [member head]'s if that is set, or else the first [Camera3D]'s under this node, or else its own.
@export var desktop_player: Node3D
## How far the desktop player crouches.
@export_range(0.0, 1.0) var desktop_crouch := 0.0

@export_group("Animation")
## Plays the skeleton's animation under the user and facing as they do. Turn it off if the game
## places the avatar itself.
@export var animation_follows_user := true
## Hands the legs to the skeleton's animation while the origin is walked. The game plays the walk.
@export var animation_walks := false
## How much of the neck and head is Limber's rather than the animation's.
@export_range(0.0, 1.0) var head_weight := 1.0
## How much of the spine is Limber's rather than the animation's.
@export_range(0.0, 1.0) var spine_weight := 1.0
## How much of the hips' position and rotation is Limber's rather than the animation's.
@export_range(0.0, 1.0) var hips_weight := 1.0
## How much of the left arm, from shoulder to fingers, is Limber's rather than the animation's.
@export_range(0.0, 1.0) var left_arm_weight := 1.0
## How much of the right arm, from shoulder to fingers, is Limber's rather than the animation's.
@export_range(0.0, 1.0) var right_arm_weight := 1.0
## How much of the left leg is Limber's rather than the animation's.
@export_range(0.0, 1.0) var left_leg_weight := 1.0
## How much of the right leg is Limber's rather than the animation's.
@export_range(0.0, 1.0) var right_leg_weight := 1.0

@export_group("First Person")
## Hides the head from the user's camera while that is inside it. Other cameras still see the head,
## and it still casts its shadow.
@export var hide_head := true
## The render layer that is turned on for the user's camera. Other cameras lack layers above 20.
@export_range(1, 24) var first_person_layer := 21
## The render layer of the whole avatar, which is turned off for the user's camera.
@export_range(1, 20) var third_person_layer := 20

@export_group("Calibration")
## Keeps the user's size and trackers between runs. With an empty path nothing is kept. The default
## file is the user's, so it is left alone while [member use_xr_trackers] is off. No file is used
## while a [LimberPlayback] stands in for the headset.
@export var calibration_file := DEFAULT_CALIBRATION_FILE

var _solver := LimberSolver.new()
var _avatar := _Avatar.new()
var _calibration := _Calibration.new()
var _first_person := _FirstPerson.new()
var _tracking := _Tracking.new()
var _clock := 0.0
var _is_remote := false
var _is_stale := true  # The rig must be made again.
var _has_pose := false
var _posture := Posture.STANDING
var _calibration_state := CalibrationState.WAITING
var _calibration_message := ""
var _send := Callable()  # Takes each packet for other players.
var _last_error := ""
var _warnings := PackedStringArray()
var _since_warnings := 0.0


func _notification(what: int) -> void:
	if what == NOTIFICATION_ENTER_TREE:
		rebuild()
	elif what == NOTIFICATION_EXIT_TREE:
		_release()
		_calibration.flush(_solver)


func _ready() -> void:
	set_process(Engine.is_editor_hint())


# The warnings depend on other nodes and on project settings, which tell of no change.
func _process(delta: float) -> void:
	_since_warnings += delta
	if _since_warnings > _WARNINGS_PERIOD:
		_since_warnings = 0.0
		var warnings := _get_configuration_warnings()
		if warnings != _warnings:
			_warnings = warnings
			update_configuration_warnings()


# The physics world may be out of reach at any other time.
func _physics_process(_delta: float) -> void:
	if not active:
		_release()
	elif _has_pose:
		_tracking.probe_ground(self, _solver)


func _skeleton_changed(old_skeleton: Skeleton3D, new_skeleton: Skeleton3D) -> void:
	for change: StringName in [&"rest_updated", &"bone_list_changed"]:
		if old_skeleton and old_skeleton.is_connected(change, rebuild):
			old_skeleton.disconnect(change, rebuild)
		if new_skeleton:
			new_skeleton.connect(change, rebuild)
	rebuild()


func _process_modification_with_delta(delta: float) -> void:
	if Engine.is_editor_hint() or not _bind():
		return
	# Godot also calls this with no time gone by, whenever something else has posed the skeleton.
	var advances := delta > 0.0 or not _has_pose
	var seconds := delta / Engine.time_scale if delta > 0.0 else 0.0  # People are never slowed.
	_clock += seconds
	if advances or not _is_remote:
		_solve(seconds, advances)
	if _is_remote:
		_avatar.set_hidden(not _has_pose)
	if not _has_pose:
		return
	_avatar.show_pose(self, _solver, _tracking.space.origin.y)
	_first_person.update(self, _avatar, null if _is_remote else _tracking.find_camera(self))
	if advances:
		_emit_events()


func _get_configuration_warnings() -> PackedStringArray:
	return _Warnings.list(self)


## Reads the skeleton and its meshes again. Call it after changing the avatar's meshes or its scale.
## Moving this node under another skeleton does the same, and keeps what is known of the user.
func rebuild() -> void:
	_is_stale = true


## Starts a new calibration, which waits for the user to hold a T-pose or stand still. With
## [param now], it takes the next frame's pose, as for a button. A user who is [param seated] should
## give their standing [param height] in metres. A failure keeps the old calibration.
func calibrate(now := false, seated := false, height := 0.0) -> void:
	if not _report(_solver.set_user(height, seated)):
		return
	_calibration.open(self, _solver)
	if now:
		_solver.trigger_calibration()
	else:
		_solver.restart_calibration()


## Gives up the attempt that [method calibrate] began.
func cancel_calibration() -> void:
	_solver.cancel_calibration()


## Returns what the calibrator is doing.
func get_calibration_state() -> CalibrationState:
	return _solver.get_calibration_state() as CalibrationState


## Returns how much of the calibration pose has been held, from 0 to 1.
func get_calibration_progress() -> float:
	return _solver.get_calibration_progress()


## Returns [code]true[/code] once the body drives the skeleton.
func has_pose() -> bool:
	return _has_pose


## Returns [code]true[/code] while a device is being followed in this role.
func is_tracked(role: Role) -> bool:
	return _has_pose and _solver.is_tracked(role)


## Returns the posture, as last told by [signal posture_changed].
func get_posture() -> Posture:
	return _posture


## Returns [code]true[/code] while the foot stands on the ground.
func is_foot_planted(foot: Foot) -> bool:
	return _solver.get_foot_flags(foot) & _FOOT_PLANTED != 0


## Returns the velocity at which the origin or the desktop player is being walked, in global
## coordinates. It suits an [AnimationTree]'s blend position.
func get_walk_velocity() -> Vector3:
	return _tracking.travel


## Returns the factor by which the avatar is scaled to fit the user.
func get_avatar_scale() -> float:
	return 1.0 / _solver.get_scale() if _has_pose else 1.0


## Returns the user's standing eye height in metres, as calibrated or as estimated so far.
func get_user_eye_height() -> float:
	return _solver.get_user_eye_height()


## Returns the point between the avatar's eyes, in global coordinates, looking along -Z.
func get_eye_transform() -> Transform3D:
	return _solver.get_eyes() if _has_pose else Transform3D.IDENTITY


## Returns the index of the skeleton's bone for a name of [SkeletonProfileHumanoid], such as
## [code]"LeftHand"[/code], or -1 if the avatar has none.
func find_humanoid_bone(humanoid_name: String) -> int:
	return _solver.find_bone(humanoid_name) if _bind() else -1


## Returns a sentence on each thing about the avatar that Limber had to guess.
func get_rig_notes() -> PackedStringArray:
	var notes := PackedStringArray()
	while _bind() and _solver.get_rig_note(notes.size()):
		notes.append(_solver.get_rig_note(notes.size()))
	return notes


# Returns whether there is a usable rig.
func _bind() -> bool:
	if _is_stale and is_inside_tree() and get_skeleton():
		_is_stale = false
		_release()
		_avatar.bind(self, _solver)
		if not Engine.is_editor_hint():
			_report(_avatar.error)
	return _avatar.is_bound and not _is_stale


func _release() -> void:
	_first_person.release()
	_avatar.release()


func _apply_preferences() -> void:
	_solver.set_preferences(preferences)


func _solve(seconds: float, advances: bool) -> void:
	_solver.begin_frame(_clock)
	if _is_remote:
		_tracking.read_remote(_solver)
	elif not _tracking.read(self, _solver, seconds) and not _has_pose:
		return
	if not advances:
		_report(_solver.update_late())
		return
	if not _is_remote:
		_calibration.open(self, _solver)
	_give_controls()
	if not _report(_solver.update()):
		return
	_has_pose = not _is_remote or _solver.has_received()
	if _send.is_valid():
		_solver.update_sender()
		var packet := _solver.take_packet()
		while packet:
			_send.call(packet)
			packet = _solver.take_packet()


func _give_controls() -> void:
	var weights: Array[float] = [
		head_weight,
		spine_weight,
		hips_weight,
		left_arm_weight,
		right_arm_weight,
		left_leg_weight,
		right_leg_weight,
	]
	for i in weights.size():
		weights[i] = clampf(weights[i], 0.0, 1.0)  # A tween may overshoot.
	_solver.set_trunk_weights(weights[0], weights[1], weights[2])
	_solver.set_limbs(Foot.LEFT, weights[3], weights[5], left_hand_owned)
	_solver.set_limbs(Foot.RIGHT, weights[4], weights[6], right_hand_owned)
	_solver.set_locomotion(animation_walks and _tracking.is_walking())
	if _Tracking.is_present(seat):
		_solver.set_seat(_tracking.locate(seat))
		if _Tracking.is_present(seat_left_foot):
			_solver.set_seat_foot(Foot.LEFT, _tracking.locate(seat_left_foot))
		if _Tracking.is_present(seat_right_foot):
			_solver.set_seat_foot(Foot.RIGHT, _tracking.locate(seat_right_foot))
	_avatar.give_base_pose(self, _solver, _tracking.carry, weights.min() < 1.0)


func _emit_events() -> void:
	if not _is_remote:
		_calibration.follow(_solver, _clock)
		_emit_calibration_events()
	if _solver.get_posture() != _posture:
		_posture = _solver.get_posture() as Posture
		posture_changed.emit(_posture)
	for foot: Foot in [Foot.LEFT, Foot.RIGHT]:
		if _solver.get_foot_flags(foot) & _FOOT_CAME_DOWN:
			footstep.emit(foot, _tracking.ground.lower(foot, _solver.get_foothold(foot)))


func _emit_calibration_events() -> void:
	var events := _solver.get_calibration_events()
	var message := _solver.get_calibration_message()
	if get_calibration_state() != _calibration_state or message != _calibration_message:
		_calibration_state = get_calibration_state()
		_calibration_message = message
		calibration_state_changed.emit(_calibration_state, message)
	if events & _Calibration.TOOK_POSE:
		calibrated.emit()
	if events & _Calibration.SLIPPED:
		tracker_slipped.emit(_solver.get_slipped_role(), message)


# Prints an error once, not in every frame. Returns whether there was none.
func _report(error: String) -> bool:
	if error and error != _last_error:
		push_error("LimberBody %s: %s" % [name, error])
		_last_error = error
	return error.is_empty()


# For LimberSynchronizer. `send` takes a local body's packets.
func _set_network(is_remote: bool, send: Callable) -> void:
	_send = send
	if is_remote == _is_remote:
		return
	_calibration.flush(_solver)
	_calibration = _Calibration.new()
	_tracking = _Tracking.new()
	_solver = LimberSolver.new()
	if is_remote:
		_solver.become_receiver()
	_is_remote = is_remote
	_has_pose = false
	_apply_preferences()
	rebuild()


func _introduce() -> void:
	_solver.introduce()


# Returns why the packet was refused, if it was.
func _receive(packet: PackedByteArray) -> String:
	return _solver.give_packet(packet, _clock)
