extends MeshInstance3D
# A flat mirror on a QuadMesh. Its camera looks out through the glass from the viewer's reflection.
# Both eyes get the same picture.

@onready var _viewport: SubViewport = $SubViewport
@onready var _camera: Camera3D = $SubViewport/Camera3D


func _ready() -> void:
	var glass := StandardMaterial3D.new()
	glass.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	glass.albedo_texture = _viewport.get_texture()
	glass.albedo_color = Color(0.9, 0.95, 1.0)
	glass.uv1_scale.x = -1.0
	material_override = glass


func _process(_delta: float) -> void:
	var viewer := to_local(get_viewport().get_camera_3d().global_position)
	if viewer.z > 0.01:
		var behind := Transform3D(Basis(Vector3.UP, PI), viewer * Vector3(1.0, 1.0, -1.0))
		_camera.global_transform = global_transform * behind
		_camera.set_frustum((mesh as QuadMesh).size.y, Vector2(viewer.x, -viewer.y), viewer.z, 100.0)
