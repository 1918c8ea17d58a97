@tool
extends RefCounted
# Finds the ground under each foot in the physics world.

const REACH := 0.5  # How far above and below the play space's floor a foot finds ground, in metres.
const MOST_RAYS := 4  # For one foot, when the player's own colliders are in the way.

var velocity := Vector3.ZERO  # Of what the user stands on, such as a lift.

var _hits: Array[Dictionary] = [{}, {}]


# `space` is the play space that the solver's footholds are in. `player` may be null.
func probe(body: LimberBody, solver: LimberSolver, space: Transform3D, player: Node3D) -> void:
	forget()
	if body.ground_mask == 0:
		return
	var reach := Vector3.UP * REACH * space.basis.get_scale().y
	for side in _hits.size():
		var at := solver.get_foothold(side)
		at.y = space.origin.y
		var ray := PhysicsRayQueryParameters3D.create(at + reach, at - reach, body.ground_mask)
		_hits[side] = _cast(body.get_world_3d().direct_space_state, ray, player)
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


static func _cast(
	world: PhysicsDirectSpaceState3D, ray: PhysicsRayQueryParameters3D, player: Node3D
) -> Dictionary:
	for i in MOST_RAYS:
		var hit := world.intersect_ray(ray)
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
