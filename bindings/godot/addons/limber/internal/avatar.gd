@tool
extends RefCounted
# The avatar's side of a body: makes the rig, and places and scales the Skeleton3D.
#
# Three transforms give the skeleton's in the world. `_home` is its transform within the avatar as
# that was modelled, `_size` scales the avatar to the user, and `_place` stands it in the world.

const Meshes := preload("meshes.gd")

var error := ""  # Why the skeleton cannot be used.
var is_bound := false
var eye_height := 0.0  # In metres, before the avatar is scaled to the user.
var head_meshes: Array[MeshInstance3D] = []  # Those that show any part of the head.
var head_bones := PackedInt32Array()  # The head, and all below it in the hierarchy.

var _skeleton: Skeleton3D
var _home := Transform3D.IDENTITY
var _stand := Transform3D.IDENTITY  # Brings the modelled avatar to the origin, facing -Z.
var _place := Transform3D.IDENTITY
var _size := 1.0
var _metres_per_unit := 1.0
var _hands := PackedInt32Array()
var _saved: Dictionary[StringName, Variant] = {}  # The skeleton's properties, as the game had them.
var _has_hidden := false


func bind(body: LimberBody, solver: LimberSolver) -> void:
	_skeleton = body.get_skeleton()
	var root := find_root(_skeleton)
	_home = root.global_transform.affine_inverse() * _skeleton.global_transform
	_home = _home.scaled(Vector3.ONE * _find_scale(root))
	var meshes := Meshes.new(root, _skeleton)
	error = solver.bind_skeleton(
		_skeleton,
		_home,
		meshes.find_bind_pose(),
		meshes.has_weights,
		meshes.bones,
		meshes.positions,
		_pair_names(body.bone_map),
		body.eye_offset
	)
	is_bound = error.is_empty()
	if not is_bound:
		return
	eye_height = solver.get_eye_height()
	_metres_per_unit = solver.get_metres_per_unit()
	_size = _metres_per_unit
	_hands = [solver.find_bone("LeftHand"), solver.find_bone("RightHand")]
	head_bones = [solver.find_bone("Head")]
	var visited := 0
	while visited < head_bones.size():
		head_bones.append_array(_skeleton.get_bone_children(head_bones[visited]))
		visited += 1
	head_meshes = meshes.find_carried_by(head_bones)

	var modelled := solver.get_modelled_place()
	_stand = Transform3D(_heading(modelled.basis.x), modelled.origin / _metres_per_unit).inverse()


# Gives the skeleton back as it was.
func release() -> void:
	if is_instance_valid(_skeleton):
		set_hidden(false)
		for property in _saved:
			_skeleton.set(property, _saved[property])
	_saved.clear()
	_has_hidden = false


func set_hidden(is_hidden: bool) -> void:
	if is_hidden != _has_hidden and _skeleton.visible == is_hidden:
		_skeleton.visible = not is_hidden
		_has_hidden = is_hidden


# `carry` is how the play space has moved since the last frame.
func give_base_pose(
	body: LimberBody, solver: LimberSolver, carry: Transform3D, is_needed: bool
) -> void:
	_place = (carry * _place).orthonormalized() if _follows_user(body) else _find_games_place()
	var world := _find_world(body)
	world.origin /= _size
	solver.read_base_pose(_skeleton, world, _size / _metres_per_unit, is_needed)


func show_pose(body: LimberBody, solver: LimberSolver, floor_height: float) -> void:
	if _saved.is_empty():
		for property: StringName in [&"top_level", &"physics_interpolation_mode", &"transform"]:
			_saved[property] = _skeleton.get(property)
		_skeleton.top_level = true
		_skeleton.physics_interpolation_mode = Node.PHYSICS_INTERPOLATION_MODE_OFF
	_size = _metres_per_unit / solver.get_scale()
	if not body.animation_follows_user:
		_place = _find_games_place()
	elif solver.is_tracked(LimberBody.Role.HEAD):
		var eyes := solver.get_target(LimberBody.Role.HEAD)
		# Hips that the animation holds would turn the body, which would turn them again.
		var is_free := body.hips_weight >= 1.0
		_place.basis = Basis(Vector3.UP, solver.get_yaw()) if is_free else _heading(eyes.basis.x)
		_place.origin = Vector3(eyes.origin.x, floor_height, eyes.origin.z)
	var world := _find_world(body)
	_skeleton.transform = world.scaled_local(Vector3.ONE * _size)

	world.origin = world.origin / _size + Vector3.UP * solver.get_lift() / _metres_per_unit
	solver.write_pose(_skeleton, world)
	for side in _hands.size():
		_stretch_wrist(_hands[side], solver.get_wrist_offset(side))


# The root of the imported model: the skeleton's owner, unless other kinds of node lie between.
static func find_root(skeleton: Skeleton3D) -> Node3D:
	var root: Node3D = skeleton
	while root != skeleton.owner and root.get_parent() and root.get_parent().get_class() == "Node3D":
		root = root.get_parent()
	return root


# A scaled origin scales the user, and so is no part of the avatar's own size.
static func _find_scale(root: Node3D) -> float:
	var factor := absf(root.global_basis.get_scale().y)
	var above := root.get_parent_node_3d()
	while above and above is not XROrigin3D:
		above = above.get_parent_node_3d()
	return factor / above.global_basis.get_scale().y if above else factor


static func _pair_names(bone_map: BoneMap) -> PackedStringArray:
	var pairs := PackedStringArray()
	for i in bone_map.profile.bone_size if bone_map and bone_map.profile else 0:
		var humanoid_name := bone_map.profile.get_bone_name(i)
		if bone_map.get_skeleton_bone_name(humanoid_name):
			pairs.append_array([humanoid_name, bone_map.get_skeleton_bone_name(humanoid_name)])
	return pairs


# The upright rotation whose X axis is nearest to `right`.
static func _heading(right: Vector3) -> Basis:
	return Basis(Vector3.UP, atan2(-right.z, right.x))


# Until the first pose is shown, the skeleton is still where the game has put it.
func _follows_user(body: LimberBody) -> bool:
	return body.animation_follows_user and not _saved.is_empty()


func _find_games_place() -> Transform3D:
	var world := _skeleton.global_transform
	if not _saved.is_empty():
		var parent := null if _saved[&"top_level"] else _skeleton.get_parent() as Node3D
		world = (parent.global_transform if parent else Transform3D.IDENTITY) * _saved[&"transform"]
	return (world * _home.affine_inverse()).orthonormalized()


# The skeleton's global transform, but without `_size` in its basis.
func _find_world(body: LimberBody) -> Transform3D:
	var local := _stand * _home if _follows_user(body) else _home
	local.origin *= _size
	return _place * local


func _stretch_wrist(hand: int, offset: Vector3) -> void:
	if hand >= 0 and offset != Vector3.ZERO:
		var pose := _skeleton.get_bone_global_pose(hand)
		pose.origin += _skeleton.global_basis.inverse() * offset
		_skeleton.set_bone_global_pose(hand, pose)
