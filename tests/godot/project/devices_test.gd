extends "suite.gd"
# What drives a body: the XRServer's trackers, nodes, recordings and the desktop player.

const Role := LimberBody.Role
const WRIST_FROM_GRIP := 0.1  # At most.


func test_it_needs_nothing_set():
	var body := LimberBody.new()
	stage.body = body
	stage.add_model().add_child(body)
	await wait(0.1)
	check(not body.has_pose() and not stage.skeleton.top_level, "it waits for a headset")
	stage.origin.position = Vector3(3.0, 1.0, 2.0)
	stage.stand(Vector3(0.0, 1.3, 0.0))
	await wait(2.0)
	check_near(body.get_eye_transform().origin, stage.camera.global_position, 0.001, "the view")
	var head := stage.pose_of("Head")
	check_near(head.origin, stage.camera.global_position, 0.12, "the head")
	var grip := stage.origin.position + Stage.HANDS[0] + Vector3.DOWN * 0.3
	check_near(stage.joint("LeftHand"), grip, WRIST_FROM_GRIP, "the left wrist")
	check_below(absf(stage.joint("LeftToes").y - 1.0), 0.04, "the toes' height")
	check_below(absf(head.basis.get_scale().y - body.get_avatar_scale()), 0.001, "the scale's error")
	check_below(absf(body.get_avatar_scale() - 1.3 / 1.6), 0.05, "the avatar's misfit")


func test_nodes_replace_trackers():
	var body := stage.add_avatar()
	stage.stand()
	body.left_hand = stage.add_marker(Vector3(-0.5, 1.5, -0.2))
	await wait(1.0)
	check_near(stage.joint("LeftHand"), body.left_hand.position, WRIST_FROM_GRIP, "the left wrist")
	check_near(stage.joint("RightHand"), Stage.HANDS[1], WRIST_FROM_GRIP, "the right wrist")
	body.use_xr_trackers = false
	body.head = stage.add_marker(Vector3(0.1, 1.55, 0.0))
	await wait(2.0)
	check_near(body.get_eye_transform().origin, body.head.position, 0.001, "the view")
	check(not body.is_tracked(Role.RIGHT_HAND), "the controller is left out")
	body.left_hand.free()
	await wait(2.0)
	check(not body.is_tracked(Role.LEFT_HAND), "a freed node is a lost device")


func test_nodes_are_saved_with_the_scene():
	var body := LimberBody.new()
	var waist := stage.add_marker(Vector3.ZERO, body)
	waist.owner = body
	body.trackers[Role.HIPS] = waist
	body.unassigned_trackers = [waist]
	var scene := PackedScene.new()
	scene.pack(body)
	body.free()
	var copy: LimberBody = scene.instantiate()
	check(copy.trackers[Role.HIPS] == copy.get_child(0), "a tracker with a role comes back")
	check(copy.unassigned_trackers[0] == copy.get_child(0), "one without comes back")
	copy.free()


func test_a_hand_that_loses_tracking_is_lowered():
	stage.add_avatar()
	stage.stand()
	await wait(1.0)
	stage.track(&"left_hand", Transform3D.IDENTITY, XRPose.XR_TRACKING_CONFIDENCE_LOW)
	await wait(3.0)
	check(not stage.body.is_tracked(Role.LEFT_HAND), "the hand is lost")
	check_below(stage.joint("LeftHand").y, 0.95, "the lost hand's height")
	check_above(stage.joint("LeftHand").y, 0.6, "the lost hand's height")


func test_the_reference_frame_moves_the_floor():
	stage.add_avatar()
	var interface := MobileVRInterface.new()  # XRServer recentres on its primary interface's pose.
	interface.eye_height = 1.6
	XRServer.add_interface(interface)
	interface.initialize()
	XRServer.center_on_hmd(XRServer.RESET_BUT_KEEP_TILT, false)
	interface.uninitialize()
	XRServer.remove_interface(interface)
	stage.stand()
	await wait(1.0)
	check_near(stage.body.get_eye_transform().origin, Vector3.ZERO, 0.01, "the view")
	check_below(absf(stage.joint("LeftToes").y + 1.6), 0.04, "the toes' height over the real floor")


func test_the_trigger_curls_the_index_finger():
	stage.add_avatar()
	stage.stand()
	var reaches := []
	for trigger in [0.0, 1.0]:
		XRServer.get_tracker(&"left_hand").set_input(&"trigger", trigger)
		await wait(0.5)
		reaches.append(stage.joint("LeftIndexDistal").distance_to(stage.joint("LeftHand")))
	check_above(reaches[0] - reaches[1], 0.02, "the fingertip's travel")


# Godot gives hand joints in its humanoid profile's axes: +Y along the bone, and +Z out of the palm.
func test_a_tracked_hand_gives_the_wrist_and_fingers():
	stage.add_avatar()
	stage.stand()
	var hand: XRHandTracker = stage.add_tracker(XRHandTracker.new(), &"/user/hand_tracker/left")
	hand.has_tracking_data = true
	hand.hand_tracking_source = XRHandTracker.HAND_TRACKING_SOURCE_UNOBSTRUCTED
	var flat := Basis(Vector3.LEFT, Vector3.FORWARD, Vector3.DOWN)
	var wrist := Vector3(-0.3, 1.3, -0.35)
	for joint in XRHandTracker.HAND_JOINT_MAX:
		var is_bent := joint in range(7, 11)  # The index finger, from its knuckle.
		var basis := Basis(Vector3.RIGHT, -PI / 2.0) * flat if is_bent else flat
		hand.set_hand_joint_transform(joint, Transform3D(basis, wrist))
	await wait(1.0)
	check_near(stage.joint("LeftHand"), wrist, 0.003, "the wrist")
	check_near(point("LeftMiddleProximal", "LeftMiddleDistal"), Vector3.FORWARD, 0.15, "the middle")
	check_near(point("LeftIndexProximal", "LeftIndexDistal"), Vector3.DOWN, 0.15, "the index finger")
	check_above(point("LeftLittleProximal", "LeftIndexProximal").x, 0.8, "the thumb's side")


# Its joints have the profile's axes too. The profile faces +Z, and this user faces -Z.
func test_a_body_tracker_gives_joints_without_calibration():
	stage.add_avatar()
	stage.stand()
	var tracker: XRBodyTracker = stage.add_tracker(XRBodyTracker.new(), &"/user/body_tracker")
	tracker.has_tracking_data = true
	tracker.set_joint_flags(XRBodyTracker.JOINT_LEFT_FOOT, 15)
	var toes_ahead := Basis(Vector3.RIGHT, Vector3.FORWARD, Vector3.UP)
	var ankle := Transform3D(toes_ahead, Vector3(-0.1, 0.08, 0.0))
	tracker.set_joint_transform(XRBodyTracker.JOINT_LEFT_FOOT, ankle)
	await wait(1.0)
	var lift := func():
		var was := tracker.get_joint_transform(XRBodyTracker.JOINT_LEFT_FOOT)
		was.origin = was.origin.move_toward(Vector3(-0.15, 0.4, -0.3), 0.01)
		tracker.set_joint_transform(XRBodyTracker.JOINT_LEFT_FOOT, was)
	await wait(1.0, lift)
	check_near(stage.joint("LeftFoot"), Vector3(-0.15, 0.4, -0.3), 0.04, "the ankle")
	check_below(point("LeftFoot", "LeftToes").z, -0.8, "the way that the foot points")
	check_below(point("LeftFoot", "LeftToes").y, 0.0, "the toes' slope")


func test_the_desktop_player_walks_looks_and_crouches():
	var body := stage.add_avatar()
	body.desktop_player = stage.add_marker(Vector3(1.0, 2.0, 0.0))
	var camera := Camera3D.new()
	camera.rotation = Vector3(0.3, PI / 2.0, 0.0)
	body.desktop_player.add_child(camera)
	await wait(1.0)
	check_near(body.get_eye_transform().basis.z, camera.global_basis.z, 0.01, "the gaze")
	check_below(absf(body.get_avatar_scale() - 1.0), 0.001, "the change of size")
	await wait(3.0, func(): body.desktop_player.position.x -= 1.4 / 90.0)
	check_above(stage.footsteps.size(), 4, "the count of footsteps")
	await wait(1.5)
	check_near(stage.joint("LeftFoot"), body.desktop_player.position, 0.35, "the left foot")
	stage.footsteps.clear()
	body.desktop_player.position += Vector3(5.0, 1.0, 5.0)
	await wait(1.0)
	check(stage.footsteps.is_empty(), "a teleport takes no step")
	var standing := stage.joint("Head").y
	body.desktop_crouch = 1.0
	await wait(1.0)
	check_above(standing - stage.joint("Head").y, 0.35, "the crouch")
	stage.stand()
	await wait(1.0)
	check_near(body.get_eye_transform().origin, Stage.EYES, 0.01, "the view, once there is a headset")


func test_playback_moves_the_camera_and_gives_way_to_a_headset():
	var playback := stage.add_playback("res://demo/recording.csv")
	var endings := []
	playback.finished.connect(endings.append.bind(true))
	check(playback.play() == OK, "it plays")
	await wait(9.6)
	check_below(absf(stage.camera.position.y - 1.2), 0.01, "the camera's distance from the crouch")
	await wait(7.0)
	check(endings.size() == 1 and not playback.is_playing(), "it ends once")
	playback.loop = true
	playback.play()
	await wait(16.0 + 9.6)
	check_below(absf(stage.camera.position.y - 1.2), 0.01, "the same, in the second loop")
	playback.stop()
	check(XRServer.get_trackers(XRServer.TRACKER_ANY).is_empty(), "its trackers are gone")
	stage.stand()
	check(playback.play() == ERR_ALREADY_IN_USE, "it leaves a headset alone")


func test_playback_names_a_bad_file():
	check(stage.add_playback("res://missing.csv").play() == ERR_CANT_OPEN, "it fails")
	check_reported("res://missing.csv does not exist")
	check(stage.add_playback("res://project.godot").play() == ERR_CANT_OPEN, "it fails")
	check_reported("res://project.godot: ")


func point(from: String, to: String) -> Vector3:
	return stage.joint(from).direction_to(stage.joint(to))
