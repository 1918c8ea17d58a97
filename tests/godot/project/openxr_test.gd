extends "suite.gd"
# The demo as it is, on Godot's OpenXR, while Monado plays the demo's recording as a headset and two
# controllers. It runs in real time, at whatever rate the software driver draws.

const SECONDS := 17.0  # A whole loop of the recording.
const WRIST_FROM_GRIP := 0.09  # At most.


func read_path(device: String) -> Array:
	var rows := Array(FileAccess.get_file_as_string("res://demo/recording.csv").split("\n"))
	rows = rows.filter(func(row): return ("," + device + ",") in row)
	var numbers := rows.map(func(row): return row.split_floats(","))
	return numbers.map(func(row): return Vector3(row[2], row[3], row[4]))


func distance_to_path(point: Vector3, path: Array) -> float:
	return path.map(point.distance_to).min()


func test_monado_drives_the_demo():
	var openxr := XRServer.find_interface("OpenXR") as OpenXRInterface
	check(openxr.is_initialized(), "OpenXR starts")
	print("    on %s" % openxr.get_system_info().XRRuntimeName)
	openxr.render_target_size_multiplier = 0.2
	stage.origin.free()
	var demo: Node3D = load("res://demo/main.tscn").instantiate()
	demo.get_node("Mirror").free()
	demo.get_node("Sun").free()
	stage.add_child(demo)
	stage.watch(demo.get_node("Avatar/Skeleton3D/LimberBody"))
	var body := stage.body
	var camera: Camera3D = demo.get_node("Player/XROrigin3D/XRCamera3D")
	while not body.is_tracked(LimberBody.Role.RIGHT_HAND):
		await process_frame
	await wait(1.0)
	check(not demo.get_node("Playback").is_playing(), "the demo's own playback gives way")

	var eyes := []
	var wrists := []
	var end := Time.get_ticks_msec() + 1000 * SECONDS
	while Time.get_ticks_msec() < end:
		await stage.skeleton.skeleton_updated
		check_near(body.get_eye_transform().origin, camera.global_position, 0.001, "the view")
		eyes.append(body.get_eye_transform().origin)
		wrists.append(stage.joint("RightHand"))
	await process_frame
	var head_error: float = eyes.map(distance_to_path.bind(read_path("head"))).max()
	var wrist_error: float = wrists.map(distance_to_path.bind(read_path("right_hand"))).max()
	var figures := [eyes.size(), 1000.0 * head_error, 1000.0 * wrist_error]
	print("    over %d frames: eyes %.1f mm from the head's path, wrist %.0f mm from the grip's" % figures)
	check_below(head_error, 0.01, "the eyes' distance from the recording")
	check_below(wrist_error, WRIST_FROM_GRIP, "the wrist's distance from the recording")
	check_below(eyes.map(func(at): return at.y).min(), 1.25, "the crouch")
	check_above(wrists.map(func(at): return at.y).max(), 1.45, "the wave")
	check(not camera.get_cull_mask_value(body.third_person_layer), "the headset does not draw the head")
