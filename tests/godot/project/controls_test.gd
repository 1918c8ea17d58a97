extends "suite.gd"
# Blending with animation, seats, owned hands, preferences and signals.

const RAISED := Quaternion(Vector3.BACK, 1.2)


func start():
	stage.add_avatar()
	stage.stand()
	await wait(1.0)


# An AnimationTree that raises the left arm and the left thigh.
func add_animation():
	var animation := Animation.new()
	animation.loop_mode = Animation.LOOP_LINEAR
	for bone in ["LeftUpperArm", "LeftUpperLeg"]:
		var track := animation.add_track(Animation.TYPE_ROTATION_3D)
		var bone_name := stage.skeleton.get_bone_name(stage.body.find_humanoid_bone(bone))
		animation.track_set_path(track, "Skeleton3D:" + bone_name)
		animation.rotation_track_insert_key(track, 0.0, RAISED)
	var library := AnimationLibrary.new()
	library.add_animation(&"raise", animation)
	var tree := AnimationTree.new()
	tree.add_animation_library(&"", library)
	tree.tree_root = AnimationNodeAnimation.new()
	tree.tree_root.animation = &"raise"
	stage.avatar.add_child(tree)


func turn_of(bone: String, parent: String) -> Quaternion:
	var local := stage.pose_of(parent).affine_inverse() * stage.pose_of(bone)
	return local.basis.get_rotation_quaternion()


func test_region_weights_blend_with_an_animation_tree():
	await start()
	add_animation()
	await wait(0.5)
	var whole := turn_of("LeftUpperArm", "LeftShoulder").angle_to(RAISED)
	check_near(stage.joint("LeftHand"), Stage.HANDS[0], 0.1, "the left wrist, at weight 1,")
	stage.body.left_arm_weight = 0.5
	await wait(0.5)
	var half := turn_of("LeftUpperArm", "LeftShoulder").angle_to(RAISED)
	check_below(absf(half / whole - 0.5), 0.05, "the half-way blend's error")
	stage.body.left_arm_weight = 0.0
	stage.body.left_leg_weight = -0.1
	await wait(0.5)
	check_below(turn_of("LeftUpperArm", "LeftShoulder").angle_to(RAISED), 0.002, "the arm's error")
	check_below(turn_of("LeftUpperLeg", "Hips").angle_to(RAISED), 0.002, "the leg's error")
	check_near(stage.joint("RightHand"), Stage.HANDS[1], 0.1, "the right wrist")


func test_influence_blends_with_an_animation_under_the_user():
	stage.origin.position = Vector3(4.0, 1.0, 4.0)
	stage.origin.rotation.y = PI / 2.0
	await start()
	add_animation()
	await wait(0.5)
	var hips := stage.pose_of("Hips")
	var whole := turn_of("LeftUpperArm", "LeftShoulder").angle_to(RAISED)
	for influence in [0.5, 0.0]:
		stage.body.influence = influence
		await wait(0.1)
		var left := turn_of("LeftUpperArm", "LeftShoulder").angle_to(RAISED)
		check_below(absf(left / whole - influence), 0.02, "the blend's error")
		check_near(stage.joint("Hips"), hips.origin, 0.2, "the hips")
		check_near(stage.pose_of("Hips").basis.x, hips.basis.x, 0.1, "the hips' X axis")


func test_an_avatar_that_was_made_local_may_stand_anywhere():
	var body := stage.add_avatar()
	stage.skeleton.owner = stage
	stage.avatar.transform = Transform3D(Basis(Vector3.UP, 0.6).scaled(Vector3.ONE * 0.5), Vector3(5.0, 3.0, 1.0))
	stage.stand()
	for influence in [1.0, 0.0]:
		body.influence = influence
		await wait(1.0)
		check_near(stage.joint("Head"), Stage.EYES, 0.15, "the head")
		check_near(stage.joint("LeftFoot"), Vector3(-0.1, 0.08, 0.05), 0.12, "the left ankle")


func test_animated_hips_stay_under_the_user():
	await start()
	var hips := stage.body.find_humanoid_bone("Hips")
	stage.skeleton.set_bone_pose_rotation(hips, Quaternion(Vector3.UP, 0.3))
	stage.skeleton.set_bone_pose_position(hips, Vector3(0.05, 0.9, 0.0))
	stage.body.hips_weight = 0.0
	await wait(1.0)
	var settled := stage.pose_of("Hips")
	await wait(2.0)
	check(stage.pose_of("Hips").is_equal_approx(settled), "they neither drift nor spin")
	check_near(settled.origin, Vector3(-0.05, 0.9, 0.0), 0.12, "the hips")


func test_the_game_may_place_the_animation():
	await start()
	stage.avatar.position = Vector3(2.0, 0.0, 1.0)
	stage.body.animation_follows_user = false
	await wait(0.1)
	check_near(stage.joint("Head"), Stage.EYES, 0.15, "the head, at influence 1,")
	stage.body.influence = 0.0
	await wait(0.1)
	check_near(stage.joint("Hips"), Vector3(2.0, 0.95, 1.0), 0.1, "the hips, at influence 0,")


func test_the_legs_pass_to_the_games_walk():
	await start()
	add_animation()
	stage.body.animation_walks = true
	await wait(0.5)
	check_below(stage.joint("LeftFoot").y, 0.15, "the standing foot's height")
	await wait(2.0, func(): stage.origin.position.z -= 1.0 / 90.0)
	check_above(stage.joint("LeftFoot").y, 0.4, "the animated foot's height")


func test_a_seat_holds_the_hips_and_feet():
	await start()
	var postures := []
	stage.body.posture_changed.connect(postures.append)
	stage.body.seat = stage.add_marker(Vector3(0.0, 0.55, 0.1))
	stage.body.seat_left_foot = stage.add_marker(Vector3(-0.15, 0.25, -0.5))
	for frame in 180:
		stage.stand(Stage.EYES.lerp(Vector3(0.0, 1.2, 0.0), minf(frame / 90.0, 1.0)))
		await process_frame
	check_near(stage.joint("Hips"), stage.body.seat.position, 0.002, "the hips")
	check_near(stage.joint("LeftFoot"), stage.body.seat_left_foot.position, 0.005, "the left ankle")
	check(postures == [LimberBody.Posture.SITTING], "the postures are %s" % [postures])


func test_an_owned_hand_is_followed_out_of_reach():
	await start()
	stage.body.preferences.hands_pose = 2
	stage.body.right_hand = stage.add_marker(Vector3(1.2, 1.3, -0.4))
	await wait(1.0)
	var at := stage.body.right_hand.position
	check_above(stage.joint("RightHand").distance_to(at), 0.2, "the miss of a hand that is not owned")
	stage.body.right_hand_owned = true
	await wait(0.5)
	check_near(stage.joint("RightHand"), at, 0.001, "the owned wrist")


func test_the_preferences_are_the_librarys_table():
	var preferences := LimberPreferences.new()
	var properties := {}
	for property in preferences.get_property_list():
		properties[property.name] = property
	var count := 0
	for line in FileAccess.get_file_as_string("res://references/preferences.md").split("\n"):
		var row := RegEx.create_from_string(r"^\| `((scale|calibration|hands|track|body|net)\..*?)`")
		if row.search(line):
			count += 1
			check(row.search(line).get_string(1).replace(".", "_") in properties, line)
	check_above(count, 50, "the count of preferences")
	check(properties.track_loss_hold.hint_string == "0,10,0.001,suffix:s", "a range has its unit")
	check(properties.body_yaw_threshold.hint_string == "0.0,180.0,0.1,radians_as_degrees", "degrees")
	check(properties.hands_pose.hint_string == "Grip,Palm,Wrist,Aim", "a choice has its words")
	check(properties.body_hints.type == TYPE_BOOL, "a switch is a check box")


func test_preferences_act_at_once_and_are_saved():
	await start()
	var preferences := stage.body.preferences
	preferences.scale_mode = 2
	preferences.body_yaw_threshold = PI
	await wait(0.5)
	check(stage.body.get_avatar_scale() == 1.0, "the avatar keeps its size")
	preferences.track_loss_hold = 11.0
	check_reported("track.loss.hold")
	ResourceSaver.save(preferences, "user://preferences.tres")
	check("track_loss" not in FileAccess.get_file_as_string("user://preferences.tres"), "no defaults")
	var loaded := ResourceLoader.load("user://preferences.tres", "", ResourceLoader.CACHE_MODE_IGNORE)
	check(loaded.scale_mode == 2 and absf(loaded.body_yaw_threshold - PI) < 1e-4, "they come back")


func test_a_bone_map_and_an_eye_offset_overrule_the_search():
	await start()
	var map := BoneMap.new()
	map.profile = SkeletonProfileHumanoid.new()
	var upper_chest := stage.body.find_humanoid_bone("UpperChest")
	map.set_skeleton_bone_name(&"Chest", stage.skeleton.get_bone_name(upper_chest))
	stage.body.bone_map = map
	stage.body.eye_offset = Vector3(0.0, 0.1, -0.2)
	await wait(1.0)
	check(stage.body.find_humanoid_bone("Chest") == upper_chest, "the chest is the named bone")
	var offset := (Stage.EYES - stage.joint("Head")) / stage.body.get_avatar_scale()
	check_near(offset, stage.body.eye_offset, 0.001, "the eye offset")
