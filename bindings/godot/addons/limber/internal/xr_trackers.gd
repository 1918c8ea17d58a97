@tool
extends RefCounted
# Reads the XRServer's trackers as Limber's devices and fingers.

const Role := LimberBody.Role

# The flags of limber_device.
const FLAG_POSITION_LOST := 1
const FLAG_LOST := 3
const FLAG_WRIST := 8
const FLAG_JOINT := 16

const HEAD := &"head"
const RECORDED := "Limber recording"  # The description of a tracker that LimberPlayback made.
const ROLES: Dictionary[StringName, Role] = {
	HEAD: Role.HEAD,
	&"left_hand": Role.LEFT_HAND,
	&"right_hand": Role.RIGHT_HAND,
	&"/user/vive_tracker_htcx/role/waist": Role.HIPS,
	&"/user/vive_tracker_htcx/role/chest": Role.CHEST,
	&"/user/vive_tracker_htcx/role/left_foot": Role.LEFT_FOOT,
	&"/user/vive_tracker_htcx/role/right_foot": Role.RIGHT_FOOT,
	&"/user/vive_tracker_htcx/role/left_ankle": Role.LEFT_FOOT,
	&"/user/vive_tracker_htcx/role/right_ankle": Role.RIGHT_FOOT,
	&"/user/vive_tracker_htcx/role/left_knee": Role.LEFT_KNEE,
	&"/user/vive_tracker_htcx/role/right_knee": Role.RIGHT_KNEE,
	&"/user/vive_tracker_htcx/role/left_elbow": Role.LEFT_ELBOW,
	&"/user/vive_tracker_htcx/role/right_elbow": Role.RIGHT_ELBOW,
	&"/user/vive_tracker_htcx/role/left_shoulder": Role.LEFT_SHOULDER,
	&"/user/vive_tracker_htcx/role/right_shoulder": Role.RIGHT_SHOULDER,
}
const CONTROLLERS: Array[StringName] = [&"left_hand", &"right_hand"]
const HAND_TRACKERS: Array[StringName] = [&"/user/hand_tracker/left", &"/user/hand_tracker/right"]

# The pose of Godot's default action map for each value of LimberPreferences.hands_pose.
const HAND_POSES: Array[StringName] = [&"grip", &"palm_pose", &"", &"aim"]

# Godot turns OpenXR's hand joints to the axes of SkeletonProfileHumanoid. This turns them back.
const TO_OPENXR_JOINT := Transform3D(Vector3.LEFT, Vector3.FORWARD, Vector3.DOWN, Vector3.ZERO)

# For each role: the body tracker's joint that gives its position, the one that gives its rotation,
# and that one's name in SkeletonProfileHumanoid.
const BODY_JOINTS: Dictionary[Role, Array] = {
	Role.HIPS: [XRBodyTracker.JOINT_HIPS, XRBodyTracker.JOINT_HIPS, &"Hips"],
	Role.CHEST: [XRBodyTracker.JOINT_UPPER_CHEST, XRBodyTracker.JOINT_UPPER_CHEST, &"UpperChest"],
	Role.LEFT_FOOT: [XRBodyTracker.JOINT_LEFT_FOOT, XRBodyTracker.JOINT_LEFT_FOOT, &"LeftFoot"],
	Role.RIGHT_FOOT: [XRBodyTracker.JOINT_RIGHT_FOOT, XRBodyTracker.JOINT_RIGHT_FOOT, &"RightFoot"],
	Role.LEFT_KNEE:
	[XRBodyTracker.JOINT_LEFT_LOWER_LEG, XRBodyTracker.JOINT_LEFT_LOWER_LEG, &"LeftLowerLeg"],
	Role.RIGHT_KNEE:
	[XRBodyTracker.JOINT_RIGHT_LOWER_LEG, XRBodyTracker.JOINT_RIGHT_LOWER_LEG, &"RightLowerLeg"],
	Role.LEFT_ELBOW:
	[XRBodyTracker.JOINT_LEFT_LOWER_ARM, XRBodyTracker.JOINT_LEFT_LOWER_ARM, &"LeftLowerArm"],
	Role.RIGHT_ELBOW:
	[XRBodyTracker.JOINT_RIGHT_LOWER_ARM, XRBodyTracker.JOINT_RIGHT_LOWER_ARM, &"RightLowerArm"],
	Role.LEFT_SHOULDER:
	[XRBodyTracker.JOINT_LEFT_UPPER_ARM, XRBodyTracker.JOINT_LEFT_SHOULDER, &"LeftShoulder"],
	Role.RIGHT_SHOULDER:
	[XRBodyTracker.JOINT_RIGHT_UPPER_ARM, XRBodyTracker.JOINT_RIGHT_SHOULDER, &"RightShoulder"],
}
const INFERRED_WEIGHT := 0.5  # Of a joint that the runtime gives but does not see.

var _to_canonical: Dictionary[Role, Basis] = {}  # Makes a joint's T-pose rotation the identity.


static func get_head() -> XRPositionalTracker:
	return XRServer.get_tracker(HEAD) as XRPositionalTracker


static func get_flags(pose: XRPose) -> int:
	if not pose or not pose.has_tracking_data:
		return FLAG_LOST
	match pose.tracking_confidence:
		XRPose.XR_TRACKING_CONFIDENCE_HIGH:
			return 0
		XRPose.XR_TRACKING_CONFIDENCE_LOW:
			return FLAG_POSITION_LOST
	return FLAG_LOST


# Adds every device but the head whose role is not in `taken`. `space` is the play space.
func add_devices(
	solver: LimberSolver, space: Transform3D, taken: Array[Role], hand_pose: int
) -> void:
	for side in CONTROLLERS.size():
		var role := Role.LEFT_HAND + side as Role
		_add_fingers(solver, side)
		if role not in taken:
			_add_hand(solver, space, side, HAND_POSES[hand_pose])
	var found := XRServer.get_trackers(XRServer.TRACKER_CONTROLLER | XRServer.TRACKER_BODY)
	for tracker: XRTracker in found.values():
		if tracker is XRBodyTracker:
			_add_joints(solver, space, tracker)
		elif tracker is XRPositionalTracker:
			_add_tracker(solver, space, tracker, taken)


static func _add_tracker(
	solver: LimberSolver, space: Transform3D, tracker: XRPositionalTracker, taken: Array[Role]
) -> void:
	var role: Role = ROLES.get(tracker.name, Role.UNKNOWN)
	var pose := tracker.get_pose(&"default")
	if not pose or role in taken or tracker.name in CONTROLLERS or get_flags(pose) == FLAG_LOST:
		return
	# OpenXR's other paths are such things as the gaze, a camera or a keyboard.
	if role or not tracker.name.begins_with("/user/"):
		var serial := "" if role else String(tracker.name)
		solver.add_device(role, space * pose.transform, get_flags(pose), serial, 0.0)


static func _get_tracked_hand(side: int) -> XRHandTracker:
	var hand := XRServer.get_tracker(HAND_TRACKERS[side]) as XRHandTracker
	return hand if hand and hand.has_tracking_data else null


static func _add_hand(
	solver: LimberSolver, space: Transform3D, side: int, pose_name: StringName
) -> void:
	var role := Role.LEFT_HAND + side
	var controller := XRServer.get_tracker(CONTROLLERS[side]) as XRPositionalTracker
	var pose := controller.get_pose(pose_name) if controller else null
	var hand := _get_tracked_hand(side)
	var is_bare := (
		hand and hand.hand_tracking_source == XRHandTracker.HAND_TRACKING_SOURCE_UNOBSTRUCTED
	)
	if hand and (is_bare or get_flags(pose) == FLAG_LOST):
		var wrist := hand.get_hand_joint_transform(XRHandTracker.HAND_JOINT_WRIST)
		solver.add_device(role, space * wrist * TO_OPENXR_JOINT, FLAG_WRIST, "", 0.0)
	elif pose:
		solver.add_device(role, space * pose.transform, get_flags(pose), "", 0.0)


static func _add_fingers(solver: LimberSolver, side: int) -> void:
	var hand := _get_tracked_hand(side)
	var controller := XRServer.get_tracker(CONTROLLERS[side]) as XRPositionalTracker
	if hand:
		for joint in XRHandTracker.HAND_JOINT_MAX:
			var pose := hand.get_hand_joint_transform(joint)
			solver.set_finger_joint(side, joint, pose * TO_OPENXR_JOINT)
	elif controller and get_flags(controller.get_pose(&"default")) != FLAG_LOST:
		var trigger: Variant = controller.get_input(&"trigger")
		var squeeze: Variant = controller.get_input(&"grip")
		if trigger != null or squeeze != null:
			solver.hold_controller(
				side, type_convert(trigger, TYPE_FLOAT), type_convert(squeeze, TYPE_FLOAT)
			)


func _add_joints(solver: LimberSolver, space: Transform3D, body: XRBodyTracker) -> void:
	const VALID := XRBodyTracker.JOINT_FLAG_POSITION_VALID | XRBodyTracker.JOINT_FLAG_ORIENTATION_VALID
	if not body.has_tracking_data:
		return
	if _to_canonical.is_empty():
		_measure_profile()
	for role in BODY_JOINTS:
		var joints := BODY_JOINTS[role]
		var flags := body.get_joint_flags(joints[0]) & body.get_joint_flags(joints[1])
		if flags & VALID == VALID:
			var pose := Transform3D(
				body.get_joint_transform(joints[1]).basis * _to_canonical[role],
				body.get_joint_transform(joints[0]).origin
			)
			var is_seen := flags & XRBodyTracker.JOINT_FLAG_POSITION_TRACKED != 0
			solver.add_device(role, space * pose, FLAG_JOINT, "", 1.0 if is_seen else INFERRED_WEIGHT)


# The profile's T-pose faces +Z, and Limber's faces -Z.
func _measure_profile() -> void:
	var profile := SkeletonProfileHumanoid.new()
	for role in BODY_JOINTS:
		var rest := Basis.IDENTITY
		var bone := profile.find_bone(BODY_JOINTS[role][2])
		while bone >= 0:
			rest = profile.get_reference_pose(bone).basis * rest
			bone = profile.find_bone(profile.get_bone_parent(bone))
		_to_canonical[role] = rest.orthonormalized().inverse() * Basis(Vector3.UP, PI)
