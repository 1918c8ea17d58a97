@tool
extends RefCounted
# Gathers a body's input: the play space and its motion, the devices, and the ground.

const Ground := preload("ground.gd")
const Role := LimberBody.Role
const Walk := preload("walk.gd")
const XRTrackers := preload("xr_trackers.gd")

const SEARCH_PERIOD := 0.5  # Seconds between searches of a scene that has no XROrigin3D.
const SLOWEST_WALK := 0.05  # Metres a second.

var space := Transform3D.IDENTITY  # The play space in the world. Its scale is the user's.
var carry := Transform3D.IDENTITY  # Takes a point of the last frame along with the play space.
var travel := Vector3.ZERO
var ground := Ground.new()

var _origin: Node3D
var _found_origin: XROrigin3D
var _since_search := INF
var _camera: Camera3D
var _is_started := false
var _solved_space := Transform3D.IDENTITY  # As of the last frame in which time passed.
var _trackers := XRTrackers.new()
var _walk := Walk.new()


static func is_present(node: Variant) -> bool:
	return is_instance_valid(node) and node.is_inside_tree()


# The nearest XROrigin3D above a node, or else the current one of its world, or else any there.
static func find_origin(from: Node3D, root: Node) -> XROrigin3D:
	var above := from.get_parent()
	while above and above is not XROrigin3D:
		above = above.get_parent()
	var found := above as XROrigin3D
	if not found:
		for other: XROrigin3D in root.find_children("*", "XROrigin3D", true, false):
			if other.get_world_3d() == from.get_world_3d() and (other.current or not found):
				found = other
	return found


static func is_on_desktop(body: LimberBody) -> bool:
	return is_present(body.desktop_player) and not (body.use_xr_trackers and XRTrackers.get_head())


# Returns whether anything says where the head is.
func read(body: LimberBody, solver: LimberSolver, seconds: float) -> bool:
	var is_desktop := is_on_desktop(body)
	_origin = null if is_desktop else _choose_origin(body, seconds)
	space = _find_space(body, is_desktop)
	var head_at := space.origin
	var has_head := is_desktop
	var taken: Array[Role] = []
	if is_desktop:
		_add_desktop(body, solver)
	elif is_present(body.head):
		head_at = locate(body.head).origin
		has_head = _add_node(solver, Role.HEAD, body.head, taken)
	elif body.use_xr_trackers and XRTrackers.get_head():
		var pose := XRTrackers.get_head().get_pose(&"default")
		var flags := XRTrackers.get_flags(pose)
		var eyes := space * pose.transform if pose else space
		solver.add_device(Role.HEAD, eyes, flags, "", 0.0)
		head_at = eyes.origin
		has_head = flags == 0

	_add_node(solver, Role.LEFT_HAND, body.left_hand, taken)
	_add_node(solver, Role.RIGHT_HAND, body.right_hand, taken)
	for role in body.trackers:
		_add_node(solver, role, body.trackers[role], taken)
	for tracker: Variant in body.unassigned_trackers:
		_add_node(solver, Role.UNKNOWN, tracker, taken)
	if body.use_xr_trackers and not is_desktop:
		var hand_pose := body.preferences.hands_pose if body.preferences else 0
		_trackers.add_devices(solver, space, taken, hand_pose)

	if seconds > 0.0 or not _is_started:
		_follow_space(body, head_at, seconds)
	solver.set_play_space(space, travel)
	ground.give(solver, space)
	return has_head


# A remote body takes its own steps, so the ground here is better than what the sender found.
func read_remote(solver: LimberSolver) -> void:
	solver.read_receiver()
	space = solver.get_play_space()
	travel = solver.get_travel()
	if space.origin.distance_to(_solved_space.origin) > Ground.REACH * space.basis.get_scale().y:
		ground.forget()
	_carry_on()
	ground.give(solver, space)


# A node's global transform as it is drawn, which with physics interpolation is between two ticks.
func locate(node: Node3D) -> Transform3D:
	if _origin and _origin.is_ancestor_of(node) and _origin.is_physics_interpolated_and_enabled():
		return locate(_origin) * _origin.global_transform.affine_inverse() * node.global_transform
	if node.is_physics_interpolated_and_enabled():
		return node.get_global_transform_interpolated()
	return node.global_transform


func is_walking() -> bool:
	return Vector2(travel.x, travel.z).length() > SLOWEST_WALK * space.basis.get_scale().y


func probe_ground(body: LimberBody, solver: LimberSolver) -> void:
	var player: Variant = body.desktop_player if is_on_desktop(body) else _origin
	ground.probe(body, solver, _solved_space, player if is_present(player) else null)


# The camera that the user looks through.
func find_camera(body: LimberBody) -> Camera3D:
	if is_present(body.head) and body.head is Camera3D:
		return body.head
	if _origin and XRServer.primary_interface:
		if not is_present(_camera) or not _origin.is_ancestor_of(_camera):
			_camera = _find_first(_origin, "XRCamera3D")
		if _camera:
			return _camera
	return body.get_viewport().get_camera_3d()


static func _find_first(under: Node, type: String) -> Node:
	var found := under.find_children("*", type, true, false)
	return found[0] if found else null


func _choose_origin(body: LimberBody, seconds: float) -> Node3D:
	if is_present(body.origin):
		return body.origin
	if not body.use_xr_trackers:
		return null
	_since_search += seconds
	if not (is_present(_found_origin) and _found_origin.current):
		if _since_search > SEARCH_PERIOD:
			_since_search = 0.0
			_found_origin = find_origin(body, body.get_tree().root)
	else:
		_since_search = INF
	return _found_origin if is_present(_found_origin) else null


func _find_space(body: LimberBody, is_desktop: bool) -> Transform3D:
	if is_desktop:
		return Transform3D(Basis.IDENTITY, locate(body.desktop_player).origin)
	var found := locate(_origin) if _origin else Transform3D.IDENTITY
	if _origin is XROrigin3D:
		found = (found * XRServer.get_reference_frame()).scaled_local(
			Vector3.ONE * XRServer.world_scale
		)
	return found


func _carry_on() -> void:
	var has_moved := _is_started and space != _solved_space
	carry = space * _solved_space.affine_inverse() if has_moved else Transform3D.IDENTITY
	_solved_space = space
	_is_started = true


func _follow_space(body: LimberBody, head_at: Vector3, seconds: float) -> void:
	_carry_on()
	var size := space.basis.get_scale().y
	travel = _walk.follow(carry, head_at, size, seconds)
	if _walk.has_jumped:
		ground.forget()
	travel -= ground.velocity
	if not body.walk_with_origin or is_present(body.seat) or travel.length() < SLOWEST_WALK * size:
		travel = Vector3.ZERO


func _add_desktop(body: LimberBody, solver: LimberSolver) -> void:
	var player := body.desktop_player
	if not is_present(_camera) or not player.is_ancestor_of(_camera):
		_camera = _find_first(player, "Camera3D")
	var eyes: Node3D = body.head if is_present(body.head) else (_camera if _camera else player)
	var gaze := eyes.global_basis.orthonormalized()
	var yaw := atan2(-gaze.x.z, gaze.x.x)
	solver.set_desktop(space.origin, yaw, asin(-gaze.z.y), body.desktop_crouch)


# Returns whether the node is there and tracked.
func _add_node(solver: LimberSolver, role: Role, node: Variant, taken: Array[Role]) -> bool:
	if not is_present(node):
		return false
	var flags := XRTrackers.get_flags(node.get_pose()) if node is XRNode3D else 0
	solver.add_device(role, locate(node), flags, "" if role else String(node.name), 0.0)
	if role:
		taken.append(role)
	return flags == 0
