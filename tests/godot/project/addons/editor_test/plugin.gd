@tool
extends EditorPlugin

var _failures := 0
var _idle := 0.0


# The import reloads this script, which would end a coroutine.
func _process(delta):
	var is_busy := EditorInterface.get_resource_filesystem().is_scanning()
	_idle = 0.0 if is_busy or not FileAccess.file_exists("res://demo/avatar.glb.import") else _idle + delta
	if _idle > 1.0 and get_tree().root.find_children("*", "ProgressDialog", true, false).all(is_hidden):
		set_process(false)
		run()


func is_hidden(dialog) -> bool:
	return not dialog.visible


func run():
	await check_descriptions()
	await check_warnings()
	print("%s the editor" % ("FAILED" if _failures else "ok    "))
	get_tree().quit(_failures)


func check(is_so: bool, what: String):
	if not is_so:
		_failures += 1
		print("    not so: %s" % what)


# The inspector's tooltips come from the class reference.
func check_descriptions():
	EditorInterface.get_script_editor().goto_help("class_name:LimberPreferences")
	var text := ""
	for attempt in 100:
		await get_tree().create_timer(0.1).timeout
		for page in EditorInterface.get_script_editor().find_children("*", "RichTextLabel", true, false):
			text += page.get_parsed_text()
		if "body_yaw_rate" in text:
			break
	for line in FileAccess.get_file_as_string("res://references/preferences.md").split("\n"):
		if line.begins_with("| `body.") or line.begins_with("| `hands."):
			var description := line.split("|")[4].strip_edges()
			check(description in text, "the reference says: " + description)


func check_warning(body: Node, words: String):
	var warnings: PackedStringArray = body._get_configuration_warnings()
	var is_so := warnings.size() == 1 and words in warnings[0] if words else warnings.is_empty()
	check(is_so, "'%s' is all of %s" % [words, warnings])


func check_mistake(body: Node, object: Object, property: StringName, value, words: String):
	var right = object.get(property)
	object.set(property, value)
	check_warning(body, words)
	object.set(property, right)
	check_warning(body, "")


func check_warnings():
	EditorInterface.open_scene_from_path("res://demo/main.tscn")
	await get_tree().create_timer(0.5).timeout
	var scene := EditorInterface.get_edited_scene_root()
	var skeleton: Skeleton3D = scene.get_node("Avatar/Skeleton3D")
	var body := skeleton.get_node("LimberBody")
	check(not skeleton.top_level, "the editor's skeleton is left alone")
	check_warning(body, "")
	var told := []
	get_tree().node_configuration_warning_changed.connect(told.append)
	body.use_xr_trackers = false
	await get_tree().create_timer(1.0).timeout
	check(body in told, "the scene dock is told of a new warning")
	body.use_xr_trackers = true
	check_mistake(body, body, &"use_xr_trackers", false, "Nothing in this scene drives the body")
	check_mistake(body, body, &"left_hand", scene.find_child("LeftController"), 'to "grip"')
	check_mistake(body, body, &"head", skeleton.get_child(0), "must not be under it")
	check_mistake(body, body, &"seat_left_foot", scene, "until Seat is set")
	check_mistake(body, body, &"first_person_layer", 20, "must differ")
	check_mistake(body, body, &"calibration_file", "res://user.json", "cannot write to res://")
	check_mistake(body, body, &"eye_offset", Vector3(0.0, 9.0, 0.0), "the eye offset must be within")
	check_mistake(body, skeleton, &"scale", Vector3(1.0, 2.0, 1.0), "scaled unevenly")
	check_mistake(body, skeleton, &"modifier_callback_mode_process", 0, "will lag")
	check_mistake(body, ProjectSettings, &"xr/openxr/reference_space", 0, "has no floor")
	scene.get_node("Avatar/AnimationPlayer").free()
	check_mistake(body, body, &"hips_weight", 0.5, "There is no AnimationTree")
	var twin := body.duplicate()
	skeleton.add_child(twin)
	check_warning(body, "drives this skeleton too")
	twin.free()
	scene.find_child("XROrigin3D").free()
	check_warning(body, "Add an XROrigin3D")
	skeleton.set_bone_parent(skeleton.find_bone("leftUpperLeg"), -1)
	body.rebuild()
	body.head = scene
	check_warning(body, "The skeleton cannot be used")
