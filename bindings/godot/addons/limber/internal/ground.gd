@tool
extends RefCounted
# Finds the ground under each foot in the physics world.

# Metres, for a user at their own size.
const REACH := 0.5  # How far above and below the play space's floor a foot finds ground.
const BALL := 0.15  # How far the ball of the foot is ahead of the ankle.
const LOWEST_STEP := 0.03
const SLACK := 0.06  # How far a planted foot moves before its rays follow.

const MOST_RAYS := 4  # For one point, when the player's own colliders are in the way.

var velocity := Vector3.ZERO  # Of what the user stands on, such as a lift.

var _hits: Array[Dictionary] = [{}, {}]
var _ankles: Array[Vector3] = [Vector3.INF, Vector3.INF]  # Where the rays are cast, at a height of 0.
var _balls: Array[Vector3] = [Vector3.INF, Vector3.INF]


# `space` is the play space that the solver's footholds are in. `player` may be null.
func probe(body: LimberBody, solver: LimberSolver, space: Transform3D, player: Node3D) -> void:
	velocity = Vector3.ZERO
	var size := space.basis.get_scale().y
	for side in _hits.size():
		var foothold := solver.get_foothold(side).slide(Vector3.UP)
		var is_planted := body.is_foot_planted(side as LimberBody.Foot)
		# A planted foot's rays stay put, so that they never flicker over the edge of a stair.
		if not (is_planted and foothold.distance_to(_ankles[side]) < SLACK * size):
			_ankles[side] = foothold
			_balls[side] = foothold + Vector3.FORWARD.rotated(Vector3.UP, solver.get_yaw()) * BALL * size
		var level := Vector3.UP * space.origin.y
		var under_ankle := _cast(body, _ankles[side] + level, size, player)
		var under_ball := _cast(body, _balls[side] + level, size, player)
		_hits[side] = under_ball if _is_step_up(under_ankle, under_ball, size) else under_ankle
	if _hits[0] and _hits[0].rid == _hits[1].get("rid"):  # A ball that rolls under one foot is no lift.
		velocity = _find_velocity(_hits[0])


func forget() -> void:
	_hits = [{}, {}]
	velocity = Vector3.ZERO


# A foot over a drop stays at the level of the play space's floor.
func give(solver: LimberSolver, space: Transform3D) -> void:
	if _hits[0].is_empty() and _hits[1].is_empty():
		return
	for side in _hits.size():
		var hit := _hits[side]
		solver.set_ground(side, hit.get("position", space.origin).y, hit.get("normal", Vector3.UP))


# Puts a foot's point on the ground that was found for it, if any was.
func lower(side: int, point: Vector3) -> Vector3:
	return Vector3(point.x, _hits[side].get("position", point).y, point.z)


# A foot that spans the edge of a stair stands on its ball. A slope is no such edge.
static func _is_step_up(from: Dictionary, to: Dictionary, size: float) -> bool:
	return from and to and Plane(from.normal, from.position).distance_to(to.position) > LOWEST_STEP * size


static func _cast(body: LimberBody, at: Vector3, size: float, player: Node3D) -> Dictionary:
	var reach := Vector3.UP * REACH * size
	var ray := PhysicsRayQueryParameters3D.create(at + reach, at - reach, body.ground_mask)
	for i in MOST_RAYS:
		var hit := body.get_world_3d().direct_space_state.intersect_ray(ray)
		if hit.is_empty() or _is_ground(hit.collider as Node, player):
			return hit
		ray.exclude = ray.exclude + [hit.rid]
	return {}


static func _is_ground(collider: Node, player: Node3D) -> bool:
	if collider is CharacterBody3D or collider is PhysicalBone3D:
		return false
	return not (collider and player and (collider == player or player.is_ancestor_of(collider)))


static func _find_velocity(hit: Dictionary) -> Vector3:
	var state := PhysicsServer3D.body_get_direct_state(hit.rid)
	if not state:
		return Vector3.ZERO
	return state.get_velocity_at_local_position(hit.position - state.transform.origin)
