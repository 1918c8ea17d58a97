extends "suite.gd"
# How the feet answer the origin's motion and the physics world.

const Foot := LimberBody.Foot
const TOES := ["LeftToes", "RightToes"]


func start():
	stage.add_avatar()
	stage.stand(Stage.EYES + Vector3(0.15, 0.0, 0.1))
	await wait(2.0)
	stage.footsteps.clear()


# Returns how fast planted toes slide over the world on average, in metres a second.
func measure_slide(seconds: float, each_frame := Callable()) -> float:
	var slid := 0.0
	var planted_frames := 0
	for frame in int(seconds * 90):
		var before := TOES.map(stage.joint)
		var was_planted := [Foot.LEFT, Foot.RIGHT].map(stage.body.is_foot_planted)
		await wait(0.001, each_frame)
		for foot in [Foot.LEFT, Foot.RIGHT]:
			if was_planted[foot] and stage.body.is_foot_planted(foot):
				slid += (stage.joint(TOES[foot]) - before[foot]).slide(Vector3.UP).length()
				planted_frames += 1
	return 90.0 * slid / planted_frames


func test_the_origins_motion_is_walked():
	await start()
	var slide: float = await measure_slide(4.0, func(): stage.origin.position.z -= 1.4 / 90.0)
	check_below(slide, 0.1, "the slide")
	check(stage.footsteps.size() in range(6, 11), "a walk has %d steps" % stage.footsteps.size())
	check_near(stage.body.get_walk_velocity(), Vector3(0.0, 0.0, -1.4), 0.01, "the velocity")
	check_near(stage.footsteps[-1], stage.origin.position, 1.0, "the last footstep")


func test_motion_in_physics_ticks_is_a_steady_walk():
	for interpolates in [false, true]:
		physics_interpolation = interpolates
		await start()
		var move := func(): stage.origin.position.z -= 1.4 / 60.0
		physics_frame.connect(move)
		await wait(0.2)
		for frame in 270:
			await process_frame
			check_near(stage.body.get_walk_velocity(), Vector3(0.0, 0.0, -1.4), 0.02, "the velocity")
		check(stage.footsteps.size() in range(4, 9), "a walk has %d steps" % stage.footsteps.size())
		physics_frame.disconnect(move)
		await wait(0.1)
		check(stage.body.get_walk_velocity() == Vector3.ZERO, "it stops")
		stage.avatar.free()
	physics_interpolation = false


func test_teleports_and_snap_turns_take_no_step():
	stage.add_box(Vector3.ZERO, Vector3(30.0, 1.0, 30.0))
	stage.add_box(Vector3(8.0, 2.0, 0.0), Vector3(4.0, 1.0, 4.0))
	await start()
	var stance := stage.origin.to_local(stage.joint("LeftFoot"))
	for jump in [
		func(): stage.origin.position.x += 0.08,
		func(): stage.origin.position.z += 3.0,
		func(): stage.origin.position = Vector3(8.0, 2.0, 0.0),
		func(): stage.origin.rotate_y(PI / 6.0),
		func(): stage.origin.rotate_y(PI),
		func(): stage.origin.world_scale = 2.0,
		func(): stage.origin.world_scale = 1.0,
	]:
		jump.call()
		for frame in 45:
			await process_frame
			var foot := stage.origin.to_local(stage.joint("LeftFoot")) / XRServer.world_scale
			check_near(foot, stance, 0.01, "the foot, in play space,")
	check(stage.footsteps.is_empty(), "there is no footstep")


func test_walking_can_be_turned_off():
	await start()
	stage.body.walk_with_origin = false
	await wait(2.0, func(): stage.origin.position.z -= 1.4 / 90.0)
	check(stage.footsteps.is_empty(), "there is no footstep")


func test_a_moving_platform_is_ridden():
	var platform := stage.add_box(Vector3.ZERO, Vector3(4.0, 0.5, 4.0), AnimatableBody3D.new())
	await start()
	var move := func():
		platform.position += Vector3(1.0, 0.5, 0.0) / 60.0
		stage.origin.position += Vector3(1.0, 0.5, 0.0) / 60.0
	physics_frame.connect(move)
	await wait(3.0)
	physics_frame.disconnect(move)
	check(stage.footsteps.is_empty(), "there are %d footsteps" % stage.footsteps.size())
	check_below(absf(stage.joint("LeftToes").y - stage.origin.position.y), 0.05, "the toes' height")


func test_each_foot_stands_on_its_own_ground():
	stage.add_box(Vector3.ZERO, Vector3(10.0, 1.0, 10.0))
	stage.add_box(Vector3(0.0, 0.4, 0.0), Vector3(2.0, 0.1, 2.0), CharacterBody3D.new())
	stage.add_box(Vector3(0.0, 0.3, 0.0), Vector3(2.0, 0.05, 2.0)).reparent(stage.origin)
	await start()
	stage.add_box(Vector3(1.15, 0.2, 0.0), Vector3(2.0, 0.2, 2.0))
	await wait(2.0)
	check_below(absf(stage.joint("LeftToes").y), 0.04, "the left toes' distance from the floor")
	check_below(absf(stage.joint("RightToes").y - 0.2), 0.04, "the right toes' from the step")
	stage.body.ground_mask = 2
	await wait(2.0)
	check_below(stage.joint("RightToes").y, 0.04, "the right toes' height, without the step's layer")


# Each start brings the feet to other parts of the treads.
func test_the_demos_stairs_are_climbed():
	stage.origin.free()
	for start_x in [0.0, 0.06, 0.12, 0.18, 0.24]:
		await climb_stairs(start_x)


func climb_stairs(start_x: float):
	var demo: Node3D = load("res://demo/main.tscn").instantiate()
	demo.get_node("Player").position.x = start_x
	stage.add_child(demo)
	var body: LimberBody = demo.get_node("Avatar/Skeleton3D/LimberBody")
	var heights := []
	body.footstep.connect(func(_foot, at): heights.append(at.y))
	await wait(0.5)
	demo.get_node("Playback").set_process(false)
	demo.get_node("Player").rotate_y(PI / 2.0)
	Input.action_press(&"ui_up")
	stage.watch(body)
	await wait(0.1)
	var gaps := []
	await wait(2.9, func(): gaps.append_array(find_gaps_under_planted_toes()))
	gaps.sort()
	check_above(gaps[int(0.1 * gaps.size())], 0.0, "a low gap between a planted toe joint and its tread")
	check_below(gaps[int(0.9 * gaps.size())], 0.05, "a high gap between a planted toe joint and its tread")
	Input.action_release(&"ui_up")
	await wait(1.0)
	check_below(absf(heights[-1] - 0.96), 0.01, "the last footstep's distance from the landing")
	check(heights.any(func(y): return y > 0.1 and y < 0.9), "some are on the way: %s" % [heights])
	for height in heights:
		check_below(absf(height - snappedf(height, 0.16)), 0.01, "a footstep's distance from a tread")
	demo.free()


# A joint within 4 cm of an edge may count either tread as its own.
func find_gaps_under_planted_toes() -> Array:
	var gaps := []
	for foot in [Foot.LEFT, Foot.RIGHT].filter(stage.body.is_foot_planted):
		var behind := find_gap(stage.joint(TOES[foot]) + 0.04 * Vector3.RIGHT)
		var ahead := find_gap(stage.joint(TOES[foot]) + 0.04 * Vector3.LEFT)
		gaps.append(ahead if absf(ahead) < absf(behind) else behind)
	return gaps


func find_gap(point: Vector3) -> float:
	var ray := PhysicsRayQueryParameters3D.create(point + Vector3.UP, point + Vector3.DOWN, 1)
	return point.y - stage.get_world_3d().direct_space_state.intersect_ray(ray).position.y


func test_a_slowed_game_does_not_slow_the_user():
	await start()
	Engine.time_scale = 0.1
	await wait(0.3, func(): stage.origin.position.z -= 1.4 / 90.0)
	Engine.time_scale = 1.0
	check_near(stage.body.get_walk_velocity(), Vector3(0.0, 0.0, -1.4), 0.01, "the velocity")
