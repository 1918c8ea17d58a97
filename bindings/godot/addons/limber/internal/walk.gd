@tool
extends RefCounted
# Tells walking from teleports and snap turns, in how the game moves the play space.

# Metres and seconds, for a user at their own size.
const FASTEST_WALK := 10.0
const FASTEST_START := 3.0  # A greater change of speed counts only when the next frame agrees.
const HIGHEST_STEP := 0.5
const SNAP_TURN := 7.0  # Radians a second.

var has_jumped := false  # The last frame's motion was a teleport or a snap turn.

var _velocity := Vector3.ZERO
var _last_level := Vector3.ZERO  # The last frame's level velocity, whether it was believed or not.
var _tick := Engine.get_physics_frames()
var _moves_by_ticks := false


# Returns the velocity to walk at. It is taken at the head, since a turn about the head swings the
# origin but carries nobody anywhere. `size` is the play space's scale.
func follow(carry: Transform3D, head_at: Vector3, size: float, seconds: float) -> Vector3:
	var ticks := Engine.get_physics_frames() - _tick
	_tick += ticks
	has_jumped = false
	var has_moved := carry != Transform3D.IDENTITY
	# An origin that is moved in _physics_process() stands still in the frames between two ticks.
	if ticks == 0:
		_moves_by_ticks = not has_moved
	if seconds <= 0.0 or (ticks == 0 and _moves_by_ticks):
		return _velocity
	var duration := float(ticks) / Engine.physics_ticks_per_second if _moves_by_ticks else seconds

	var shift := head_at - carry.affine_inverse() * head_at
	var level := Vector3(shift.x, 0.0, shift.z) / duration
	var is_sudden := level.distance_to(_last_level) > FASTEST_START * size
	var is_snap := carry.basis.get_rotation_quaternion().angle_to(Quaternion.IDENTITY) > SNAP_TURN * duration
	var is_rescaled := not is_equal_approx(carry.basis.get_scale().y, 1.0)
	_last_level = level
	has_jumped = level.length() > FASTEST_WALK * size or absf(shift.y) > HIGHEST_STEP * size
	if has_jumped or is_rescaled:
		_velocity = Vector3.ZERO
	elif not is_sudden and not is_snap:
		_velocity = shift / duration
	return _velocity
