extends "suite.gd"
# Plays real recordings on real avatars, as Godot imported them, and compares every joint in every
# frame with `limber solve --as-live`. run.sh writes the references.

const MILLIMETRE := 0.001

# The motion prior rounds its values to integers, so the last bit of an input can move an elbow in a
# fast swing. On an avatar that is 3 m tall, that is more than a millimetre.
const GIANT := "kenney_mixamo_names"
const GIANTS_ELBOW := 0.002

const REPLAY := "beatsaber_short.bsor"
const VIVE_TAKE := "walking.csv"


func test_a_vive_take_on_each_avatar():
	for avatar in list_avatars():
		await compare(avatar, VIVE_TAKE)


func test_a_replay_on_each_avatar():
	for avatar in list_avatars():
		await compare(avatar, REPLAY)


func test_a_replay_without_the_prior():
	for avatar in list_avatars().slice(0, 3):
		await compare(avatar, REPLAY, "off")


func test_a_moved_turned_and_scaled_origin():
	if list_avatars():
		stage.origin.position = Vector3(12.0, 3.0, -7.0)
		stage.origin.rotation.y = 2.1
		stage.origin.world_scale = 1.7
		await compare("ue_female", VIVE_TAKE)
		await compare("ue_female", REPLAY)


func test_an_avatar_under_a_scaled_origin_node():
	if list_avatars():
		stage.origin.position = Vector3(-2.0, -1.0, 5.0)
		stage.origin.rotation.y = -0.8
		stage.origin.scale = Vector3.ONE * 0.4
		await compare("ue_female", VIVE_TAKE, "on", stage.origin)


func test_the_retargeted_avatar_has_the_profiles_names_and_axes():
	if list_avatars():
		var skeleton := stage.add_model("res://avatars/retargeted.glb")
		var profile := SkeletonProfileHumanoid.new()
		var rest := skeleton.get_bone_rest(skeleton.find_bone("LeftUpperArm"))
		var wanted := profile.get_reference_pose(profile.find_bone("LeftUpperArm"))
		check_near(rest.basis.x, wanted.basis.x, MILLIMETRE, "the upper arm's X axis")


func list_avatars() -> Array:
	var files := list_shared("res://avatars").filter(func(file): return file.ends_with(".glb"))
	return files.map(func(file): return file.get_basename())


func compare(avatar: String, take: String, hints := "on", parent: Node = stage):
	var reference := "res://references/%s-%s-%s.json" % [avatar, take, hints]
	var frames: Array = JSON.parse_string(FileAccess.get_file_as_string(reference)).frames
	var body := stage.add_avatar("res://avatars/%s.glb" % avatar, parent)
	body.preferences.body_hints = hints == "on"
	stage.skeleton.modifier_callback_mode_process = Skeleton3D.MODIFIER_CALLBACK_MODE_PROCESS_MANUAL
	var playback := stage.add_playback("res://references/" + take)
	playback.set_process(false)
	playback.play()

	var worst := Vector2.ZERO  # Of the elbows, and of the rest.
	for i in frames.size():
		stage.skeleton.advance(playback.step() if i > 0 else 0.0)
		await process_frame
		worst = worst.max(measure(frames[i].bones))
	var what := "%s, %s, prior %s" % [avatar, take, hints]
	print("    %s: elbows %.2f mm, others %.2f mm" % [what, worst.x * 1000, worst.y * 1000])
	check_below(worst.y, MILLIMETRE, "the worst joint")
	check_below(worst.x, GIANTS_ELBOW if avatar == GIANT else MILLIMETRE, "the worst elbow")
	playback.free()
	stage.avatar.free()


# The program gives joints in play space, at the avatar's own size.
func measure(bones: Dictionary) -> Vector2:
	var to_play_space := stage.origin.global_transform.orthonormalized().inverse()
	var errors := Vector2.ZERO
	for bone: String in bones:
		var at: Array = bones[bone].position
		var shown := to_play_space * stage.joint(bone) / stage.body.get_avatar_scale()
		var error := shown.distance_to(Vector3(at[0], at[1], at[2]))
		errors = errors.max(Vector2(error, 0.0) if bone.ends_with("LowerArm") else Vector2(0.0, error))
	return errors
