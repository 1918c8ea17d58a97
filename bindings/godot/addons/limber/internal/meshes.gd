@tool
extends RefCounted
# Reads the meshes that a skeleton moves. The rig learns the body's girth and the head's size from
# them. Each vertex is given in the space of the bone that moves it most.

const SAME_ANGLE := deg_to_rad(0.5)
const SCALE_TOLERANCE := 0.03  # By which a bone's scale in the bind pose may differ from its rest's.

var bones := PackedInt32Array()
var positions := PackedVector3Array()
var has_weights := PackedByteArray()  # For each bone, whether it moves any vertex.

var _skeleton: Skeleton3D
var _bind_poses: Dictionary[int, Transform3D] = {}  # In the skeleton's space, by bone.
var _ranges: Dictionary[MeshInstance3D, Vector2i] = {}  # The range of each mesh's in `bones`.


func _init(root: Node, skeleton: Skeleton3D) -> void:
	_skeleton = skeleton
	has_weights.resize(skeleton.get_bone_count())
	for instance: MeshInstance3D in root.find_children("*", "MeshInstance3D", true, false):
		if not instance.mesh or instance.is_queued_for_deletion():
			continue
		var first := bones.size()
		var skin := get_skin(instance)
		if skin and instance.get_node_or_null(instance.skeleton) == skeleton:
			_add_skinned(instance.mesh, skin)
		else:
			_add_attached(instance)
		_ranges[instance] = Vector2i(first, bones.size())


func find_carried_by(carriers: PackedInt32Array) -> Array[MeshInstance3D]:
	var found: Array[MeshInstance3D] = []
	for instance in _ranges:
		var own := bones.slice(_ranges[instance].x, _ranges[instance].y)
		if Array(carriers).any(own.has):
			found.append(instance)
	return found


# Each bone's local transform as the meshes were bound, as the rows of its basis and its origin.
# It is empty if they were bound in the rest pose, or at another scale.
func find_bind_pose() -> PackedVector3Array:
	var poses := PackedVector3Array()
	var differs := false
	for bone in _skeleton.get_bone_count():
		var rest := _skeleton.get_bone_rest(bone).basis
		var parent := _skeleton.get_bone_parent(bone)
		var bound: Transform3D = _bind_poses.get(bone, _get_bound(bone))
		var local := _get_bound(parent).affine_inverse() * bound
		if (local.basis.get_scale() / rest.get_scale()).distance_to(Vector3.ONE) > SCALE_TOLERANCE:
			return []
		var angle := rest.get_rotation_quaternion().angle_to(local.basis.get_rotation_quaternion())
		differs = differs or (angle > SAME_ANGLE and _bind_poses.has(parent))
		var rows := local.basis.transposed()
		poses.append_array([rows.x, rows.y, rows.z, local.origin])
	return poses if differs else PackedVector3Array()


# Null for a mesh that has no weights.
static func get_skin(instance: MeshInstance3D) -> Skin:
	var mesh := instance.mesh as ArrayMesh
	for surface in mesh.get_surface_count() if mesh else 0:
		if mesh.surface_get_format(surface) & Mesh.ARRAY_FORMAT_WEIGHTS:
			var registered := instance.get_skin_reference()
			return registered.get_skin() if registered else instance.skin
	return null


static func find_bound_bone(skeleton: Skeleton3D, skin: Skin, bind: int) -> int:
	var bone_name := skin.get_bind_name(bind)
	return skeleton.find_bone(bone_name) if bone_name else skin.get_bind_bone(bind)


# A bone's transform in the skeleton's space as it was bound, but with the scales of the rest pose.
func _get_bound(bone: int) -> Transform3D:
	if bone < 0:
		return Transform3D.IDENTITY
	var parent := _get_bound(_skeleton.get_bone_parent(bone))
	var local := _skeleton.get_bone_rest(bone)
	if _bind_poses.has(bone):
		var bound := parent.affine_inverse() * _bind_poses[bone]
		var basis := Basis(bound.basis.get_rotation_quaternion())
		local = Transform3D(basis.scaled_local(local.basis.get_scale()), bound.origin)
	return parent * local


func _add_skinned(mesh: Mesh, skin: Skin) -> void:
	var bound := PackedInt32Array()
	for bind in skin.get_bind_count():
		bound.append(find_bound_bone(_skeleton, skin, bind))
		if bound[bind] >= 0 and skin.get_bind_pose(bind).basis.determinant() != 0.0:
			_bind_poses[bound[bind]] = skin.get_bind_pose(bind).affine_inverse()
	for surface in mesh.get_surface_count():
		var arrays := mesh.surface_get_arrays(surface)
		if arrays[Mesh.ARRAY_WEIGHTS] != null:
			_add_surface(arrays, skin, bound)


func _add_surface(arrays: Array, skin: Skin, bound: PackedInt32Array) -> void:
	var vertices: PackedVector3Array = arrays[Mesh.ARRAY_VERTEX]
	var binds: PackedInt32Array = arrays[Mesh.ARRAY_BONES]
	var weights: PackedFloat32Array = arrays[Mesh.ARRAY_WEIGHTS]
	@warning_ignore("integer_division")
	var count := weights.size() / vertices.size()
	for vertex in vertices.size():
		var heaviest := -1
		for i in range(vertex * count, (vertex + 1) * count):
			if weights[i] > 0.0 and binds[i] < bound.size() and bound[binds[i]] >= 0:
				has_weights[bound[binds[i]]] = 1
				heaviest = i if heaviest < 0 or weights[i] > weights[heaviest] else heaviest
		if heaviest >= 0:
			bones.append(bound[binds[heaviest]])
			positions.append(skin.get_bind_pose(binds[heaviest]) * vertices[vertex])


func _add_attached(instance: MeshInstance3D) -> void:
	var in_bone := Transform3D.IDENTITY
	var node: Node3D = instance
	while node and node is not BoneAttachment3D:
		in_bone = node.transform * in_bone
		node = node.get_parent() as Node3D
	var attachment := node as BoneAttachment3D
	if not attachment or attachment.get_skeleton() != _skeleton or attachment.bone_idx < 0:
		return
	for surface in instance.mesh.get_surface_count():
		var vertices: PackedVector3Array = instance.mesh.surface_get_arrays(surface)[Mesh.ARRAY_VERTEX]
		for vertex in vertices:
			bones.append(attachment.bone_idx)
			positions.append(in_bone * vertex)
