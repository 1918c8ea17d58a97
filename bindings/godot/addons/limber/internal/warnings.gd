@tool
extends RefCounted
# Finds mistakes in how a body is set up, for the editor's configuration warnings.

const Avatar := preload("avatar.gd")
const Tracking := preload("tracking.gd")
const XRTrackers := preload("xr_trackers.gd")

const REFERENCE_SPACE_LOCAL := 0  # Of the project setting xr/openxr/reference_space.
const REGIONS: Array[String] = [
	"head", "spine", "hips", "left_arm", "right_arm", "left_leg", "right_leg"
]


static func list(body: LimberBody) -> PackedStringArray:
	var skeleton := body.get_parent() as Skeleton3D
	if not skeleton or not body.is_inside_tree() or not body.get_skeleton():
		return []  # SkeletonModifier3D has its own warning for a wrong parent.
	var scene := body.get_tree().edited_scene_root
	if not scene:
		scene = body.get_tree().root
	var found := PackedStringArray()
	_check_skeleton(body, skeleton, found)
	_check_devices(body, scene, found)
	_check_hands(body, found)
	_check_animation(body, scene, found)
	if body.hide_head and body.first_person_layer == body.third_person_layer:
		found.append("First Person Layer and Third Person Layer must differ.")
	if body.calibration_file.begins_with("res://"):
		found.append("An exported game cannot write to res://. Keep Calibration File in user://.")
	return found


static func _check_skeleton(body: LimberBody, skeleton: Skeleton3D, found: PackedStringArray) -> void:
	if not body._bind():
		found.append("The skeleton cannot be used: %s. A Bone Map can name its bones." % body._avatar.error)
	var size := skeleton.global_basis.get_scale().abs()
	if not (size / size.y).is_equal_approx(Vector3.ONE):
		found.append("The avatar is scaled unevenly, so its joints will stray as they turn.")
	if skeleton.modifier_callback_mode_process == Skeleton3D.MODIFIER_CALLBACK_MODE_PROCESS_PHYSICS:
		found.append(
			"The body will lag behind the headset. Set the skeleton's Modifier Callback Mode to Idle."
		)
	for sibling in skeleton.get_children():
		if sibling is LimberBody and sibling != body and sibling.active and body.active:
			found.append("%s drives this skeleton too. Keep one LimberBody active." % sibling.name)


static func _check_devices(body: LimberBody, scene: Node, found: PackedStringArray) -> void:
	var has_origin := body.origin or scene is XROrigin3D or Tracking.find_origin(body, scene)
	var has_headset := body.use_xr_trackers and has_origin
	if not has_headset and not body.head and not body.desktop_player:
		found.append(
			(
				"Nothing in this scene drives the body. Add an XROrigin3D, here or in the scene that "
				+ "instantiates this one, or set Head or Desktop Player."
			)
		)
	var space := int(ProjectSettings.get_setting("xr/openxr/reference_space", -1))
	if has_headset and space == REFERENCE_SPACE_LOCAL:
		found.append(
			"OpenXR's Local reference space has no floor. Choose Stage or Local Floor in Project Settings."
		)
	var nodes := [body.origin, body.head, body.left_hand, body.right_hand, body.seat, body.desktop_player]
	for node: Variant in nodes + body.trackers.values() + body.unassigned_trackers:
		if is_instance_valid(node) and body.get_skeleton().is_ancestor_of(node):
			found.append("%s moves the skeleton, so it must not be under it." % node.name)
	if not body.seat and (body.seat_left_foot or body.seat_right_foot):
		found.append("The seat's feet have no effect until Seat is set.")


static func _check_hands(body: LimberBody, found: PackedStringArray) -> void:
	var wanted := XRTrackers.HAND_POSES[body.preferences.hands_pose if body.preferences else 0]
	for hand: Node3D in [body.left_hand, body.right_hand]:
		if hand is not XRController3D or not wanted:
			continue
		# Godot's default action map binds the default pose to the aim.
		var pose: StringName = &"aim" if hand.pose == &"default" else hand.pose
		if pose != wanted and pose != StringName(wanted + "_pose"):
			found.append('Set the Pose of %s to "%s", or change Hands > Pose.' % [hand.name, wanted])


static func _check_animation(body: LimberBody, scene: Node, found: PackedStringArray) -> void:
	var blends := body.animation_walks
	for region in REGIONS:
		blends = blends or body.get(region + "_weight") < 1.0
	if blends and scene.find_children("*", "AnimationMixer", true, false).is_empty():
		found.append("There is no AnimationTree or AnimationPlayer to blend with, only the rest pose.")
