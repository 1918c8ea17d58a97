@tool
extends RefCounted
# Hides the head from the user's camera alone.
#
# Each mesh that shows the head moves to a layer that this camera does not draw. On a layer that only
# it draws, the mesh gets two copies: one whose skin shrinks the head's bones to a point, and one that
# casts the whole shadow, since Godot casts none from the layers that a camera leaves out.

const Avatar := preload("avatar.gd")
const Meshes := preload("meshes.gd")

const NEAREST_VIEW := 0.2  # From the eyes, in eye heights. A camera any nearer is in the head.
const SHRUNKEN := 1e-4  # A scale of 0 would leave no normals.

var _camera: Camera3D
var _cull_mask := 0  # The camera's own.
var _layers := Vector2i.ZERO  # First and third person.
var _originals: Array[Dictionary] = []  # Each mesh's `instance`, own `layers` and `copies`.


func update(body: LimberBody, avatar: Avatar, camera: Camera3D) -> void:
	var layers := Vector2i(body.first_person_layer, body.third_person_layer)
	var hides := body.hide_head and camera != null and _is_in_head(body, avatar, camera)
	if _layers and not (hides and is_same(camera, _camera) and layers == _layers):
		release()
	if hides and not _layers:
		_hide(body.get_skeleton(), avatar, camera, layers)
	for original in _originals:
		if is_instance_valid(original.instance):
			for copy: MeshInstance3D in original.copies:
				_match(copy, original.instance)


func release() -> void:
	if is_instance_valid(_camera):
		for layer: int in [_layers.x, _layers.y]:
			var bit := 1 << (layer - 1)
			_camera.cull_mask = _camera.cull_mask & ~bit | _cull_mask & bit
	for original in _originals:
		if is_instance_valid(original.instance):
			original.instance.layers = original.layers
			for copy: MeshInstance3D in original.copies:
				copy.hide()
				copy.queue_free()
	_originals.clear()
	_camera = null
	_layers = Vector2i.ZERO


static func _is_in_head(body: LimberBody, avatar: Avatar, camera: Camera3D) -> bool:
	var eyes := body.get_eye_transform().origin
	var nearest := NEAREST_VIEW * avatar.eye_height * body.get_avatar_scale()
	var is_worn := camera is XRCamera3D and body.use_xr_trackers and not body.head
	return is_worn or camera.global_position.distance_to(eyes) < nearest


func _hide(skeleton: Skeleton3D, avatar: Avatar, camera: Camera3D, layers: Vector2i) -> void:
	var first_person := 1 << (layers.x - 1)
	var third_person := 1 << (layers.y - 1)
	_camera = camera
	_cull_mask = camera.cull_mask
	_layers = layers
	camera.cull_mask = camera.cull_mask & ~third_person | first_person
	for instance: Variant in avatar.head_meshes:
		if not is_instance_valid(instance):
			continue
		var copies: Array[MeshInstance3D] = []
		var skin := Meshes.get_skin(instance)
		if skin:
			var headless := _shrink(skeleton, skin, avatar.head_bones)
			copies.append(_copy(instance, headless, GeometryInstance3D.SHADOW_CASTING_SETTING_OFF))
		if instance.cast_shadow != GeometryInstance3D.SHADOW_CASTING_SETTING_OFF:
			copies.append(_copy(instance, skin, GeometryInstance3D.SHADOW_CASTING_SETTING_SHADOWS_ONLY))
		for copy in copies:
			copy.layers = first_person
		_originals.append({instance = instance, layers = instance.layers, copies = copies})
		instance.layers = third_person


# The head's binds all move to the head bone, so that hair and ears shrink to the same point.
static func _shrink(skeleton: Skeleton3D, skin: Skin, head_bones: PackedInt32Array) -> Skin:
	var shrunken: Skin = skin.duplicate()
	for bind in skin.get_bind_count():
		if Meshes.find_bound_bone(skeleton, skin, bind) in head_bones:
			shrunken.set_bind_name(bind, skeleton.get_bone_name(head_bones[0]))
			shrunken.set_bind_pose(bind, skin.get_bind_pose(bind).scaled(Vector3.ONE * SHRUNKEN))
	return shrunken


static func _copy(
	original: MeshInstance3D, skin: Skin, shadows: GeometryInstance3D.ShadowCastingSetting
) -> MeshInstance3D:
	var copy := MeshInstance3D.new()
	copy.mesh = original.mesh
	copy.skin = skin
	copy.cast_shadow = shadows
	copy.skeleton = NodePath("../" + String(original.skeleton)) if skin else NodePath()
	original.add_child(copy, false, Node.INTERNAL_MODE_BACK)
	return copy


# Follows what games animate or swap while they run.
static func _match(copy: MeshInstance3D, original: MeshInstance3D) -> void:
	for property: StringName in [&"mesh", &"material_override", &"material_overlay", &"transparency"]:
		if copy.get(property) != original.get(property):
			copy.set(property, original.get(property))
	for surface in original.get_surface_override_material_count():
		var material := original.get_surface_override_material(surface)
		if copy.get_surface_override_material(surface) != material:
			copy.set_surface_override_material(surface, material)
	for shape in original.get_blend_shape_count():
		var value := original.get_blend_shape_value(shape)
		if copy.get_blend_shape_value(shape) != value:
			copy.set_blend_shape_value(shape, value)
