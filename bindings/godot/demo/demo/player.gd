extends CharacterBody3D
# Walks by the left stick or the arrow keys, and snap-turns by the right stick or Page Up and Page
# Down. None of this knows of Limber: the body sees the origin move.

const SPEED := 1.4  # Metres a second.
const SNAP_ANGLE := PI / 6.0
const SNAP_THRESHOLD := 0.6  # Of the stick.

var _has_snapped := false

@onready var _origin: XROrigin3D = $XROrigin3D
@onready var _headset: XRCamera3D = $XROrigin3D/XRCamera3D
@onready var _left: XRController3D = $XROrigin3D/LeftController
@onready var _right: XRController3D = $XROrigin3D/RightController


func _physics_process(delta: float) -> void:
	_keep_under_head()
	_snap_turn(_right.get_vector2(&"primary").x + Input.get_axis(&"ui_page_up", &"ui_page_down"))

	var stick := _left.get_vector2(&"primary")
	stick += Input.get_vector(&"ui_left", &"ui_right", &"ui_down", &"ui_up")
	var right := _headset.global_basis.x.slide(Vector3.UP).normalized()
	var walk := (right * stick.x + Vector3.UP.cross(right) * stick.y).limit_length() * SPEED
	velocity = Vector3(walk.x, velocity.y, walk.z) + get_gravity() * delta
	move_and_slide()


# The capsule follows the user's own steps, and the origin stays where it is.
func _keep_under_head() -> void:
	var step := (_headset.global_position - global_position).slide(Vector3.UP)
	global_position += step
	_origin.global_position -= step


func _snap_turn(stick: float) -> void:
	var is_pushed := absf(stick) > SNAP_THRESHOLD
	if is_pushed and not _has_snapped:
		rotate_y(-signf(stick) * SNAP_ANGLE)
	_has_snapped = is_pushed
