extends "suite.gd"
# Calibrating, and the file that keeps the result.

const FILE := LimberBody.DEFAULT_CALIBRATION_FILE
const Role := LimberBody.Role
const FOOT_TRACKER := &"/user/vive_tracker_htcx/role/left_foot"


func add_body() -> LimberBody:
	stage.add_avatar().calibration_file = FILE
	return stage.body


func hold_t_pose(eye_height := 1.6):
	var size := eye_height / 1.6
	stage.track(&"head", Transform3D(Basis.IDENTITY, Vector3(0.0, eye_height, 0.0)))
	for side in [-1.0, 1.0]:
		var grip := Basis(Vector3.FORWARD, -side * PI / 2.0) * Basis(Vector3.RIGHT, -0.5)
		var hand := Transform3D(grip, Vector3(0.76 * side, 1.38, 0.08) * size)
		stage.track(&"left_hand" if side < 0.0 else &"right_hand", hand)
	stage.track(FOOT_TRACKER, Transform3D(Basis(Vector3.UP, 1.0), Vector3(-0.1, 0.1, 0.0) * size))


func calibrate_afresh():
	DirAccess.remove_absolute(FILE)
	add_body()
	hold_t_pose()
	await wait(2.0)
	stage.avatar.free()


func test_a_t_pose_calibrates_trackers_and_signals_it():
	DirAccess.remove_absolute(FILE)
	var body := add_body()
	var events := []
	body.calibrated.connect(events.append.bind("calibrated"))
	body.calibration_state_changed.connect(func(state, _message): events.append(state))
	body.trackers[Role.RIGHT_FOOT] = stage.add_marker(Vector3(0.1, 0.1, 0.0))
	body.unassigned_trackers = [stage.add_marker(Vector3(0.0, 0.98, -0.05))]
	hold_t_pose()
	await wait(2.0)
	check(LimberBody.CalibrationState.HOLDING in events and "calibrated" in events, str(events))
	check(body.get_calibration_state() == LimberBody.CalibrationState.READY, "it is ready")
	for role in [Role.LEFT_FOOT, Role.RIGHT_FOOT, Role.HIPS]:
		check(body.is_tracked(role), "%s is followed" % Role.find_key(role))
	await wait(0.5, func(): body.trackers[Role.RIGHT_FOOT].position.y += 0.3 / 45.0)
	await wait(0.1)
	check_above(stage.joint("RightFoot").y, 0.3, "the raised foot's height")

	events.clear()
	body.calibrate()
	body.cancel_calibration()
	await wait(0.1)
	check(events == [LimberBody.CalibrationState.FAILED], "a cancelled attempt: %s" % [events])
	body.calibrate(true, false, 9.0)
	check_reported("height")


func test_the_calibration_is_kept_for_the_next_body():
	await calibrate_afresh()
	stage.stand(Vector3(0.0, 1.2, 0.0))
	var body := add_body()
	await wait(0.1)
	check_below(absf(body.get_user_eye_height() - 1.6), 0.01, "the error in a crouched user's height")
	check(body.is_tracked(Role.LEFT_FOOT), "the tracker is followed at once")


func test_a_recording_or_a_puppet_leaves_the_users_file_alone():
	await calibrate_afresh()
	var saved := FileAccess.get_file_as_string(FILE)
	XRServer.remove_tracker(XRServer.get_tracker(&"head"))
	stage.add_playback("res://demo/recording.csv").play()
	add_body().calibrate(true)
	await wait(3.0)
	check_below(absf(stage.body.get_user_eye_height() - 1.62), 0.01, "the performer's misfit")
	stage.avatar.free()
	add_body().use_xr_trackers = false
	stage.body.head = stage.add_marker(Vector3(0.0, 1.9, 0.0))
	stage.body.calibrate(true)
	await wait(3.0)
	stage.avatar.free()
	check(saved and FileAccess.get_file_as_string(FILE) == saved, "the file is as it was")


func test_a_file_that_cannot_be_read_is_reported_and_kept():
	const NEWER := '{"format": "limber-calibration", "version": 99}'
	FileAccess.open(FILE, FileAccess.WRITE).store_string(NEWER)
	add_body()
	hold_t_pose()
	await wait(2.0)
	check(stage.body.is_tracked(Role.LEFT_FOOT), "the body still calibrates")
	stage.avatar.free()
	check_reported("the saved calibration is not used", "the calibration was not saved")
	check(FileAccess.get_file_as_string(FILE) == NEWER, "the file is as it was")
	DirAccess.remove_absolute(FILE)


func test_a_slipped_tracker_is_signalled():
	if not list_shared("res://avatars"):
		return
	var body := stage.add_avatar()
	var slips := []
	body.tracker_slipped.connect(func(role, _message): slips.append(role))
	stage.add_playback("res://references/walking.csv").play()
	var waist := XRNode3D.new()
	waist.tracker = &"LHR-F"
	stage.origin.add_child(waist)
	body.trackers[Role.HIPS] = stage.add_marker(Vector3.ZERO, waist)
	await wait(4.0)
	body.trackers[Role.HIPS].rotate_z(1.5)
	await wait(26.0)
	check(Role.HIPS in slips, "the slips are %s" % [slips])
