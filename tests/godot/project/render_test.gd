extends "suite.gd"
# What cameras really draw. It needs a display, and leaves pictures of the demo in res://pictures.


func shoot() -> Image:
	RenderingServer.render_loop_enabled = true
	for frame in 3:  # The mirror is a frame behind.
		await RenderingServer.frame_post_draw
	RenderingServer.render_loop_enabled = false
	return root.get_texture().get_image()


func shade_at(image: Image, point: Vector3) -> Color:
	return image.get_pixelv(root.get_camera_3d().unproject_position(point))


func is_alike(a: Color, b: Color) -> bool:
	return Vector3(a.r - b.r, a.g - b.g, a.b - b.b).length() < 0.03


func start_demo() -> Node3D:
	RenderingServer.render_loop_enabled = false
	stage.origin.free()
	var demo: Node3D = load("res://demo/main.tscn").instantiate()
	stage.add_child(demo)
	return demo


func test_the_head_is_hidden_from_the_wearer_alone():
	var demo := start_demo()
	var body: LimberBody = demo.get_node("Avatar/Skeleton3D/LimberBody")
	var camera: Camera3D = demo.get_node("Player/XROrigin3D/XRCamera3D")
	camera.make_current()
	camera.near = 0.005
	demo.get_node("Sun").rotation = Vector3(-0.7, -0.5, 0.0)  # From behind the user's left shoulder.
	demo.get_node("Mirror").position.z = -2.5
	await wait(0.5)
	demo.get_node("Playback").set_process(false)
	var head := body.get_eye_transform() * Vector3(0.0, 0.03, 0.08)
	var in_mirror := Vector3(head.x, head.y, -5.0 - head.z)
	var light: Vector3 = -demo.get_node("Sun").basis.z
	var shadow := head - light * head.y / light.y
	# The camera is behind the face, where a head that was drawn would fill the view.
	body.preferences = LimberPreferences.new()
	body.preferences.body_head_z = -0.25
	body.head = camera
	in_mirror.z += 0.25
	shadow.z -= 0.25
	camera.fov = 110.0
	await wait(1.0)

	var hidden := await shoot()
	body.hide_head = false
	var unhidden := await shoot()
	demo.get_node("Avatar").hide()
	var empty := await shoot()
	DirAccess.make_dir_absolute("res://pictures")
	hidden.save_png("res://pictures/head_hidden.png")
	unhidden.save_png("res://pictures/head_shown.png")
	var beside := in_mirror + Vector3(0.7, 0.2, 0.0)
	check(not is_alike(shade_at(unhidden, beside), shade_at(empty, beside)), "a head blocks the view")
	check(is_alike(shade_at(hidden, beside), shade_at(empty, beside)), "a hidden head does not")
	check(not is_alike(shade_at(hidden, in_mirror), shade_at(empty, in_mirror)), "the mirror has it")
	check_below(shade_at(hidden, shadow).v, 0.8 * shade_at(empty, shadow).v, "the head's shadow")


func test_the_demo_draws_a_body():
	var demo := start_demo()
	var body: LimberBody = demo.get_node("Avatar/Skeleton3D/LimberBody")
	await wait(6.0)
	var picture := await shoot()
	DirAccess.make_dir_absolute("res://pictures")
	picture.save_png("res://pictures/demo.png")
	var hand: Vector3 = demo.get_node("Player/XROrigin3D/RightController").global_position
	body.active = false
	await wait(0.1)
	var at_rest := await shoot()
	var wrist := hand + Vector3.DOWN * 0.04
	check(not is_alike(shade_at(picture, wrist), shade_at(at_rest, wrist)), "the hand is drawn waving")
