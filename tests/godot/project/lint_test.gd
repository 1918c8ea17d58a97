extends SceneTree
# Godot's own analyser is the linter and the type checker. Every warning that it has on by default is
# an error here, and so is a declaration without a type in anything but the tests.

const PREFIX := "debug/gdscript/warnings/"
const WARNING := 1
const ERROR := 2


func _initialize():
	for setting in ProjectSettings.get_property_list():
		var value = ProjectSettings.get_setting(setting.name)
		if setting.name.begins_with(PREFIX) and value is int and value == WARNING:
			ProjectSettings.set_setting(setting.name, ERROR)
	var source := list("res://addons/limber") + list("res://addons/limber/internal") + list("res://demo")
	var failures: int = await compile(source + ["res://make_recording.gd"], ERROR)
	failures += await compile(list("res://") + list("res://addons/editor_test"), 0)
	print("%s %d source scripts, and the tests" % ["FAILED" if failures else "ok    ", source.size()])
	quit(failures)


func list(folder: String) -> Array:
	var files := Array(DirAccess.get_files_at(folder)).filter(func(file): return file.ends_with(".gd"))
	return files.map(func(file): return folder.path_join(file))


# Returns how many do not compile.
func compile(paths: Array, untyped_level: int) -> int:
	ProjectSettings.set_setting(PREFIX + "untyped_declaration", untyped_level)
	await ProjectSettings.settings_changed
	await process_frame
	return paths.filter(func(path): return not load(path).can_instantiate()).size()
