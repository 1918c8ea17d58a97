extends Node3D
# A scene as a developer would make it, and a made-up user in it.

const MANNEQUIN := "res://demo/avatar.glb"
const EYES := Vector3(0.0, 1.6, 0.0)
const HANDS: Array[Vector3] = [Vector3(-0.25, 1.1, -0.3), Vector3(0.25, 1.1, -0.3)]

var origin := XROrigin3D.new()
var camera := XRCamera3D.new()
var avatar: Node3D
var skeleton: Skeleton3D
var body: LimberBody
var footsteps: Array[Vector3] = []

var _poses: Array[Transform3D] = []
var _trackers: Dictionary[StringName, XRTracker] = {}


func _init():
	origin.add_child(camera)
	add_child(origin)


func _exit_tree():
	for tracker in _trackers.values():
		XRServer.remove_tracker(tracker)
	XRServer.world_scale = 1.0
	XRServer.clear_reference_frame()


# Returns the model's skeleton.
func add_model(path := MANNEQUIN, parent: Node = self) -> Skeleton3D:
	avatar = load(path).instantiate()
	parent.add_child(avatar)
	skeleton = avatar.find_children("*", "Skeleton3D")[0]
	skeleton.skeleton_updated.connect(_keep_poses.bind(skeleton))
	return skeleton


func add_avatar(path := MANNEQUIN, parent: Node = self) -> LimberBody:
	body = LimberBody.new()
	body.calibration_file = ""
	body.preferences = LimberPreferences.new()
	body.footstep.connect(func(_side, at): footsteps.append(at))
	add_model(path, parent).add_child(body)
	return body


# For a body that a scene already has.
func watch(watched: LimberBody):
	body = watched
	skeleton = body.get_skeleton()
	skeleton.skeleton_updated.connect(_keep_poses.bind(skeleton))


func add_playback(path: String) -> LimberPlayback:
	var playback := LimberPlayback.new()
	playback.file = path
	playback.autoplay = false
	playback.loop = false
	add_child(playback)
	return playback


func add_marker(at: Vector3, parent: Node = self) -> Node3D:
	var marker := Marker3D.new()
	marker.position = at
	parent.add_child(marker)
	return marker


# A box whose top is centred on `top`.
func add_box(top: Vector3, size: Vector3, box: PhysicsBody3D = StaticBody3D.new()) -> Node3D:
	var shape := CollisionShape3D.new()
	shape.shape = BoxShape3D.new()
	shape.shape.size = size
	shape.position.y = -size.y / 2.0
	box.position = top
	box.add_child(shape)
	add_child(box)
	return box


func add_tracker(tracker: XRTracker, tracker_name: StringName) -> XRTracker:
	tracker.name = tracker_name
	_trackers[tracker_name] = tracker
	XRServer.add_tracker(tracker)
	return tracker


func track(tracker_name: StringName, pose: Transform3D, confidence := 2) -> XRPositionalTracker:
	if not _trackers.has(tracker_name):
		var made := XRControllerTracker.new()
		if tracker_name == &"head":
			add_tracker(XRPositionalTracker.new(), tracker_name).type = XRServer.TRACKER_HEAD
		else:
			add_tracker(made, tracker_name)
	var tracker: XRPositionalTracker = _trackers[tracker_name]
	for pose_name in [&"default", &"grip"]:
		tracker.set_pose(pose_name, pose, Vector3.ZERO, Vector3.ZERO, confidence)
	return tracker


# A user who stands, and holds the controllers in front.
func stand(eyes := EYES):
	track(&"head", Transform3D(Basis.IDENTITY, eyes))
	track(&"left_hand", Transform3D(Basis.IDENTITY, HANDS[0] + eyes - EYES))
	track(&"right_hand", Transform3D(Basis.IDENTITY, HANDS[1] + eyes - EYES))


# In the world, as the skeleton was last drawn.
func pose_of(humanoid_name: String) -> Transform3D:
	return _poses[body.find_humanoid_bone(humanoid_name)]


func joint(humanoid_name: String) -> Vector3:
	return pose_of(humanoid_name).origin


# Godot takes a modifier's poses back once it has drawn them.
func _keep_poses(posed: Skeleton3D):
	if posed == skeleton:
		_poses.resize(posed.get_bone_count())
		for bone in _poses.size():
			_poses[bone] = posed.global_transform * posed.get_bone_global_pose(bone)
