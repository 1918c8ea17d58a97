extends "suite.gd"
# Nodes that come and go. The extension allocates through Godot, so Godot's monitors count it.

const PASSES := 4
const ROUNDS := 6  # In a pass.


# Godot's own tables grow now and then, but a leak grows in every pass. So one pass must add nothing.
func check_leaks_nothing(one_round: Callable):
	var before := Vector2i.ZERO
	var least := Vector2i.MAX
	for pass_number in PASSES:
		for i in ROUNDS:
			await one_round.call()
		await wait(0.05)
		stage.footsteps.clear()
		var objects := Performance.get_monitor(Performance.OBJECT_COUNT)
		var after := Vector2i(int(objects), OS.get_static_memory_usage())
		least = least.min(after - before)
		before = after
	check(least.x <= 0 and least.y <= 0, "each pass leaks %d objects and %d bytes" % [least.x, least.y])


func test_freeing_and_adding_bodies():
	stage.stand()
	stage.camera.make_current()
	await check_leaks_nothing(
		func():
			stage.add_avatar().add_child(LimberSynchronizer.new())
			await wait(0.05)
			check(stage.body.has_pose(), "it has a pose")
			stage.body.queue_free()
			await wait(0.02)
			stage.skeleton.add_child(LimberBody.new())
			await wait(0.02)
			stage.avatar.free()
	)


func test_removing_a_body_gives_everything_back():
	stage.stand()
	stage.camera.make_current()
	var body := stage.add_avatar()
	var mesh: MeshInstance3D = stage.skeleton.get_child(0)
	var describe := func():
		var skeleton := stage.skeleton
		var meshes := skeleton.find_children("*", "MeshInstance3D", true, false).size()
		return [skeleton.transform, skeleton.top_level, mesh.layers, stage.camera.cull_mask, meshes]
	var before: Array = describe.call()
	await check_leaks_nothing(
		func():
			await wait(0.05)
			check(describe.call() != before, "it has taken over")
			stage.skeleton.remove_child(body)
			await wait(0.02)
			check(describe.call() == before, "removed: %s" % [describe.call()])
			stage.skeleton.add_child(body)
			await wait(0.05)
			body.active = false
			await wait(0.05)
			check(describe.call() == before, "inactive: %s" % [describe.call()])
			body.active = true
	)


func test_swapping_the_avatar_keeps_the_user():
	var paths := [Stage.MANNEQUIN, Stage.MANNEQUIN]
	if list_shared("res://avatars"):
		paths[1] = "res://avatars/vrm0_robot.glb"
	var body := stage.add_avatar()
	stage.stand()
	await wait(2.0)
	var eye_height := body.get_user_eye_height()
	stage.stand(Vector3(0.0, 1.3, 0.0))
	await check_leaks_nothing(
		func():
			var old := stage.avatar
			paths.reverse()
			body.reparent(stage.add_model(paths[0]))
			old.queue_free()
			await wait(0.03)
			check_near(stage.joint("Head"), Vector3(0.0, 1.3, 0.0), 0.15, "the head")
	)
	check_below(absf(body.get_user_eye_height() - eye_height), 0.01, "the change in the user's height")


func test_reloading_the_scene():
	stage.origin.free()
	change_scene_to_file("res://demo/main.tscn")
	await scene_changed
	await check_leaks_nothing(
		func():
			reload_current_scene()
			await scene_changed
			await wait(0.1)
			check(current_scene.get_node("Avatar/Skeleton3D/LimberBody").has_pose(), "it has a pose")
	)
	unload_current_scene()


func test_the_scene_may_lose_its_origin_meshes_and_bones():
	stage.stand()
	stage.camera.make_current()
	stage.add_avatar()
	await wait(0.1)
	stage.skeleton.get_child(0).free()
	await wait(0.1)
	stage.origin.free()
	await wait(0.1)
	var origin := XROrigin3D.new()
	origin.position.x = 5.0
	stage.add_child(origin)
	await wait(1.0)
	check_near(stage.joint("Head"), origin.position + Stage.EYES, 0.15, "the head")
	stage.skeleton.clear_bones()
	stage.skeleton.add_bone("tail")
	await wait(0.1)
	check_reported("not a usable humanoid")
