@tool
extends Node3D
# Stairs that rise along -Z to a landing. The feet stand on the steps, which are on physics layer 1.
# The player's capsule glides up a ramp on layer 2, which the feet do not see.

const STEPS := 6
const RISE := 0.16
const RUN := 0.3
const WIDTH := 1.4
const LANDING := 1.2
const STEP_LAYER := 1
const RAMP_LAYER := 2

@export var material: Material


func _ready() -> void:
	var back := STEPS * RUN + LANDING
	for step in STEPS:
		var size := Vector3(WIDTH, RISE, back - step * RUN)
		var centre := Vector3(0.0, (step + 0.5) * RISE, size.z / 2.0 - back)
		var box := BoxShape3D.new()
		box.size = size
		var shown := MeshInstance3D.new()
		shown.mesh = BoxMesh.new()
		shown.mesh.size = size
		shown.material_override = material
		_add_body(box, centre, STEP_LAYER).add_child(shown)

	var ramp := ConvexPolygonShape3D.new()
	var points := PackedVector3Array()
	for x: float in [-WIDTH / 2.0, WIDTH / 2.0]:
		points.append(Vector3(x, 0.0, RUN / 4.0))
		points.append(Vector3(x, STEPS * RISE, RUN / 4.0 - STEPS * RUN))
		points.append(Vector3(x, STEPS * RISE, -back))
		points.append(Vector3(x, 0.0, -back))
	ramp.points = points
	_add_body(ramp, Vector3.ZERO, RAMP_LAYER)


func _add_body(shape: Shape3D, at: Vector3, layer: int) -> StaticBody3D:
	var body := StaticBody3D.new()
	var collision := CollisionShape3D.new()
	collision.shape = shape
	body.position = at
	body.collision_layer = layer
	body.add_child(collision)
	add_child(body)
	return body
